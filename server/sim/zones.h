// Zones: the edits that draw and remove them, and the count of who has come in.
#pragma once

#include "common/command.h"
#include "sim/step_context.h"

bool zones_check(const World *world, const Command *edit, Error *err);
void zones_draw(World *world, const Command *edit);

bool zones_check_removal(const World *world, const Command *edit, Error *err);
void zones_remove(World *world, const Command *edit);

// Counts each animal that the step has just moved from outside a zone to inside it.
void zones_count_entries(const StepContext *step, World *world);
