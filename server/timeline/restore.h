// The effect of a `restore` command, which is what an undo came to: see docs/room-file.md.
//
// It says all that it does, so applying one needs no history. It may come from anyone.
#pragma once

#include "common/command.h"
#include "timeline/reversal.h"

// How a world is to change. It only borrows.
typedef struct {
    const Ground *old_ground, *new_ground;
    const Settings *old_settings, *new_settings;
    const Reversal *things;
    const Features *old_features, *new_features; // Only their layout counts.
} Restoration;

// Owns its effects. Starts as {0}.
typedef struct {
    Buffer *items;
    int count, capacity;
} Effects;

void effects_free(Effects *effects);

// Gives one effect, or if that would be over MAX_EFFECT_BYTES, several to apply in turn.
void restore_write(const Restoration *restoration, Effects *out);

// Adds the ids of what an effect removes.
void restore_list_gone(Bytes effect, IdSet *animals, IdSet *obstacles);

// As edit_check() and edit_apply(). The check is safe on any bytes.
bool restore_check(const World *world, Bytes effect, Error *err);
void restore_apply(World *world, Bytes effect);

// Whether a world of this size can hold so many animals, once some have come back.
bool restore_check_count(int world_size, int animals, Error *err);
