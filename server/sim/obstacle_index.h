// A world's obstacles, sorted so that it is quick to tell which of them covers a point; and its
// fences.
#pragma once

#include "sim/fence_index.h"
#include "sim/tree.h"
#include "sim/world.h"

// A walker's centre stays this far outside an obstacle, so that it is still outside once a frame
// has rounded its position. In pixels.
#define CLEARANCE 0.125F

// Owns its parts, and keeps them for the next use. Starts as {0}.
typedef struct {
    Grid grid;
    Tree tree; // Empty unless obstacles are piled up. Its indexes are the grid's slots.
    FenceIndex fences;
} ObstacleIndex;

void obstacle_index_build(ObstacleIndex *obstacle_index, const World *world);
void obstacle_index_free(ObstacleIndex *obstacle_index);

float obstacle_index_widest_radius(void);

// The first obstacle, in the grid's order, that a body of this radius at the point would be in, or
// NULL. It points into the grid.
const GridEntry *obstacle_index_blocker(const ObstacleIndex *obstacle_index, Point point,
                                        float radius);

// Whether there is none, which is quicker to tell.
bool obstacle_index_is_open(const ObstacleIndex *obstacle_index, Point point, float radius);

static inline bool obstacle_index_covers(Space space, Point centre, float radius, Point point) {
    return space_distance_squared(space, centre, point) < squared(radius + CLEARANCE);
}
