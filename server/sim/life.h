// Energy, feeding, birth and starvation: the part of the step that runs only while foraging is on.
#pragma once

#include "sim/step_context.h"

// Once everyone has moved, and before kills are settled: marks those who have no energy left.
void life_mark_starved(StepContext *step);

// Once the moves are written to the step context's world, and before its dead are removed. The
// young are added at the end of its animals.
void life_go_on(const StepContext *step, World *world);
