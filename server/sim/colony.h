// Ants, and any species that nests as they do.
//
// No ant knows the way anywhere. One that leaves its nest lays the scent that leads home, and one
// that leaves food lays the scent that leads to food. Each is strongest as it sets out, and wanes
// as it walks, so a trail grows stronger towards its source, and a short way smells more than a
// long one. An ant follows the kind that it does not lay, by comparing the ground just ahead of it
// to the left and to the right, and makes straight for its nest or for food only once it sees them.
#pragma once

#include "common/command.h"
#include "sim/inspection.h"
#include "sim/step_context.h"

// The edits that place nests and food.
bool colony_check_site(const World *world, const Command *edit, Error *err);
void colony_place_site(World *world, const Command *edit);

// What the ant at this index senses. Unless it is `fenced`, no fence is within PROBE_RANGE.
Smell colony_smell(const StepContext *step, int index, bool fenced);

// From -1, to its left, to 1.
float colony_turn(const Smell *smell);

// Once the moves are written: ants pick up food, deliver it and lay scent, in order of id.
void colony_go_on(const StepContext *step, World *world);
