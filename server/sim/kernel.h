// The part of the step that senses, steers and moves. It is written once, in kernel/, with one
// animal in each lane of a vector, and compiled for each width.
#pragma once

#include "sim/inspection.h"
#include "sim/step_context.h"

// Fills in the outcomes and encounters of a run of one species' slots, and changes nothing else.
// `inspection` is NULL, or takes the workings of a run of one.
typedef void Kernel(StepContext *step, Species species, Run run, Inspection *inspection);

Kernel kernel_scalar, kernel_portable, kernel_avx2, kernel_avx512;

// Adds whom the animal in one slot sees.
void kernel_look(const StepContext *step, Species species, int slot, Seen seen[SEEN_KINDS]);
