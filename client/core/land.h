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

// The pixel at a point, or the nearest one if the point is outside the world.
static inline int land_pixel(const Land *land, float at) {
    return (int)CLAMP(at, 0, (float)(land->ground.size - 1));
}

static inline Biome land_biome(const Land *land, Point at) {
    return ground_biome(&land->ground, land_pixel(land, at.x), land_pixel(land, at.y));
}

static inline Point land_gradient(const Land *land, Point at) {
    return ground_gradient(&land->ground, land_pixel(land, at.x), land_pixel(land, at.y));
}
