// Immigration: the world stands for a patch of a wider land, from which scarce species are made up.
#pragma once

#include "sim/world.h"

// Once in each tick, after the dead are removed, while newcomers are let in.
void newcomers_arrive(World *world);
