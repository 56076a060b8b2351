// What must happen to a world's animals, obstacles, sites and scent to take some edits back.
//
// A frame shows where an animal was, but not its energy, its luck or its owner. So an edit that
// makes, removes or changes things has its reversal stored beside it, and an undo joins those into
// one.
#pragma once

#include "sim/world.h"
#include "timeline/id_set.h"

// An animal's references to others. When it loses those others, its herd is renamed and its hunt is
// called off, and so these have to be put back too.
typedef struct {
    uint32_t id, herd, target;
} Ties;

static inline Ties ties_of(const Animals *animals, int index) {
    return (Ties){animals->id[index], animals->herd[index], animals->target[index]};
}

// An EDITED field of a living animal. It goes back only if it is still as the edit left it.
typedef struct {
    uint32_t id;
    int field; // Its place among those that are EDITED.
    float was, now;
} FieldChange;

// Owns its parts. Starts as {0}.
typedef struct {
    IdSet gone_animals, gone_obstacles; // To remove. The second has the sites too.
    Animals animals;                    // To put back, like the obstacles, in rising order of id.
    Obstacles obstacles;
    Blob *sites;
    Blob *histograms; // Of genes that were drawn afresh, for the sake of their starts.
    Buffer scent;     // As from scents_write().
    Ties *ties;
    int tie_count, tie_capacity;
    FieldChange *changes; // In the order in which they go back.
    int change_count, change_capacity;
} Reversal;

void reversal_free(Reversal *reversal);
void reversal_add_ties(Reversal *reversal, Ties ties);
void reversal_add_change(Reversal *reversal, FieldChange change);

// Fills in an empty one with what leads from `after` back to `before`.
void reversal_of_animals(const Animals *before, const Animals *after, Reversal *out);
void reversal_of_obstacles(const Obstacles *before, const Obstacles *after, Reversal *out);
void reversal_of_sites(const World *before, const World *after, Reversal *out); // And of scent.
void reversal_of_histograms(const World *before, const World *after, Reversal *out);

// The kinds of section that hold one, in a restore's effect and in a room's file alike: see
// docs/room-file.md.
enum {
    PART_GONE_OBSTACLES = 5,
    PART_OBSTACLES,
    PART_GONE_ANIMALS,
    PART_ANIMALS,
    PART_TIES,
    PART_SITES,
    PART_SCENT,
    PART_LAYOUT, // Only in an effect.
    PART_CHANGES,
    PART_HISTOGRAMS,
    PART_COUNT,
};

// Appends its sections, in order. None is over MAX_PART_BYTES: many animals take several.
enum { MAX_PART_BYTES = 6 << 20 };
void reversal_write(const Reversal *reversal, Buffer *out);

// Adds what such sections hold, and passes over those of other kinds. Safe on any bytes.
bool reversal_read(Bytes sections, int world_size, Reversal *reversal);

// Only what this world has had, and no longer has, comes back. Call world_complete() next. What was
// read from outside may make no sense, or leave a world that world_check() refuses.
bool reversal_apply(const Reversal *reversal, World *world);
