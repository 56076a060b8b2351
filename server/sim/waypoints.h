// Placing and clearing waypoints: a species', or one member's own.
#pragma once

#include "common/command.h"
#include "sim/world.h"

bool waypoints_check(const World *world, const Command *edit, Error *err);
void waypoints_place(World *world, const Command *edit);
void waypoints_clear(World *world, const Command *edit);
