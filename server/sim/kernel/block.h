// A few animals of one species, close together, one in each lane.
#pragma once

#include "sim/habitat.h"
#include "sim/kernel.h"
#include "sim/kernel/lanes.h"

// Pixels. Everyone in a block looks at everything near any of them, so a wide one wastes work.
enum { MAX_BLOCK_WIDTH = 384 };

// Pixels that others can push a body in one tick: too few to force it through a hedge.
enum { LONGEST_SHOVE = 2 };

// What all of a species have in common during one tick. Borrows its pointers.
typedef struct {
    const StepContext *step;
    const Population *population;
    const SpeciesInfo *info;
    const float *params;
    const float (*habitat)[BIOME_COUNT];
    const Waypoint *waypoint;
    Space space;
    bool flies, hunts, hunted, forages, nests;
    bool is_fenced;      // It walks, in a world that has fences.
    bool sees_all_round; // Every one of them does.
    unsigned genes;      // A bit for each that is heritable.
    bool is_choosy;      // It likes some of this world's ground better than the rest.
    float cone;          // The cosine of the view angle, squared, but with its sign.
    float longest_move;  // In one tick, with some to spare.
    float body;          // The radius of its solid body, or 0.
    uint64_t seed;       // For random numbers.
} SpeciesContext;

// Spare lanes repeat the last animal, and their results are dropped.
typedef struct {
    int first, count; // Slots.
    Aabb box;
    Vectors position, velocity, heading;
    Ints index, herd, herd_size;
    Bits random_key;
    // Each one's own values of the parameters that can be inherited. `cone` is as a species' is.
    Floats top_speed, cruising_speed, range, cone, separation, alignment, cohesion;
} Block;

INLINE SpeciesContext species_context_of(const StepContext *step, Species species) {
    const World *world = step->world;
    const float *params = world->settings.params[species];
    const SpeciesInfo *info = world_species(world, species);
    float cosine = step->populations[species].view_cosine;
    float body = world_body_radius(world, species);
    Likings likings = habitat_likings(world, species, step->biomes);
    unsigned genes = settings_genes(&world->settings, species);
    float top_speed =
        settings_gene_value(&world->settings, species, GENE_MAX_VELOCITY, MOST_DEVIATION);
    return (SpeciesContext){
        .step = step,
        .population = &step->populations[species],
        .info = info,
        .params = params,
        .habitat = world->settings.habitats[species],
        .waypoint = &world->settings.waypoints[species],
        .space = space_of(world),
        .flies = species_is(info, TRAIT_FLIES),
        .hunts = species_is(info, TRAIT_HUNTS),
        .hunted = species_is(info, TRAIT_HUNTED),
        .forages = world->settings.foraging,
        .nests = species_is(info, TRAIT_NESTS),
        .is_fenced = species_is(info, TRAIT_WALKS) && world->features.lists[FEATURE_FENCES],
        .sees_all_round = params[PARAM_VIEW_ANGLE] >= 180 && !(genes & 1U << GENE_VIEW_ANGLE),
        .genes = genes,
        .is_choosy = likings.least < likings.most,
        .cone = cosine * fabsf(cosine),
        .longest_move = top_speed * TICK_SECONDS + 2 * CLEARANCE + (body > 0 ? LONGEST_SHOVE : 0),
        .body = body,
        .seed = maths_scramble(world->seed),
    };
}

INLINE Floats own_field(const Block *block, const float *field) {
    Floats values = {0};
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = field[block->index[lane]];
    return values;
}

// As gene_value().
INLINE Floats own_value(const Block *block, const SpeciesContext *context, Gene gene) {
    Param param = gene_info[gene].param;
    Floats usual = floats(context->params[param]);
    if (!(context->genes & 1U << gene))
        return usual;
    Floats value =
        usual * (1 + own_field(block, animals_gene(&context->step->world->animals, gene)));
    return at_most(at_least(value, floats(param_info[param].min)), floats(param_info[param].max));
}

