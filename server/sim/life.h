// Energy, feeding, birth and starvation: the part of the step that runs only while foraging is on.
#pragma once

#include "sim/survey.h"

// Once everyone has moved, and before kills are settled: marks those who have no energy left.
void life_mark_starved(Survey *survey);

// Once the moves are written to the survey's world, and before its dead are removed. The young are
// added at the end of its animals.
void life_go_on(const Survey *survey, World *world);
