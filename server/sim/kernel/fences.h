// What a block makes of the fences near it.
#pragma once

#include "sim/kernel/scans.h"

typedef struct {
    Floats square; // Of the distance to the nearest.
    Floats gap;    // To the first on its course, or infinite.
    Floats beside; // Above 0 if there is more fence to its right than to its left.
    Floats wall_range;
    Ints blocked; // These two are as in a Hazard.
} Fencing;

// A length, as an animal sees it: x is ahead, and y to the right.
typedef struct {
    Vectors middle, half;
    Floats moment; // The cross product of the two.
} Span;

INLINE Vectors as_seen(const Block *block, Floats x, Floats y) {
    return (Vectors){x * block->heading.x + y * block->heading.y,
                     y * block->heading.x - x * block->heading.y};
}

// Where the line through the animal along `way` meets the length, or passes within `width` of an
// end: that is `moment / *across` along it.
INLINE Mask line_meets(const Span *span, Point way, float width, Floats range, Floats *across) {
    *across = way.x * span->half.y - way.y * span->half.x;
    Floats miss = way.x * span->middle.y - way.y * span->middle.x;
    return (magnitude(miss) < magnitude(*across) + width) &
           (magnitude(span->moment) < range * magnitude(*across));
}

// An animal turns from the side that has more fence, each length counting by the inverse square of
// its distance. That takes it along a straight fence, out of a corner, and towards a gate.
INLINE void visit_fence(void *findings, const Block *block, const SpeciesContext *context,
                        const Sight *sight, bool in_depth) {
    (void)in_depth;
    Fencing *fencing = findings;
    const Fence *fence = fence_index_at(&context->step->obstacle_index.fences, sight->entry);
    float radius = sight->entry->radius, width = context->body * SQUEEZE;
    Span span = {as_seen(block, sight->offset.x, sight->offset.y),
                 as_seen(block, floats((fence->to.x - fence->from.x) / 2),
                         floats((fence->to.y - fence->from.y) / 2))};
    span.moment = span.middle.x * span.half.y - span.middle.y * span.half.x;
    Floats along =
        (span.middle.x * span.half.x + span.middle.y * span.half.y) * (1 / squared(radius));
    along = at_least(at_most(along, floats(1)), floats(-1));
    Vectors nearest = {span.middle.x - along * span.half.x, span.middle.y - along * span.half.y};
    Floats square = nearest.x * nearest.x + nearest.y * nearest.y, across;
    fencing->square = at_most(fencing->square, pick(sight->in_view, square, floats(INFINITY)));

    float range = context->params[PARAM_OBSTACLE_RANGE];
    Mask in_range = sight->in_view & (square < range * range);
    fencing->beside += only(in_range, nearest.y * radius / (square + 1));
    Mask in_the_way = line_meets(&span, compass[0], width, floats(range), &across);
    in_the_way &= in_range & (span.moment * across > 0);
    if (any(in_the_way))
        fencing->gap = pick(in_the_way, at_most(fencing->gap, span.moment / across), fencing->gap);

    Mask is_wall = sight->in_view & (square < fencing->wall_range * magnitude(fencing->wall_range));
    for (int direction = 0; any(is_wall) && direction < DIRECTIONS / 2; direction++) {
        Mask meets =
            is_wall & line_meets(&span, compass[direction], width, fencing->wall_range, &across);
        Mask before = span.moment * across > 0;
        fencing->blocked |= compass_bit(meets & before, direction) |
                            compass_bit(meets & ~before, direction + DIRECTIONS / 2);
    }
}

// Adds the fences to what it has made of the obstacles, and gives the square of the distance to the
// nearest, or of `least_range` if that is less.
APART Floats scan_fences(const Block *block, const SpeciesContext *context, float least_range,
                         Hazard *hazard) {
    Fencing fencing = {floats(squared(least_range)), floats(INFINITY),
                       .wall_range = hazard->wall_range};
    const FenceIndex *index = &context->step->obstacle_index.fences;
    float sight = MAX(context->params[PARAM_OBSTACLE_RANGE], context->params[PARAM_WALL_RANGE]);
    scan_with(block, context,
              (Viewpoint){&index->grid, floats(MAX(sight, least_range) + index->widest + 0.5F),
                          .all_round = true, .sifts = true},
              visit_fence, &fencing);
    Mask nearer = fencing.gap < hazard->gap;
    hazard->gap = pick(nearer, fencing.gap, hazard->gap);
    hazard->beside = pick(nearer, fencing.beside, hazard->beside);
    hazard->blocked |= fencing.blocked;
    return fencing.square;
}
