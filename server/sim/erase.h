// The eraser, which takes animals and obstacles out of a world.
#pragma once

#include "sim/world.h"
#include "terrain/brush.h"

// Everything whose centre is under the stroke.
void erase_under(World *world, const Stroke *stroke);

// Of the things whose body is at the point or very near it, the one whose centre is nearest.
void erase_one(World *world, Point point);

void erase_species(World *world, Species species);

// Passes over an id that nothing has.
void erase_named(World *world, int64_t animal, int64_t obstacle);
