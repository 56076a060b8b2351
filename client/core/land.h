// A client's copy of the ground, built from "ground" messages: see docs/frames.md.
#pragma once

#include "core/sketch.h"
#include "terrain/ground.h"

// Owns everything in it. Starts as {0}.
typedef struct {
    Ground ground;                 // The exact tiles, as they last came.
    int biome_counts[BIOME_COUNT]; // Of their pixels.
    Sketch **sketches;             // By the ground's slots: what is newer than the tile, or NULL.
    uint64_t changes;              // Rises with each change.
    uint64_t *stamps;              // `changes` when each tile, in rows, last changed in any layer.
} Land;

// Level grass. `changes` carries on rising, so whoever drew the old land sees that all is new.
void land_reset(Land *land, int size, float relief);
void land_free(Land *land);

// Safe on any bytes.
bool land_take(Land *land, Bytes data, Error *err);

// The best that is known of a pixel in the world.
static inline int land_pixel_height(const Land *land, int x, int y) {
    const Sketch *sketch = land->sketches[ground_slot(&land->ground, LAYER_HEIGHT, x, y)];
    return sketch ? sketch_height(sketch, x, y) : ground_height(&land->ground, x, y);
}

static inline Biome land_pixel_biome(const Land *land, int x, int y) {
    const Sketch *sketch = land->sketches[ground_slot(&land->ground, LAYER_BIOME, x, y)];
    return sketch ? sketch_biome(sketch, x, y) : ground_biome(&land->ground, x, y);
}

// Each is of the pixel at a point, or the nearest one if the point is outside the world.
Biome land_biome(const Land *land, Point at);
Point land_gradient(const Land *land, Point at); // Rise over run, pointing uphill.
