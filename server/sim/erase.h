// The eraser, which takes things out of a world.
#pragma once

#include "common/command.h"
#include "sim/world.h"

void erase_apply(World *world, const Command *edit);
void erase_species(World *world, Species species);
