// Puts animals on the ground: new ones, and those that an obstacle has displaced.
#pragma once

#include "common/command.h"
#include "sim/world.h"

// How many animals a spawn or a scatter asks for.
static inline int64_t spawn_count(const Command *edit) {
    return edit->count == ABSENT ? 1 : edit->count;
}

// Of a disc in which each of so many has a square of its comfort zone.
float spawn_radius(const World *world, Species species, int64_t count);

// Carries out a spawn or a scatter.
void spawn_animals(World *world, const Command *edit);

// Moves the walkers that are inside this obstacle to open ground. With NULL, inside any obstacle.
void spawn_make_way(World *world, const Obstacle *obstacle);

// The same, but only those whose very centre is inside one, which the step never leaves so.
void spawn_free_the_trapped(World *world);
