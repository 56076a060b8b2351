// The coarse grid on which food grows. Its cells are numbered in rows from the top left, and the
// last of a row or a column may be cut short by the world's edge.
#pragma once

#include <stddef.h>

#include "common/maths.h"

enum {
    GRASS_CELL = 16,  // Pixels along a cell's side.
    GRASS_LEVELS = 4, // Of how grazed a cell looks: from 0, lush, up to bare.
};

static inline int grass_side(int world_size) {
    return divide_up(world_size, GRASS_CELL);
}

static inline int grass_cell_count(int world_size) {
    return grass_side(world_size) * grass_side(world_size);
}

static inline int grass_cell_at(int world_size, Point point) {
    return (int)point.y / GRASS_CELL * grass_side(world_size) + (int)point.x / GRASS_CELL;
}

// Walkers feed on what grows on the ground or in the water, and fliers on the insects above.
typedef enum { FOOD_LAYER_GROUND, FOOD_LAYER_AIR, FOOD_LAYER_COUNT } FoodLayer;

static inline size_t pasture_bytes(int world_size) {
    return (size_t)FOOD_LAYER_COUNT * grass_cell_count(world_size);
}
