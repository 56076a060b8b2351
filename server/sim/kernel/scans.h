// What a block sees. Each scan shows one nearby thing at a time to every lane. A lane that does
// not see it adds zero, which changes nothing, so its sums are those that it would get alone.
#pragma once

#include "sim/kernel/compass.h"

#define SAME_SPOT 1e-6F // A squared distance that is too small to have a direction.
#define FIRMNESS 0.75F  // Among walkers, only this share of a body's radius is firm.
#define SQUEEZE                                                                                    \
    0.25F // Of its width, for a gap to be worth a try. Were it 1, few would find a narrow gate.
#define GIVING_WAY 0.7F // The share of an overlap that two walkers undo between them in a tick.

// Slots that a scan lists in one go, for each of which sift() has a bit; and of one row.
enum { BATCH = 64, STRIDE = 32 };

// One thing, from each lane's point of view.
typedef struct {
    size_t slot;
    const GridEntry *entry;
    Vectors offset;
    Floats square; // Of the distance.
    Mask in_view;  // Within both the range and the cone.
} Sight;

// Comparing signed squares spares a square root.
INLINE Mask in_cone(const Block *block, const Sight *sight) {
    Floats ahead = sight->offset.x * block->heading.x + sight->offset.y * block->heading.y;
    return ahead * magnitude(ahead) >= block->cone * sight->square;
}

// How to look. The flags are constants wherever this is inlined, so each loop is only what it
// needs.
typedef struct {
    const Grid *grid;
    Floats range;
    bool in_depth, all_round;
    bool sifts;  // It pays for a short range and a costly visitor: see sift().
    float touch; // What is this near is visited too, though it may be out of range.
} Viewpoint;

typedef void Visitor(void *findings, const Block *block, const SpeciesContext *context,
                     const Sight *sight, bool in_depth);

// From lanes that stand at `from`, which differs from their position across a seam.
INLINE Sight sight_of(Viewpoint look, size_t slot, Vectors from) {
    const GridEntry *entry = &look.grid->entries[slot];
    Sight sight = {slot, entry, {entry->x - from.x, entry->y - from.y}};
    sight.square = sight.offset.x * sight.offset.x + sight.offset.y * sight.offset.y;
    if (look.in_depth) {
        sight.offset.z = entry->z - from.z;
        sight.square += sight.offset.z * sight.offset.z;
    }
    return sight;
}

// How far a scan has got through the rows of an area.
typedef struct {
    int next_row;
    Run run;
} Cursor;

// Lists the area's next slots, or none at its end. Rows are short, so a loop over each would end in
// a mispredicted branch. Instead it writes a whole stride of numbers, and counts only those it
// needs.
INLINE int list_slots(const Grid *grid, const Area *area, Cursor *cursor,
                      uint32_t slots[BATCH + STRIDE]) {
    int count = 0;
    for (Run *run = &cursor->run;
         count < BATCH && (run->first < run->end || cursor->next_row <= area->last_row);) {
        if (run->first == run->end)
            *run = grid_run(grid, area, cursor->next_row++);
        int first = run->first, taken = MIN(run->end - first, MIN(STRIDE, BATCH - count));
        for (int i = 0; i < STRIDE; i++)
            slots[count + i] = (uint32_t)(first + i);
        count += taken;
        run->first += taken;
    }
    return count;
}

// A bit for each that is within reach of any lane, again with no branch.
INLINE uint64_t sift(Viewpoint look, Vectors from, Floats reach, const uint32_t *slots, int count) {
    uint64_t near = 0;
    while (count-- > 0)
        near = 2 * near + any(sight_of(look, slots[count], from).square < reach * reach);
    return near;
}

INLINE void visit_slot(const Block *block, const SpeciesContext *context, Viewpoint look,
                       size_t slot, Vectors from, Visitor *visit, void *findings) {
    Sight sight = sight_of(look, slot, from);
    sight.in_view = sight.square < look.range * look.range;
    if (!look.all_round)
        sight.in_view &= in_cone(block, &sight);
    visit(findings, block, context, &sight, look.in_depth);
}

INLINE Floats within_sight(const SpeciesContext *context, Floats range) {
    return at_most(range, floats(space_sight(context->space, INFINITY)));
}

