#include "terrain/noise.h"

// The height at (dx, dy) of a randomly tilted plane through a corner of the lattice.
static float tilt(uint32_t seed, int x, int y, float dx, float dy) {
    uint64_t hash = maths_scramble((uint64_t)seed << 32 | (uint32_t)y << 16 | (uint16_t)x);
    return ((float)(int16_t)hash * dx + (float)(int16_t)(hash >> 16) * dy) / (1 << 15);
}

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

// Perlin's gradient noise.
static float bumps(uint32_t seed, Point at) {
    enum { OFFSET = 1024 }; // Makes a cast round down.
    int x = (int)((double)at.x + OFFSET) - OFFSET, y = (int)((double)at.y + OFFSET) - OFFSET;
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

float noise_ridged(uint32_t seed, Point at, float frequency, int octaves) {
    float sum = 0, height = 0.7F;
    for (int octave = 0; octave < octaves; octave++) {
        at = next_lattice(at, octave ? 2 : frequency);
        float bump = bumps(seed * 16 + (uint32_t)octave, at);
        float crest = squared(1.06F - sqrtf(squared(bump) + 0.004F));
        sum += height * crest;
        height *= 0.15F + 0.3F * crest; // Crests are rugged, and hollows smooth.
    }
    return sum;
}

Point noise_warp(uint32_t seed, Point at, float frequency, float distance) {
    return (Point){at.x + distance * noise_rolling(seed + 1000, at, frequency, 2),
                   at.y + distance * noise_rolling(seed + 2000, at, frequency, 2)};
}
