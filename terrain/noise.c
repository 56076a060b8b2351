#include "terrain/noise.h"

enum { OFFSET = 1024 }; // Further than any point is from 0.

static int round_down(float value) {
    return (int)((double)value + OFFSET) - OFFSET;
}

static uint64_t corner_hash(uint32_t seed, int x, int y) {
    return maths_scramble((uint64_t)seed << 32 | (uint32_t)y << 16 | (uint16_t)x);
}

// The height at (dx, dy) of a randomly tilted plane through a corner of the lattice.
static float tilt(uint32_t seed, int x, int y, float dx, float dy) {
    uint64_t hash = corner_hash(seed, x, y);
    return ((float)(int16_t)hash * dx + (float)(int16_t)(hash >> 16) * dy) / (1 << 15);
}

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Perlin's gradient noise.
static float bumps(uint32_t seed, Point at) {
    int x = round_down(at.x), y = round_down(at.y);
    float dx = at.x - (float)x, dy = at.y - (float)y, across = fade(dx);
    float top = tilt(seed, x, y, dx, dy), bottom = tilt(seed, x, y + 1, dx, dy - 1);
    top += across * (tilt(seed, x + 1, y, dx - 1, dy) - top);
    bottom += across * (tilt(seed, x + 1, y + 1, dx - 1, dy - 1) - bottom);
    return 2 * (top + fade(dy) * (bottom - top));
}

// Scales, and also turns and shifts, so that no lattice lines up with another or with the map.
static Point next_lattice(Point at, float scale) {
    return (Point){scale * (0.8F * at.x + 0.6F * at.y) + 0.37F,
                   scale * (0.8F * at.y - 0.6F * at.x) + 0.71F};
}

float noise_rolling(uint32_t seed, Point at, float frequency, int octaves) {
    float sum = 0, height = 1;
    for (int octave = 0; octave < octaves; octave++) {
        at = next_lattice(at, octave ? 2 : frequency);
        sum += height * bumps(seed * 16 + (uint32_t)octave, at);
        height *= 0.4F;
    }
    return sum;
}

Point noise_warp(uint32_t seed, Point at, float frequency, float distance) {
    return (Point){at.x + distance * noise_rolling(seed + 1000, at, frequency, 2),
                   at.y + distance * noise_rolling(seed + 2000, at, frequency, 2)};
}

// Much like a cosine.
static float ripple(float turns) {
    float t = 2 * fabsf(turns - (float)round_down(turns) - 0.5F);
    return 2 * t * t * (3 - 2 * t) - 1;
}

// Each corner of the lattice has a ripple of its own, which fades out towards the next corners.
float noise_stripes(uint32_t seed, Point at, float frequency, Point direction) {
    at = (Point){at.x * frequency, at.y * frequency};
    int left = round_down(at.x), top = round_down(at.y);
    float sum = 0;
    for (int y = top; y <= top + 1; y++) {
        for (int x = left; x <= left + 1; x++) {
            float dx = at.x - (float)x, dy = at.y - (float)y;
            float phase = (float)(uint16_t)corner_hash(seed, x, y) / (1 << 16);
            sum += fade(1 - fabsf(dx)) * fade(1 - fabsf(dy)) *
                   ripple(dx * direction.y - dy * direction.x + phase);
        }
    }
    return sum;
}
