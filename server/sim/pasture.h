// The food that grows while foraging is on, in the cells of common/grass.h.
//
// A world's `pasture` has a byte for each cell of each layer: how much of the cell has been eaten.
// It is empty until the first tick of foraging, which means that nothing has been.
#pragma once

#include "common/grass.h"
#include "sim/obstacle_index.h"

enum { FULL_CELL = 255 };

// Replaces `levels` with how grazed each cell of the ground looks, or with nothing while foraging
// is off.
void pasture_show(const World *world, Buffer *levels);

// Changes as little as it takes for the pasture to look like these levels.
void pasture_impose(World *world, Bytes levels);

// One tick's growth. The two below need it to have been called.
void pasture_grow(World *world);

// Has an animal take a bite where it is. Returns how much it got, in full cells of its best food.
float pasture_graze(World *world, const ObstacleIndex *obstacle_index, int index);

// The best cell that an animal can see, as its `patch`.
uint32_t pasture_choose_patch(const World *world, const ObstacleIndex *obstacle_index, int index);

static inline Point pasture_centre(int world_size, int column, int row) {
    return (Point){(float)MIN(column * GRASS_CELL + GRASS_CELL / 2, world_size - 1),
                   (float)MIN(row * GRASS_CELL + GRASS_CELL / 2, world_size - 1)};
}

// Where a `patch` that is not 0 lies.
static inline Point pasture_patch_centre(int world_size, uint32_t patch) {
    int side = grass_side(world_size), cell = (int)patch - 1;
    return pasture_centre(world_size, cell % side, cell / side);
}
