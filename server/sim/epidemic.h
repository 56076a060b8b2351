// A disease: who is given it or spared it by hand, how it passes between neighbours, and how a case
// ends.
#pragma once

#include "common/command.h"
#include "sim/step_context.h"

// The handlers of `disease`, `infect` and `vaccinate`.
void epidemic_set(World *world, const Command *edit);
bool epidemic_check_infection(const World *world, const Command *edit, Error *err);
void epidemic_infect(World *world, const Command *edit);
bool epidemic_check_vaccination(const World *world, const Command *edit, Error *err);
void epidemic_vaccinate(World *world, const Command *edit);

// For an undo that has made a sick animal well: it was never a case.
void epidemic_strike_case(World *world, int index);

// Once everyone has moved: marks those that die of it in this tick.
void epidemic_mark_dead(StepContext *step);

// While the world still has everyone where they were as the tick began.
void epidemic_go_on(const StepContext *step, World *world);

// For a world whose clock has gone back to 0: all its cases count as of then.
void epidemic_reset_clock(World *world);