INLINE void scan_with(const Block *block, const SpeciesContext *context, Viewpoint look,
                      Visitor *visit, void *findings) {
    look.range = within_sight(context, look.range);
    Floats reach = at_least(look.range, floats(look.touch));
    Areas areas;
    grid_search(look.grid, block->box, greatest(reach), &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        Vectors from = {block->position.x + area->shift.x, block->position.y + area->shift.y,
                        block->position.z};
        Cursor cursor = {area->first_row};
        uint32_t slots[BATCH + STRIDE];
        for (int count; (count = list_slots(look.grid, area, &cursor, slots)) > 0;) {
            for (int i = 0; !look.sifts && i < count; i++)
                visit_slot(block, context, look, slots[i], from, visit, findings);
            for (uint64_t left = look.sifts ? sift(look, from, reach, slots, count) : 0; left;
                 left &= left - 1)
                visit_slot(block, context, look, slots[__builtin_ctzll(left)], from, visit,
                           findings);
        }
    }
}

// Looks at animals as this species does.
INLINE void scan(const Block *block, const SpeciesContext *context, const Grid *grid, Floats range,
                 bool sifts, Visitor *visit, void *findings) {
    if (context->flies && context->sees_all_round)
        scan_with(block, context, (Viewpoint){grid, range, true, true, sifts}, visit, findings);
    else if (context->flies)
        scan_with(block, context, (Viewpoint){grid, range, true, false, sifts}, visit, findings);
    else if (context->sees_all_round)
        scan_with(block, context, (Viewpoint){grid, range, false, true, sifts}, visit, findings);
    else
        scan_with(block, context, (Viewpoint){grid, range, false, false, sifts}, visit, findings);
}

// The same, on the level whatever their altitudes: a flier swoops, and is caught when it does.
INLINE void scan_level(const Block *block, const SpeciesContext *context, const Grid *grid,
                       Floats range, Visitor *visit, void *findings) {
    if (context->sees_all_round)
        scan_with(block, context, (Viewpoint){grid, range, .all_round = true}, visit, findings);
    else
        scan_with(block, context, (Viewpoint){grid, range}, visit, findings);
}

INLINE void add_where(Vectors *sum, Mask mask, Vectors term, bool in_depth) {
    sum->x += only(mask, term.x);
    sum->y += only(mask, term.y);
    if (in_depth)
        sum->z += only(mask, term.z);
}

typedef struct {
    Floats square;
    Ints which; // NOBODY until something is found.
} Nearest;

INLINE Nearest nearest_none(void) {
    return (Nearest){floats(INFINITY), ints(NOBODY)};
}

INLINE void nearest_offer(Nearest *nearest, Mask mask, Floats square, int which) {
    mask &= square < nearest->square;
    nearest->square = pick(mask, square, nearest->square);
    nearest->which = pick_ints(mask, ints(which), nearest->which);
}

// Those who are too close.
typedef struct {
    float comfort, danger; // Both squared.
    Vectors pressure;      // Towards them.
    Ints on_the_spot;      // The animal itself is one.
    Vectors overlap; // Towards those whose bodies are in its own, by how far it must give way.
} Crowd;

INLINE void visit_crowd(void *findings, const Block *block, const SpeciesContext *context,
                        const Sight *sight, bool in_depth) {
    (void)block, (void)context;
    Crowd *crowd = findings;
    Mask same_spot = sight->square < SAME_SPOT;
    crowd->on_the_spot -= same_spot;
    Mask in_danger = sight->square < crowd->danger;
    Floats above = pick(in_danger, floats(crowd->danger), crowd->comfort - sight->square);
    Floats below = pick(in_danger, sight->square, floats(crowd->comfort - crowd->danger));
    Vectors push = times(sight->offset, above / (below * root(sight->square)));
    add_where(&crowd->pressure, sight->in_view & ~same_spot, push, in_depth);
}

// A body is felt whether or not it is seen. Of two, the smaller gives way more.
INLINE void visit_solid_crowd(void *findings, const Block *block, const SpeciesContext *context,
                              const Sight *sight, bool in_depth) {
    visit_crowd(findings, block, context, sight, in_depth);
    float both = context->body + sight->entry->radius, reach = both * FIRMNESS;
    Mask touches = (sight->square < reach * reach) & ~(sight->square < SAME_SPOT);
    if (!any(touches))
        return;
    float share = GIVING_WAY * sight->entry->radius / both;
    add_where(&((Crowd *)findings)->overlap, touches,
              times(sight->offset, (reach / root(sight->square) - 1) * share), false);
}

