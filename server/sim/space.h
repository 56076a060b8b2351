// The square that a world fills, and how distance is measured in it.
#pragma once

#include <stdbool.h>

#include "common/maths.h"

typedef struct {
    float size;
    bool wraps;
} Space;

// Where the world wraps, sight ends half way round, so that nothing is seen twice.
static inline float space_sight(Space space, float range) {
    return space.wraps ? MIN(range, space.size / 2) : range;
}

static inline float space_shortest(Space space, float difference) {
    if (space.wraps && fabsf(difference) > space.size / 2)
        return difference - copysignf(space.size, difference);
    return difference;
}

// The shortest way from one point to another, which may cross the seam.
static inline Point space_offset(Space space, Point from, Point to) {
    return (Point){space_shortest(space, to.x - from.x), space_shortest(space, to.y - from.y)};
}

static inline float space_distance_squared(Space space, Point from, Point to) {
    Point offset = space_offset(space, from, to);
    return squared(offset.x) + squared(offset.y);
}

static inline bool space_spans(Space space, float coordinate) {
    return coordinate >= 0 && coordinate < space.size;
}

static inline bool space_holds(Space space, Point point) {
    return space_spans(space, point.x) && space_spans(space, point.y);
}

static inline float space_clamp(Space space, float coordinate) {
    const float hair = 1.0F / 1024; // Still a step that a float can take in the largest world.
    return coordinate < 0 ? 0 : coordinate >= space.size ? space.size - hair : coordinate;
}

// Brings a point into the world: round the seam if there is one, and else to the nearest edge.
static inline Point space_admit(Space space, Point point) {
    if (space.wraps) {
        point.x -= floorf(point.x / space.size) * space.size;
        point.y -= floorf(point.y / space.size) * space.size;
    }
    return (Point){space_clamp(space, point.x), space_clamp(space, point.y)};
}
