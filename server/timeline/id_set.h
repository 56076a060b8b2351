// A set of animals' or obstacles' ids, kept as runs, since they are given out in order.
#pragma once

#include "common/bytes.h"

typedef struct {
    uint64_t start, end; // The end is not in it.
} IdRun;

// Owns its runs. Starts as {0}.
typedef struct {
    IdRun *runs; // Rising, with gaps between.
    int count, capacity;
} IdSet;

void id_set_free(IdSet *set);
void id_set_add(IdSet *set, IdRun run); // Quickest in rising order.
void id_set_add_all(IdSet *set, const IdSet *more);
bool id_set_has(const IdSet *set, uint32_t id);

static inline void id_set_add_one(IdSet *set, uint32_t id) {
    id_set_add(set, (IdRun){id, id + 1ULL});
}

// Each run is two varints: the ids skipped, and its length. Reading adds, and is safe on any bytes.
void id_set_write(const IdSet *set, Buffer *out);
bool id_set_read(Bytes runs, IdSet *set);
