// What a block makes of the ground round it, as sim/habitat.h describes, and of the world's edge.
#pragma once

#include "sim/kernel/compass.h"
#include "sim/kernel/pixels.h"

#define PROBE_WEIGHT 0.414F // So that a straight border close ahead, which three meet, counts as 1.

typedef struct {
    Vectors preference; // Towards the ground nearby that it likes better, and away from worse.
    Vectors better;     // What it last saw further off: see habitat_find_better().
    Ints blocked;       // The directions with shunned ground nearby.
} GroundRating;

INLINE Mask minds_ground(const GroundRating *rating) {
    return (rating->preference.x != 0) | (rating->preference.y != 0) | (rating->better.x != 0) |
           (rating->better.y != 0);
}

// Where the biome is stored, for each direction in view on one ring.
typedef struct {
    Pixels biomes[DIRECTIONS];
} Probes;

// Beyond a closed edge, the ground is taken to go on as it is there.
INLINE Ints pixel_along(Space space, Floats coordinate) {
    Floats size = floats(space.size);
    if (space.wraps)
        coordinate += only(coordinate < 0, size) - only(coordinate >= size, size);
    return __builtin_convertvector(at_most(at_least(coordinate, floats(0)), size - 1), Ints);
}

APART void probes_fetch(Probes *probes, const Block *block, const SpeciesContext *context,
                        int ring) {
    const Ground *ground = &context->step->world->ground;
    Floats radius = floats(habitat_ring_radius(context->space, context->params, ring));
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (!compass_in_view(context->params, direction))
            continue;
        Vectors at = plus(block->position, times(compass_vector(block, direction), radius));
        pixels_fetch(&probes->biomes[direction], ground, LAYER_BIOME,
                     pixel_along(context->space, at.x), pixel_along(context->space, at.y));
    }
}

// In a direction that it cannot see, the ground is taken to be as it is `here`.
INLINE Floats probes_liking(const Probes *probes, const SpeciesContext *context, int direction,
                            Floats here) {
    if (!compass_in_view(context->params, direction))
        return here;
    for (int lane = 0; lane < LANES; lane++)
        here[lane] =
            context->habitat[HABITAT_LIKING][pixels_biome(&probes->biomes[direction], lane)];
    return here;
}

INLINE Mask is_shunned(Floats there, Floats here) {
    return (there <= SHUNNED) & (there < here);
}

// One that is `bound` elsewhere still minds what it dislikes, but is not held by what it likes.
APART GroundRating scan_ground(const Block *block, const SpeciesContext *context,
                               const Probes *probes, Floats here, Mask bound) {
    GroundRating rating = {0};
    Floats ceiling = only(~bound, floats(1)), ahead = {0}, beside = {0};
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Floats there = probes_liking(probes, context, direction, here);
        Floats gain = at_most(there, ceiling) - at_most(here, ceiling);
        ahead += gain * (compass[direction].x * PROBE_WEIGHT);
        beside += gain * (compass[direction].y * PROBE_WEIGHT);
        rating.blocked |= compass_bit(is_shunned(there, here), direction);
    }
    rating.preference = plus(times(block->heading, ahead), times(block_sideways(block), beside));
    const Animals *animals = &context->step->world->animals;
    rating.better =
        (Vectors){own_field(block, animals->better_x), own_field(block, animals->better_y)};
    return rating;
}

// The directions with shunned ground on the second ring. An animal that keeps its distance from
// this follows a shore without losing sight of it.
APART Ints scan_shores(const Block *block, const SpeciesContext *context, Floats here) {
    Ints blocked = {0};
    if (!context->is_choosy)
        return blocked;
    Probes probes;
    probes_fetch(&probes, block, context, 1);
    for (int direction = 0; direction < DIRECTIONS; direction++)
        blocked |= compass_bit(is_shunned(probes_liking(&probes, context, direction, here), here),
                               direction);
    return blocked;
}

// The directions in which a closed edge is within wall-range.
INLINE Ints scan_edges(const Block *block, const SpeciesContext *context) {
    float range = context->params[PARAM_WALL_RANGE], size = context->space.size;
    Aabb reach = aabb_grown(block->box, range + 1);
    Ints blocked = {0};
    if (range == 0 || context->space.wraps || context->step->world->settings.edge == EDGE_VOID ||
        (MIN(reach.left, reach.top) >= 0 && MAX(reach.right, reach.bottom) < size))
        return blocked;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        Vectors end = plus(block->position, times(compass_vector(block, direction), floats(range)));
        blocked |=
            compass_bit((end.x < 0) | (end.y < 0) | (end.x > size) | (end.y > size), direction);
    }
    return blocked;
}
