// A whole world in one string of bytes, its ground included, for a scenario to start from: see
// docs/room-file.md.
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

void saved_world_write(const World *world, Buffer *out);

// Safe on any bytes. On success the caller frees the world.
bool saved_world_read(Bytes data, int size, float relief, World *out, Error *err);