APART Crowd scan_crowd(const Block *block, const SpeciesContext *context) {
    Floats comfort = floats(context->params[PARAM_COMFORT_ZONE]);
    Crowd crowd = {squared(context->params[PARAM_COMFORT_ZONE]),
                   squared(context->params[PARAM_DANGER_ZONE])};
    const Grid *grid = context->flies ? &context->population->grid : &context->step->walkers;
    float touch = (context->body + context->step->widest_body) * FIRMNESS;
    if (context->body == 0)
        scan(block, context, grid, comfort, true, visit_crowd, &crowd);
    else if (context->sees_all_round)
        scan_with(block, context,
                  (Viewpoint){grid, comfort, .all_round = true, .sifts = true, .touch = touch},
                  visit_solid_crowd, &crowd);
    else
        scan_with(block, context, (Viewpoint){grid, comfort, .sifts = true, .touch = touch},
                  visit_solid_crowd, &crowd);
    return crowd;
}

// Its own species.
typedef struct {
    const Mover *movers;
    Ints room; // How many more its herd can take.
    Ints flockmates;
    Vectors offsets, velocities; // Sums over flockmates, relative to its own.
    Nearest stranger;            // A slot.
} Kin;

INLINE void visit_kin(void *findings, const Block *block, const SpeciesContext *context,
                      const Sight *sight, bool in_depth) {
    (void)context;
    Kin *kin = findings;
    const Mover *other = &kin->movers[sight->slot];
    Mask same_herd = block->herd == other->herd;
    Mask flockmate = sight->in_view & same_herd;
    Vectors velocity = {floats(other->vx), floats(other->vy), floats(other->vz)};
    kin->flockmates -= flockmate;
    add_where(&kin->offsets, flockmate, sight->offset, in_depth);
    add_where(&kin->velocities, flockmate, minus(velocity, block->velocity), in_depth);
    Mask welcome = sight->in_view & ~same_herd & (kin->room >= other->herd_size);
    if (any(welcome)) // Rare, since such herds merge at once.
        nearest_offer(&kin->stranger, welcome, sight->square, (int)sight->slot);
}

APART Kin scan_kin(const Block *block, const SpeciesContext *context) {
    Kin kin = {context->population->movers,
               (int)context->params[PARAM_HERD_SIZE] - block->herd_size,
               .stranger = nearest_none()};
    if (!any((block->herd_size > 1) | (kin.room > 0)))
        return kin; // Alone, and bound to stay so.
    scan(block, context, &context->population->grid, block->range, false, visit_kin, &kin);
    kin.flockmates -= 1; // It has counted itself.
    return kin;
}

INLINE void visit_nearest(void *findings, const Block *block, const SpeciesContext *context,
                          const Sight *sight, bool in_depth) {
    (void)context, (void)in_depth;
    int other = sight->entry->index;
    nearest_offer(findings, sight->in_view & (block->index != other), sight->square, other);
}

// A search for the nearest of some species, in which genes may make one seem further off than it
// is, and so out of range; or nearer.
typedef struct {
    Nearest *nearest;
    Floats range;
    const Looks *looks;
    bool minds_shade; // A coat that is like the ground is hard to make out.
    bool minds_speed; // A hunter goes by how long the chase would take.
    float usual_gain; // The speed at which an ordinary hunter closes on ordinary prey.
} Search;

#define LEAST_GAIN                                                                                 \
    0.25F // Of the hunter's speed. So one that lies in wait still goes for fast prey.

INLINE Floats gain_on(Floats hunter, float prey) {
    return at_least(hunter - prey, at_least(hunter * LEAST_GAIN, floats(0.01F)));
}

INLINE Search search_for(const SpeciesContext *context, Relation relation, Species other,
                         Floats range) {
    const Settings *settings = &context->step->world->settings;
    return (Search){
        .range = range,
        .looks = context->step->populations[other].looks,
        .minds_shade =
            relation != RELATION_FOLLOWS && settings->heredity[other][GENE_SHADE].heritable,
        .minds_speed =
            relation == RELATION_EATS && (settings->heredity[other][GENE_MAX_VELOCITY].heritable ||
                                          context->genes & 1U << GENE_MAX_VELOCITY),
        .usual_gain = gain_on(floats(context->params[PARAM_MAX_VELOCITY]),
                              settings->params[other][PARAM_MAX_VELOCITY])[0],
    };
}

