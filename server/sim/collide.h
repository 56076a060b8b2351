// What becomes of an animal whose move meets an edge, an obstacle or a fence. Few do in any one
// tick, so this is done one animal at a time.
#pragma once

#include "sim/step_context.h"
#include "sim/world.h"

// Applies the edge mode to an animal that has left the world.
Fate collide_with_edge(const World *world, Outcome *moved);

// Makes sure that a walker, which set out from `from`, does not end inside an obstacle. `body`
// is the radius of its solid body.
void collide_with_obstacles(const StepContext *step, float body, Point from, Outcome *moved);

// Makes sure that it ends clear of the fences, and on the side of each where it set out. Nothing
// may move it after this.
void collide_with_fences(const StepContext *step, float body, Point from, Outcome *moved);
