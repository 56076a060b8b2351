// Keeps walkers out of obstacles. A `thicket` is a grid of a world's obstacles.
#pragma once

#include "sim/grid.h"

// A walker's centre stays this far outside an obstacle, so that it is still outside once a frame
// has rounded its position. In pixels.
#define CLEARANCE 0.125F

void clearance_index(Grid *thicket, const World *world);

float clearance_widest_radius(void);

static inline bool clearance_covers(Space space, Point centre, float radius, Point point) {
    return space_distance_squared(space, centre, point) < squared(radius + CLEARANCE);
}

static inline bool clearance_is_inside(Space space, const Obstacle *obstacle, Point point) {
    return clearance_covers(space, obstacle->at, obstacle_info[obstacle->kind].radius, point);
}

// An obstacle that the point is in, or NULL. The pointer is into the thicket.
const Spot *clearance_blocker(const Grid *thicket, Point point);

// Moves a point straight out of whatever it is in, and takes from the velocity the part that leads
// back in. Where obstacles overlap each other or an edge, this can fail, and then changes nothing.
bool clearance_push_out(const Grid *thicket, Point *point, Point *velocity);

// Moves a point to open ground nearby, if it is not there already. This fails, and changes
// nothing, only where open ground is very scarce.
bool clearance_search(const Grid *thicket, Point *point);

// The last resort: one place that is open in every edge mode, and would still be with the obstacle
// `extra`, which may be NULL. No edit may take the last such place.
bool clearance_refuge(const World *world, const Obstacle *extra, Point *refuge);