INLINE Sight as_it_seems(const Block *block, const Search *search, const Sight *sight) {
    if (!search->minds_shade && !search->minds_speed)
        return *sight;
    Looks looks = search->looks[sight->slot];
    Floats nearness = floats(search->minds_shade ? looks.visibility : 1);
    if (search->minds_speed)
        nearness *= gain_on(block->top_speed, looks.top_speed) / search->usual_gain;
    Sight seeming = *sight;
    seeming.square /= nearness * nearness;
    seeming.in_view &= seeming.square < search->range * search->range;
    return seeming;
}

INLINE void visit_seeming(void *findings, const Block *block, const SpeciesContext *context,
                          const Sight *sight, bool in_depth) {
    const Search *search = findings;
    Sight seeming = as_it_seems(block, search, sight);
    visit_nearest(search->nearest, block, context, &seeming, in_depth);
}

// The index of the nearest visible animal, other than itself, of the species that it so relates to.
APART Ints scan_for(const Block *block, const SpeciesContext *context, Relation relation,
                    Floats range) {
    Nearest nearest = nearest_none();
    range = within_sight(context, range);
    for (SpeciesSet left = context->info->relations[relation]; left; left &= left - 1) {
        const Grid *grid = &context->step->populations[species_first(left)].grid;
        if (grid->count == 0)
            continue;
        Search search = search_for(context, relation, species_first(left), range);
        search.nearest = &nearest;
        if (search.minds_shade || search.minds_speed)
            scan_level(block, context, grid, range, visit_seeming, &search);
        else // It need only be nearer than what has been found.
            scan_level(block, context, grid, at_most(range, root(nearest.square) + 1),
                       visit_nearest, &nearest);
    }
    return nearest.which;
}

// The nearest obstacle on its course.
typedef struct {
    Floats gap;        // From the animal's centre to the obstacle's rim. Infinite if there is none.
    Floats beside;     // How far the obstacle's centre is along block_sideways().
    Mask close;        // One move could end inside some obstacle.
    Floats wall_range; // Or minus infinity, if it has no use for...
    Ints blocked;      // ...the directions in which it would meet one within that.
} Hazard;

// For an obstacle that lies so far ahead and to the right, and that its centre must pass by
// `width`.
INLINE Ints directions_blocked(Floats ahead, Floats beside, float width) {
    Ints blocked = {0};
    for (int direction = 0; direction < DIRECTIONS / 2; direction++) {
        Point way = compass[direction];
        Floats along = ahead * way.x + beside * way.y;
        Mask meets = magnitude(beside * way.x - ahead * way.y) < width;
        blocked |= compass_bit(meets & (along > 0), direction) |
                   compass_bit(meets & (along < 0), direction + DIRECTIONS / 2);
    }
    return blocked;
}

INLINE void visit_obstacle(void *findings, const Block *block, const SpeciesContext *context,
                           const Sight *sight, bool in_depth) {
    (void)in_depth;
    Hazard *hazard = findings;
    float radius = sight->entry->radius;
    hazard->close |= sight->square < squared(radius + context->body + context->longest_move);
    Floats ahead = sight->offset.x * block->heading.x + sight->offset.y * block->heading.y;
    Floats beside = sight->offset.y * block->heading.x - sight->offset.x * block->heading.y;
    Floats gap = root(sight->square) - radius;
    Mask in_the_way = sight->in_view & (ahead > 0) &
                      (magnitude(beside) < radius + context->info->size / 2) &
                      (gap < context->params[PARAM_OBSTACLE_RANGE]) & (gap < hazard->gap);
    hazard->gap = pick(in_the_way, gap, hazard->gap);
    hazard->beside = pick(in_the_way, beside, hazard->beside);
    Mask is_wall = gap < hazard->wall_range;
    if (any(is_wall))
        hazard->blocked |=
            is_wall & directions_blocked(ahead, beside, radius + context->body * SQUEEZE);
}

APART Hazard scan_obstacles(const Block *block, const SpeciesContext *context, Mask minds_walls) {
    float wall_range = context->params[PARAM_WALL_RANGE];
    Hazard hazard = {floats(INFINITY), .wall_range = pick(minds_walls & ints(-(wall_range > 0)),
                                                          floats(wall_range), floats(-INFINITY))};
    if (context->flies)
        return hazard;
    float sight = MAX(context->params[PARAM_OBSTACLE_RANGE], wall_range);
    float range =
        MAX(sight, context->body + context->longest_move) + obstacle_index_widest_radius();
    scan_with(block, context,
              (Viewpoint){&context->step->obstacle_index.grid, floats(range), .all_round = true,
                          .sifts = true},
              visit_obstacle, &hazard);
    return hazard;
}
