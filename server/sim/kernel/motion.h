// The ground's forces, and the move that all the forces make.
#pragma once

#include "sim/kernel/block.h"
#include "sim/kernel/pixels.h"

enum {
    FASTEST_FLOW = 15,   // Pixels a second...
    FLOW_PER_SLOPE = 60, // ...which water reaches at a slope of a quarter.
    REPEL_RANGE = 100,   // Pixels from the edge.
    REPEL_STRENGTH = 3,  // At the edge itself, in units of an animal's greatest effort.
    GRAVITY = 30,        // Only for the energy that a climb costs. Pixels a second, each second.
};

#define DESCENT_SHARE 0.2F   // Of the slope's drag on a climb.
#define SCRAMBLE_SHARE 0.25F // Of the slope's drag, on a detour: else a steep hollow is a pit.
#define STANDSTILL 1e-3F     // Pixels a second, below which a velocity gives no heading.

// The ground under each animal.
typedef struct {
    Vectors gradient;
    Floats liking, drag, grip, haste;
    Mask resists, flows;
    Floats drag_factor; // Of the slope.
    Floats swim;        // The share of a current that it withstands.
} GroundSample;

// Where the ground under each animal is stored: its biome, and the heights of ground_gradient().
typedef struct {
    Pixels biomes, left, right, top, bottom;
    Ints width, height;
    bool has_heights; // Level ground needs none.
} Footprints;

INLINE void footprints_fetch(Footprints *prints, const Block *block,
                             const SpeciesContext *context) {
    const Ground *ground = &context->step->world->ground;
    Ints x = __builtin_convertvector(block->position.x, Ints),
         y = __builtin_convertvector(block->position.y, Ints);
    Ints left = clamp_ints(x - SLOPE_REACH, ground->size - 1),
         right = clamp_ints(x + SLOPE_REACH, ground->size - 1);
    Ints top = clamp_ints(y - SLOPE_REACH, ground->size - 1),
         bottom = clamp_ints(y + SLOPE_REACH, ground->size - 1);
    prints->width = right - left;
    prints->height = bottom - top;
    pixels_fetch(&prints->biomes, ground, LAYER_BIOME, x, y);
    prints->has_heights = !context->step->is_level;
    if (!prints->has_heights)
        return;
    pixels_fetch(&prints->left, ground, LAYER_HEIGHT, left, y);
    pixels_fetch(&prints->right, ground, LAYER_HEIGHT, right, y);
    pixels_fetch(&prints->top, ground, LAYER_HEIGHT, x, top);
    pixels_fetch(&prints->bottom, ground, LAYER_HEIGHT, x, bottom);
}

INLINE Floats slope_between(const Pixels *from, const Pixels *to, Ints run, float relief) {
    Ints rise = {0};
    for (int lane = 0; lane < LANES; lane++)
        rise[lane] = *(const uint16_t *)to->at[lane] - *(const uint16_t *)from->at[lane];
    return relief / MAX_HEIGHT * __builtin_convertvector(rise, Floats) /
           __builtin_convertvector(run, Floats);
}

INLINE GroundSample ground_sample_of(const Block *block, const Footprints *prints,
                                     const SpeciesContext *context, Mask detours) {
    GroundSample under = {0};
    float relief = context->step->world->ground.relief;
    if (prints->has_heights) {
        under.gradient.x = slope_between(&prints->left, &prints->right, prints->width, relief);
        under.gradient.y = slope_between(&prints->top, &prints->bottom, prints->height, relief);
    }
    Ints slope = {0};
    for (int lane = 0; lane < LANES; lane++) {
        Biome biome = pixels_biome(&prints->biomes, lane);
        under.liking[lane] = context->habitat[HABITAT_LIKING][biome];
        under.drag[lane] = context->habitat[HABITAT_DRAG][biome];
        under.grip[lane] = context->habitat[HABITAT_GRIP][biome];
        under.haste[lane] = context->info->haste[biome];
        slope[lane] = (int32_t)biome_info[biome].slope;
    }
    under.drag_factor =
        context->params[PARAM_DRAG_FACTOR] * pick(detours, floats(SCRAMBLE_SHARE), floats(1));
    under.resists = slope == SLOPE_RESISTS;
    if (!(context->info->traits & TRAIT_WADES))
        under.flows = slope == SLOPE_FLOWS;
    if (context->params[PARAM_SWIMMING] > 0 && any(under.flows))
        under.swim = own_field(block, context->step->world->animals.swim);
    return under;
}

