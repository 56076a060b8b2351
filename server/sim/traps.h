// How a walker gets out of places that the steering rules alone would keep it in.
//
// Requests can balance for ever: in a hollow, in a pocket of bushes, against a crowd. So a walker
// remembers an anchor, the last place where it was getting somewhere. If it is still near there
// when its patience runs out, it picks a bearing at random and makes a detour. A second anchor, its
// haunt, is wider and slower, and catches a herd that goes round and round a basin.
//
// One that stands on poor ground looks for better, far enough to see a lake's shore.
//
// Water runs downhill, which is towards the middle of its bed, and faster than a sheep swims. So
// the longer a walker fights a current, the more of it it withstands, until it is out of the water.
#pragma once

#include "sim/step_context.h"

// For a living animal whose turn it is, once its move is written to the step context's world. It
// changes and minds no other animal, so threads can share the work.
void traps_take_turn(const StepContext *step, World *world, int index, Current current);
