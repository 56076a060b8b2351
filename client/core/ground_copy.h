// A client's copy of the ground, built from "ground" messages: see docs/frames.md.
#pragma once

#include "core/coarse_ground.h"
#include "terrain/ground.h"

// Owns everything in it. Starts as {0}.
typedef struct {
    Ground ground;                 // The exact tiles, as they last came.
    int biome_counts[BIOME_COUNT]; // Of their pixels.
    CoarseGround **coarse;         // By the ground's slots: what is newer than the tile, or NULL.
    uint64_t changes;              // Rises with each change.
    uint64_t *stamps;              // `changes` when each tile, in rows, last changed in any layer.
} GroundCopy;

// Level grass. `changes` carries on rising, so whoever drew the old ground sees that all is new.
void ground_copy_reset(GroundCopy *copy, int size, float relief);
void ground_copy_free(GroundCopy *copy);

// Safe on any bytes.
bool ground_copy_take(GroundCopy *copy, Bytes data, Error *err);

// The best that is known of a pixel in the world.
static inline int ground_copy_pixel_height(const GroundCopy *copy, int x, int y) {
    const CoarseGround *coarse = copy->coarse[ground_slot(&copy->ground, LAYER_HEIGHT, x, y)];
    return coarse ? coarse_ground_height(coarse, x, y) : ground_height(&copy->ground, x, y);
}

static inline Biome ground_copy_pixel_biome(const GroundCopy *copy, int x, int y) {
    const CoarseGround *coarse = copy->coarse[ground_slot(&copy->ground, LAYER_BIOME, x, y)];
    return coarse ? coarse_ground_biome(coarse, x, y) : ground_biome(&copy->ground, x, y);
}

// Each is of the pixel at a point, or the nearest one if the point is outside the world.
Biome ground_copy_biome(const GroundCopy *copy, Point at);
Point ground_copy_gradient(const GroundCopy *copy, Point at); // Rise over run, pointing uphill.