INLINE Vectors ground_force(const Block *block, const SpeciesContext *context,
                            const GroundSample *under) {
    // A drag of this much stops an animal in one tick. Any more would turn it round.
    Floats stopping = floats(context->info->mass * TICKS_PER_SECOND);
    Floats drag = at_most(under->drag, stopping);
    Floats steepness = length(under->gradient);
    Vectors uphill = times(under->gradient, 1 / at_least(steepness, floats(1e-6F)));

    Floats current = only(under->flows, at_most(steepness * FLOW_PER_SLOPE, floats(FASTEST_FLOW)));
    Vectors through_medium = plus(block->velocity, times(uphill, current * (1 - under->swim)));

    Floats ascent = dot(block->velocity, uphill);
    Floats slope_drag =
        under->drag_factor * steepness * pick(ascent > 0, floats(1), floats(DESCENT_SHARE));
    slope_drag = only(under->resists, at_most(slope_drag, stopping - drag));
    return minus(times(through_medium, -drag), times(uphill, slope_drag * ascent));
}

INLINE Floats repulsion(Floats coordinate, float size) {
    Floats low = at_least(1 - coordinate / REPEL_RANGE, floats(0));
    Floats high = at_least(1 - (size - coordinate) / REPEL_RANGE, floats(0));
    return (low * low - high * high) * REPEL_STRENGTH;
}

// In units of the animal's greatest effort.
INLINE Vectors edge_push(const Block *block, const SpeciesContext *context) {
    if (context->step->world->settings.edge != EDGE_REPEL)
        return (Vectors){0};
    return (Vectors){repulsion(block->position.x, context->space.size),
                     repulsion(block->position.y, context->space.size)};
}

// What ebbs away for ever would reach the subnormal numbers, which many processors are slow at.
INLINE Floats settled(Floats value) {
    return only(magnitude(value) > 1e-9F, value);
}

typedef struct {
    Vectors position, velocity, heading;
    Vectors terrain, acceleration;
    Floats work;
} Motion;

INLINE Motion motion_of(const Block *block, const SpeciesContext *context,
                        const GroundSample *under, Vectors steering) {
    float mass = context->info->mass, top_acceleration = context->params[PARAM_MAX_ACCELERATION];
    Floats strength = floats(top_acceleration * mass);
    Motion next;
    next.terrain =
        plus(ground_force(block, context, under), times(edge_push(block, context), strength));
    Vectors effort = times(steering, strength);
    Vectors wanted = times(plus(effort, next.terrain), floats(1 / mass));
    Floats traction = shrinkage(wanted, top_acceleration * under->grip);
    next.acceleration = times(wanted, traction);

    Vectors velocity = limited(
        plus(block->velocity, times(next.acceleration, floats(TICK_SECONDS))), block->top_speed);
    next.velocity = (Vectors){settled(velocity.x), settled(velocity.y), settled(velocity.z)};
    Floats speed = length((Vectors){next.velocity.x, next.velocity.y});
    next.heading = block->heading;
    next.heading.x = pick(speed > STANDSTILL, next.velocity.x / speed, block->heading.x);
    next.heading.y = pick(speed > STANDSTILL, next.velocity.y / speed, block->heading.y);

    Floats slope = dot(under->gradient, next.heading);
    Vectors move = times(next.velocity, TICK_SECONDS / root(1 + slope * slope));
    next.position = plus(block->position, move);
    Mask airborne = (next.position.z >= 0) & (next.position.z <= MAX_ALTITUDE);
    next.position.z = pick(airborne, next.position.z, block->position.z);
    next.velocity.z = only(airborne, next.velocity.z);

    Floats rise = dot(under->gradient, move) + move.z;
    next.work = at_least(dot(effort, move) * traction, floats(0)) +
                at_least(rise, floats(0)) * (mass * GRAVITY);
    return next;
}

// A walker that is pushed also loses speed against the push, though it gains none from it. If it
// kept its speed, those at the back of a crowd would press the front rank into each other.
INLINE void motion_give_way(Motion *next, Vectors shove) {
    Floats square = dot(shove, shove);
    Mask pushed = square > 1e-12F;
    if (!any(pushed))
        return;
    Floats checked = at_most(at_least(-dot(next->velocity, shove) / square, floats(0)),
                             floats(TICKS_PER_SECOND));
    next->position = pick_level(pushed, plus(next->position, shove), next->position);
    next->velocity =
        pick_level(pushed, plus(next->velocity, times(shove, checked)), next->velocity);
}
