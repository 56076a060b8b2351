// A client's copy of the ground, built from "ground" messages: see docs/frames.md.
#pragma once

#include "common/bytes.h"
#include "terrain/ground.h"

// Owns its ground and its stamps. Starts as {0}.
typedef struct {
    Ground ground;
    int biome_counts[BIOME_COUNT]; // Pixels.
    uint64_t changes;              // Rises with each change.
    uint64_t *stamps;              // `changes` when each tile, in rows, last changed in any layer.
} Land;

// Level grass. `changes` carries on rising, so whoever drew the old land sees that all is new.
void land_reset(Land *land, int size, float relief);
void land_free(Land *land);

// Safe on any bytes.
bool land_take(Land *land, Bytes data, Error *err);
