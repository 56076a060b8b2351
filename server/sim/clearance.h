// Keeps walkers out of obstacles, and behind fences. `body` is the radius of a walker's solid body,
// which may be 0.
#pragma once

#include "sim/obstacle_index.h"
#include "sim/world.h"

static inline bool clearance_is_inside(Space space, const Obstacle *obstacle, Point point,
                                       float body) {
    return obstacle_index_covers(space, obstacle->at, obstacle_info[obstacle->kind].radius + body,
                                 point);
}

// Moves a point straight out of whatever it is in, and takes from the velocity the part that leads
// back in. Where obstacles overlap each other or an edge, this can fail, and then changes nothing.
bool clearance_push_out(const ObstacleIndex *obstacle_index, float body, Point *point,
                        Point *velocity);

// The same for fences, and a point that has come `from` another. It is never pushed into an
// obstacle.
bool clearance_push_off_fences(const ObstacleIndex *obstacle_index, float body, Point from,
                               Point *point, Point *velocity);

// Moves a point to open ground nearby, if it is not there already, and never across a fence. This
// fails, and changes nothing, only where open ground is very scarce.
bool clearance_search(const ObstacleIndex *obstacle_index, float body, Point *point);

// The last resort: one place that is open in every edge mode, and would still be with the obstacle
// `extra`, which may be NULL. No edit may take the last such place.
bool clearance_refuge(const World *world, const Obstacle *extra, Point *refuge);
