// The commands that change a world. The command table has already checked each field by itself.
#pragma once

#include "common/command.h"
#include "sim/world.h"

// Whether this world can take the edit. The error names the field or the limit.
bool edit_check(const World *world, const Command *edit, Error *err);

// Applies an edit that edit_check() accepts, and leaves the ground sealed. The result depends on
// nothing but the world and the edit.
void edit_apply(World *world, const Command *edit);

// Replaces the settings, with the same effects on the rest of the world as their edits have.
void edit_take_settings(World *world, const Settings *settings);