// The cosine is the sine of what the angle lacks of a right one, by the first terms of its series.
INLINE Floats cone_of(const SpeciesContext *context, Floats degrees) {
    Floats x = (90 - degrees) * (float)(M_PI / 180), xx = x * x;
    Floats cosine =
        x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72 * (1 - xx / 110)))));
    Floats cone = pick(degrees == context->params[PARAM_VIEW_ANGLE], floats(context->cone),
                       cosine * magnitude(cosine));
    return pick(degrees >= 180, floats(-2), cone); // No rounding may then leave a blind spot.
}

INLINE void block_load_genes(Block *block, const SpeciesContext *context) {
    block->top_speed = own_value(block, context, GENE_MAX_VELOCITY);
    block->cruising_speed = own_value(block, context, GENE_CRUISING_SPEED);
    block->range = own_value(block, context, GENE_FLOCKMATE_RANGE);
    block->cone = context->genes & 1U << GENE_VIEW_ANGLE
                      ? cone_of(context, own_value(block, context, GENE_VIEW_ANGLE))
                      : floats(context->cone);
    block->separation = own_value(block, context, GENE_SEPARATION);
    block->alignment = own_value(block, context, GENE_ALIGNMENT);
    block->cohesion = own_value(block, context, GENE_COHESION);
}

// Takes as many from the start of the run as are close enough together.
INLINE void block_load(Block *block, const SpeciesContext *context, Run run) {
    const Population *population = context->population;
    ASSERT(run.first >= 0 && run.first < run.end && run.end <= population->count);
    const GridEntry *entries = population->grid.entries + run.first;
    Aabb box = aabb_at((Point){entries->x, entries->y});
    int count = 1;
    for (; count < MIN(LANES, run.end - run.first); count++) {
        const GridEntry *next = &entries[count];
        if (fabsf(next->x - entries->x) > MAX_BLOCK_WIDTH)
            break;
        box = aabb_including(box, (Point){next->x, next->y});
    }
    block->first = run.first;
    block->count = count;
    block->box = box;
    block->heading.z = floats(0);
    for (int lane = 0; lane < LANES; lane++) {
        const GridEntry *entry = &entries[MIN(lane, count - 1)];
        const Mover *mover = &population->movers[run.first + MIN(lane, count - 1)];
        block->position.x[lane] = entry->x;
        block->position.y[lane] = entry->y;
        block->position.z[lane] = entry->z;
        block->index[lane] = entry->index;
        block->velocity.x[lane] = mover->vx;
        block->velocity.y[lane] = mover->vy;
        block->velocity.z[lane] = mover->vz;
        block->heading.x[lane] = mover->heading_x;
        block->heading.y[lane] = mover->heading_y;
        block->herd[lane] = mover->herd;
        block->herd_size[lane] = mover->herd_size;
        block->random_key[lane] = mover->random_key;
    }
    block_load_genes(block, context);
}

typedef enum { DRAW_PARTING_X, DRAW_PARTING_Y, DRAW_PARTING_Z, DRAW_NOISE, DRAW_VEER } Draw;

// From -1 to 1: each animal's own number for this purpose and moment.
INLINE Floats block_random(const Block *block, const SpeciesContext *context, Draw draw,
                           Bits moment) {
    uint32_t salt = (uint32_t)maths_hash(context->seed, draw);
    return random_signed((block->random_key ^ salt) + moment * 0x9e3779b1U);
}

// A field of the animal at each lane's index. A lane with NOBODY gets its own.
INLINE Floats field_of(const Block *block, const float *field, Ints others) {
    Ints indexes = pick_ints(others == NOBODY, block->index, others);
    Floats values = {0};
    for (int lane = 0; lane < LANES; lane++)
        values[lane] = field[indexes[lane]];
    return values;
}

// The level unit vector to the right of the heading, as seen on a map.
INLINE Vectors block_sideways(const Block *block) {
    return (Vectors){-block->heading.y, block->heading.x};
}

INLINE Floats shortest(Space space, Floats difference) {
    if (!space.wraps)
        return difference;
    Floats size = floats(space.size);
    return difference - only(difference > size / 2, size) + only(difference < -size / 2, size);
}

// The shortest level way to each lane's point.
INLINE Vectors block_offset_to(const Block *block, const SpeciesContext *context, Floats x,
                               Floats y) {
    return (Vectors){shortest(context->space, x - block->position.x),
                     shortest(context->space, y - block->position.y)};
}
