// The scent on the ground. Each nest has its own, of both kinds, in a grid of cells. It is laid by
// sim/colony.h, and changed by sim/scent_change.h.
#pragma once

#include "common/features.h"

enum {
    SCENT_CELL = 4, // Pixels along its side.
    FULL_SCENT = UINT16_MAX,
};

// One nest's. Owns its cells.
typedef struct {
    uint32_t nest;
    uint16_t *cells;
} Scent;

typedef struct {
    Scent items[MAX_NESTS]; // One for each nest, in rising order of id.
    int count;
} Scents;

static inline int scent_side(int world_size) {
    return divide_up(world_size, SCENT_CELL);
}

// Of a nest's `cells`: all of the first kind in rows, and then all of the second.
static inline size_t scent_cell_count(int world_size) {
    return (size_t)SCENT_KINDS * (size_t)(scent_side(world_size) * scent_side(world_size));
}

// For a point that is in the world.
static inline uint16_t *scent_at(const Scent *scent, int world_size, ScentKind kind, Point at) {
    int side = scent_side(world_size);
    return &scent->cells[((int)kind * side + (int)at.y / SCENT_CELL) * side +
                         (int)at.x / SCENT_CELL];
}

// NULL if there is no such nest.
const Scent *scent_of_nest(const Scents *scents, uint32_t nest);

void scents_copy(Scents *to, const Scents *from, int world_size);
void scents_free(Scents *scents);

// Call it after nests have come or gone. A new one starts with no scent.
void scents_follow_nests(Scents *scents, const Features *features, int world_size);

// Appends a section, whose kind is the nest's id, for each nest with any cell that is stronger in
// `these` than in `those`. It has only those cells.
void scents_write(const Scents *these, const Scents *those, int world_size, Buffer *out);

// Raises cells to those of such sections, and passes over nests that are not there. Safe on
// any bytes.
bool scents_read(Bytes sections, Scents *scents, int world_size);
