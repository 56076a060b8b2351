// How a walker judges ground. It tries single pixels, in eight directions, on rings round itself.
// The kernel tries the nearest ring in every tick; the look further off is here.
#pragma once

#include "sim/space.h"
#include "sim/world.h"

// The directions are counted clockwise from the animal's heading, so they turn with it, and no
// direction on the map is favoured. A set of them has a bit for each.
enum { DIRECTIONS = 8 };

#define DIAGONAL 0.70710678F

// How far each leads ahead, and to the right.
static const Point compass[DIRECTIONS] = {
    {1, 0},  {DIAGONAL, DIAGONAL},   {0, 1},  {-DIAGONAL, DIAGONAL},
    {-1, 0}, {-DIAGONAL, -DIAGONAL}, {0, -1}, {DIAGONAL, -DIAGONAL}};

// However narrow its view, it has the three in front: with one alone it could not tell which way to
// turn.
static inline bool compass_in_view(const float *params, int direction) {
    int steps = MIN(direction, DIRECTIONS - direction);
    return steps <= 1 || 360.0F / DIRECTIONS * (float)steps <= params[PARAM_VIEW_ANGLE];
}

enum { RINGS = 4 };

static inline float habitat_ring_radius(Space space, const float *params, int ring) {
    static const float multiples[RINGS] = {1, 2.25F, 4.5F, 9};
    return space_sight(space, params[PARAM_GROUND_RANGE] * multiples[ring]);
}

#define SHUNNED (-0.5F) // Ground that is liked no more than this is as good as a wall.

// Beyond a closed edge, the ground is taken to go on as it is there.
float habitat_liking_at(const World *world, Species species, Point at);

typedef struct {
    float least, most;
} Likings;

enum { EVERY_BIOME = (1 << BIOME_COUNT) - 1 };

// Of a species, for a set of biomes as from ground_biomes().
Likings habitat_likings(const World *world, Species species, unsigned biomes);

// The way to better ground that a walker can see beyond its nearest ring, as long as that ground is
// better; or nothing. One that is `bound` elsewhere looks only for a way off what it dislikes.
// `biomes` has at least those of the world, and only saves work.
Point habitat_find_better(const World *world, int index, unsigned biomes, bool bound);
