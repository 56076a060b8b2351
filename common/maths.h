// Arithmetic that gives the same bits on every machine, and so may be used inside the step.
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/param.h> // MIN and MAX.

#include "common/assert.h"

typedef struct {
    float x, y;
} Point;

#define CLAMP(value, low, high) MIN(MAX(value, low), high)

static inline float squared(float value) {
    return value * value;
}

static inline int divide_up(int total, int part) {
    return (total + part - 1) / part;
}

// An axis-aligned bounding box.
typedef struct {
    float left, top, right, bottom;
} Aabb;

static inline Aabb aabb_at(Point point) {
    return (Aabb){point.x, point.y, point.x, point.y};
}

static inline Aabb aabb_including(Aabb box, Point point) {
    return (Aabb){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                  MAX(box.bottom, point.y)};
}

static inline Aabb aabb_grown(Aabb box, float margin) {
    return (Aabb){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

// Of one point or more.
static inline Aabb aabb_around(const Point *points, int count) {
    Aabb box = aabb_at(points[0]);
    for (int i = 1; i < count; i++)
        box = aabb_including(box, points[i]);
    return box;
}

static inline bool aabb_holds(Aabb box, Point point) {
    return point.x >= box.left && point.x <= box.right && point.y >= box.top &&
           point.y <= box.bottom;
}

// The point so far along the way from one to another, which is exactly each at 0 and at 1.
static inline Point point_between(Point from, Point to, float share) {
    return share == 1 ? to
                      : (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

// The unit vector at an angle from the x axis, in whole turns. C libraries disagree in the last
// bit of sin and cos, so this is a series of the project's own.
Point maths_direction(double turns);

// Scrambles a number, one to one. Randomness is a hash of what it is for, never a stream that
// callers share, so no result depends on the order of work.
static inline uint64_t maths_scramble(uint64_t value) {
    value += 0x9e3779b97f4a7c15U;
    value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9U;
    value = (value ^ value >> 27) * 0x94d049bb133111ebU;
    return value ^ value >> 31;
}

static inline uint64_t maths_hash(uint64_t a, uint64_t b) {
    return maths_scramble(maths_scramble(a) + b);
}

// Successive random numbers from one starting hash.
typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random) {
    return random->state = maths_scramble(random->state);
}

// From 0 up to, but not including, 1.
static inline float random_unit(Random *random) {
    return (float)(random_next(random) >> 40) / (1 << 24);
}

static inline float random_between(Random *random, float low, float high) {
    return low + (high - low) * random_unit(random);
}

static inline uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}
