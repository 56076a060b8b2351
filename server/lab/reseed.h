// A room's world again, with other luck.
#pragma once

#include "proto/field.h"
#include "timeline/timeline.h"

// Changes `world`, which is that of a moment in the room's file, to have this seed. The seed mostly
// places the animals. So at tick 0, the room's edits are made again with it, and `*afresh` is set.
// At a later tick, or in a room that began with animals, only what is still to come can differ.
bool reseed(const char *path, Moment moment, uint64_t seed, World *world, bool *afresh, Error *err);

// The world as the room's scenario set it up, with so much added to its seed, and nobody's edits.
// The caller frees it, also after a failure.
bool reseed_start(const char *path, uint64_t offset, World *world, bool *afresh, Error *err);

static inline uint64_t reseed_add(uint64_t seed, uint64_t offset) {
    return offset ? (seed + offset) % (uint64_t)MAX_WHOLE : seed;
}
