// Arithmetic that gives the same bits on every machine, and so may be used inside the step.
#pragma once

#include <math.h>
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
