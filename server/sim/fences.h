// The edits that build fences and cut them.
#pragma once

#include "sim/world.h"
#include "terrain/stroke.h"

// Of the fence that would be built along a path.
float fences_length_along(int world_size, Path path);

// A walker that a new fence falls across is left to the next step, which moves it aside.
bool fences_check(const World *world, const Command *edit, Error *err);
void fences_build(World *world, const Command *edit);

bool fences_check_gate(const World *world, const Command *edit, Error *err);
void fences_cut_gate(World *world, const Command *edit);

// Cuts away just the parts that are under the stroke.
void fences_cut(Features *features, const Stroke *stroke);
