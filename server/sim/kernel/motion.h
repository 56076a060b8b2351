// The ground's forces, and the move that all the forces make.
#pragma once

#include "sim/kernel/block.h"

enum {
    FASTEST_FLOW = 15,   // Pixels a second...
    FLOW_PER_SLOPE = 60, // ...which water reaches at a slope of a quarter.
    REPEL_RANGE = 100,   // Pixels from the edge.
    REPEL_STRENGTH = 3,  // At the edge itself, in units of an animal's greatest effort.
    GRAVITY = 30,        // Only for the energy that a climb costs. Pixels a second, each second.
};

#define DESCENT_SHARE 0.2F // Of the slope's drag on a climb.
#define STANDSTILL 1e-3F   // Pixels a second, below which a velocity gives no heading.

// The ground under each animal.
typedef struct {
    Vectors gradient;
    Floats drag, grip, haste;
    Mask resists, flows;
} Underfoot;

// Where the ground under each animal is stored.
typedef struct {
    Stencil heights[LANES];
    const uint8_t *biomes[LANES];
    bool airborne; // Then there is nothing else here.
} Footprints;

// The ground of a large world is far too big for the caches, so it is fetched during the scans.
INLINE void footprints_fetch(Footprints *prints, const Block *block, const Breed *breed) {
    const Ground *ground = &breed->survey->world->ground;
    prints->airborne = breed->flies;
    for (int lane = 0; lane < LANES && !prints->airborne; lane++) {
        int x = (int)block->position.x[lane], y = (int)block->position.y[lane];
        Stencil stencil = prints->heights[lane] = ground_stencil(ground, x, y);
        prints->biomes[lane] = ground_biome_cell(ground, x, y);
        __builtin_prefetch(stencil.left);
        __builtin_prefetch(stencil.right);
        __builtin_prefetch(stencil.top);
        __builtin_prefetch(stencil.bottom);
        __builtin_prefetch(prints->biomes[lane]);
    }
}

INLINE Underfoot underfoot_of(const Footprints *prints, const Breed *breed) {
    Underfoot under = {.grip = floats(1)};
    if (prints->airborne)
        return under;
    Ints slope = {0};
    for (int lane = 0; lane < LANES; lane++) {
        Point gradient =
            stencil_gradient(&prints->heights[lane], breed->survey->world->ground.relief);
        Biome biome = *prints->biomes[lane];
        under.gradient.x[lane] = gradient.x;
        under.gradient.y[lane] = gradient.y;
        under.drag[lane] = breed->info->footing[biome].drag;
        under.grip[lane] = breed->info->footing[biome].grip;
        under.haste[lane] = breed->info->footing[biome].haste;
        slope[lane] = (int32_t)biome_info[biome].slope;
    }
    under.resists = slope == SLOPE_RESISTS;
    if (!(breed->info->traits & TRAIT_WADES))
        under.flows = slope == SLOPE_FLOWS;
    return under;
}

INLINE Vectors ground_force(const Block *block, const Breed *breed, const Underfoot *under) {
    // A drag of this much stops an animal in one tick. Any more would turn it round.
    Floats stopping = floats(breed->info->mass * TICKS_PER_SECOND);
    Floats drag = at_most(under->drag, stopping);
    Floats steepness = length(under->gradient);
    Vectors uphill = times(under->gradient, 1 / at_least(steepness, floats(1e-6F)));

    Floats current = only(under->flows, at_most(steepness * FLOW_PER_SLOPE, floats(FASTEST_FLOW)));
    Vectors through_medium = plus(block->velocity, times(uphill, current));

    Floats ascent = dot(block->velocity, uphill);
    Floats slope_drag = breed->params[PARAM_DRAG_FACTOR] * steepness *
                        pick(ascent > 0, floats(1), floats(DESCENT_SHARE));
    slope_drag = only(under->resists, at_most(slope_drag, stopping - drag));
    return minus(times(through_medium, -drag), times(uphill, slope_drag * ascent));
}

INLINE Floats repulsion(Floats coordinate, float size) {
    Floats low = at_least(1 - coordinate / REPEL_RANGE, floats(0));
    Floats high = at_least(1 - (size - coordinate) / REPEL_RANGE, floats(0));
    return (low * low - high * high) * REPEL_STRENGTH;
}

// In units of the animal's greatest effort.
INLINE Vectors edge_push(const Block *block, const Breed *breed) {
    if (breed->survey->world->settings.edge != EDGE_REPEL)
        return (Vectors){0};
    return (Vectors){repulsion(block->position.x, breed->space.size),
                     repulsion(block->position.y, breed->space.size)};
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

INLINE Motion motion_of(const Block *block, const Breed *breed, const Underfoot *under,
                        Vectors steering) {
    float mass = breed->info->mass, top_acceleration = breed->params[PARAM_MAX_ACCELERATION];
    Floats strength = floats(top_acceleration * mass);
    Motion next;
    next.terrain =
        plus(ground_force(block, breed, under), times(edge_push(block, breed), strength));
    Vectors effort = times(steering, strength);
    Vectors wanted = times(plus(effort, next.terrain), floats(1 / mass));
    Floats traction = shrinkage(wanted, top_acceleration * under->grip);
    next.acceleration = times(wanted, traction);

    Vectors velocity =
        limited(plus(block->velocity, times(next.acceleration, floats(TICK_SECONDS))),
                floats(breed->params[PARAM_MAX_VELOCITY]));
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
