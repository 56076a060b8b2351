// The edits that invent, change, relate and remove species: see docs/species.md. They work as
// edit_check() and edit_apply() do, which call them.
#pragma once

#include "common/command.h"
#include "sim/world.h"

bool design_check(const World *world, const Command *edit, Error *err);
void design_apply(World *world, const Command *edit);

bool design_check_relation(const World *world, const Command *edit, Error *err);
void design_relate(World *world, const Command *edit);

bool design_check_removal(const World *world, const Command *edit, Error *err);
void design_remove(World *world, const Command *edit);

// Replaces the species, and their own settings, with the same effects on the animals as those edits
// have.
void design_take_species(World *world, const Settings *settings);
