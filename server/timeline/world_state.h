// A world's exact state, with its hash, as a line of JSON.
#pragma once

#include "proto/state.h"
#include "sim/world.h"

void world_state_write(const World *world, StatePlace place, Buffer *out);
