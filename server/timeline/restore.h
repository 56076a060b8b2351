// The effect of a `restore` command, which is what an undo came to: see docs/room-file.md.
//
// It says all that it does, so applying one needs no history. It may come from anyone.
#pragma once

#include "common/command.h"
#include "proto/scene.h"
#include "sim/world.h"

// Starts as {0}, and owns its items.
typedef struct {
    uint32_t *items;
    int count, capacity;
} Ids;

// How a world is to change. It only borrows.
typedef struct {
    const Ground *old_ground, *new_ground;
    const Settings *old_settings, *new_settings;
    const Ids *gone_animals, *gone_obstacles; // Rising.
    const Scene *returns;                     // The animals and obstacles to put back, sorted.
} Restoration;

bool restore_write(const Restoration *restoration, Buffer *effect, Error *err);

// Drops from a sorted scene the animals and obstacles that an effect removes.
void restore_withhold(Bytes effect, Scene *scene);

// As edit_check() and edit_apply(). The check is safe on any bytes.
bool restore_check(const World *world, Bytes effect, Error *err);
void restore_apply(World *world, Bytes effect);
