// A hunter's hold on its prey, and who eats whom.
#pragma once

#include "sim/step_context.h"

enum { CHASE_RANGE = 200 }; // Pixels. Prey that gets further away than this has escaped.

// The index of the prey that a hunter is still locked on, or NOBODY.
int hunt_kept_target(const World *world, int hunter);

// Whether it walks, and would have to cross a fence to get there.
bool hunt_is_fenced_off(const StepContext *step, int hunter, int prey);

bool hunt_touches(const StepContext *step, int hunter, int prey);

// Once everyone has moved: marks the eaten, leaves `bites` set only for those that ate, and drops
// targets that have died.
void hunt_settle(StepContext *step);

// Gives the world one species' hunger and targets, as they were settled.
void hunt_commit(const Population *hunters, Animals *animals);
