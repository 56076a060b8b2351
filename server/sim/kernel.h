// The part of the step that senses, steers and moves. It is written once, in kernel/, with one
// animal in each lane of a vector, and compiled for each width.
#pragma once

#include "sim/insight.h"
#include "sim/survey.h"

// Fills in the outcomes and encounters of a run of one species' slots, and changes nothing else.
// `insight` is NULL, or takes the workings of a run of one.
typedef void Kernel(Survey *survey, Species species, Run run, Insight *insight);

Kernel kernel_scalar, kernel_portable, kernel_avx2, kernel_avx512;

// Adds whom the animal in one slot sees.
void kernel_look(const Survey *survey, Species species, int slot, Seen seen[SEEN_KINDS]);
