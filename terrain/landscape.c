// Each landscape is a formula for the height, in any unit, at a point of the unit square.
#include "terrain/landscape.h"

#include "common/memory.h"
#include "terrain/field.h"
#include "terrain/noise.h"

// The formulas hold nothing finer than this grid shows, so larger worlds are enlarged from it.
enum { SAMPLES = 320 };

// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
static float ease(float from, float to, float value) {
    float t = CLAMP((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

// The size of a value, with the crease at 0 rounded off over about `width`.
static float soft_abs(float value, float width) {
    return sqrtf(squared(value) + squared(width));
}

static float soft_max(float a, float b, float width) {
    return (a + b + soft_abs(a - b, width)) / 2;
}

static float distance(Point at, float x, float y) {
    return sqrtf(squared(at.x - x) + squared(at.y - y));
}

// 1 at the centre, falling smoothly to 0 at the radius.
static float mound(Point at, float x, float y, float radius) {
    return ease(radius, 0, distance(at, x, y));
}

static float wave(float turns) {
    return maths_direction(turns).y;
}

// Crests that run outwards from a centre, like the spurs of a mountain.
static float spurs(uint32_t seed, Point at, float x, float y, float frequency) {
    float away = distance(at, x, y), scale = (0.8F + away) / (away + 0.02F);
    return noise_ridged(seed, (Point){(at.x - x) * scale, (at.y - y) * scale}, frequency, 2);
}

// About how far a point is to one side of a river that winds from left to right.
static float beside_river(Point at, float swing, float bends, float phase) {
    Point bend = maths_direction(bends * at.x + phase);
    float aside = at.y - swing * bend.y, slant = swing * bends * 2 * (float)M_PI * bend.x;
    return aside / sqrtf(1 + squared(slant) / (1 + squared(aside / swing)));
}

static float hills(Point at) {
    Point p = noise_warp(1, at, 2.5F, 0.05F);
    return 0.9F * mound(p, 0.27F, 0.3F, 0.4F) + 0.7F * mound(p, 0.78F, 0.72F, 0.36F) +
           0.5F * mound(p, 0.8F, 0.16F, 0.28F) + 0.42F * mound(p, 0.2F, 0.86F, 0.27F) +
           0.13F * noise_rolling(2, p, 3.5F, 3);
}

static float valley(Point at) {
    Point p = noise_warp(3, at, 3, 0.015F);
    float across = p.y - 0.36F - 0.28F * p.x;
    float river = soft_abs(beside_river((Point){p.x, across}, 0.07F, 1.9F, 0.1F), 0.004F);
    float side = soft_abs(across - 0.03F * wave(1.9F * p.x + 0.1F), 0.02F);
    float upland = 0.45F + 0.33F * noise_ridged(4, (Point){p.x, 0.6F * p.y}, 3.6F, 3);
    return 0.36F * (1 - at.x) + 0.1F * ease(0.008F, 0.06F, river) +
           ease(0.02F, 0.09F, river) * ease(0, 0.48F, side) * upland;
}

// A bowl with a raised rim, at distances from its centre that are measured in radii.
static float impact(float away, float depth) {
    float bowl = depth * (ease(0.3F, 1.25F, away) / 0.83F - 1);
    float apron = 0.55F * depth * (1 / (1 + 2.2F * (MAX(away, 0.8F) - 1)) - 1);
    return 0.55F * depth - soft_max(-bowl, -apron, 0.08F * depth);
}

static float crater(Point at) {
    Point p = noise_warp(5, at, 5, 0.014F);
    float away = distance(p, 0.48F, 0.5F) / 0.31F;
    float rays = spurs(6, p, 0.48F, 0.5F, 2.6F) * ease(0.4F, 1.1F, away) * ease(2.4F, 1, away);
    return impact(away, 1) + 0.16F * rays + 0.27F * mound(p, 0.48F, 0.5F, 0.11F) -
           0.25F * mound(p, 0.86F, 0.15F, 0.09F) - 0.2F * mound(p, 0.12F, 0.87F, 0.075F) -
           0.3F * mound(p, 0.72F, 0.72F, 0.17F) + 0.06F * noise_rolling(7, p, 3, 3);
}

// The sea is level and fills the lowest band, so that one click floods it.
static float island(Point at) {
    Point p = noise_warp(8, at, 3.2F, 0.075F);
    float land = 0.8F * mound(p, 0.45F, 0.47F, 0.46F) + 0.33F * mound(p, 0.68F, 0.34F, 0.24F) +
                 0.25F * mound(p, 0.3F, 0.68F, 0.22F) + 0.3F * mound(p, 0.83F, 0.82F, 0.13F) +
                 0.22F * mound(p, 0.15F, 0.16F, 0.09F);
    float height = land * (0.72F + 0.36F * noise_ridged(9, at, 4, 3));
    return height * ease(0, 0.09F, height);
}

static float canyon(Point at) {
    Point p = noise_warp(10, at, 4, 0.02F);
    Point along = {p.y, p.x - 0.58F + 0.16F * p.y};
    float river = soft_abs(beside_river(along, 0.1F, 1.45F, 0.55F), 0.004F);
    float gullies = noise_ridged(11, (Point){0.55F * p.x, p.y}, 5.5F, 2);
    float wall = river * (1.2F - 0.5F * gullies);
    return 0.25F * (1 - at.y) + 0.3F * ease(0.012F, 0.085F, wall) + 0.3F * ease(0.1F, 0.2F, wall) +
           0.22F * river + 0.08F * ease(0.1F, 0.3F, river) * noise_rolling(12, at, 4, 3);
}

static float ridge(Point at) {
    Point p = noise_warp(13, at, 2.4F, 0.05F);
    Point along = {0.8F * p.x - 0.6F * p.y - 0.1F, 0.6F * p.x + 0.8F * p.y - 0.7F};
    float side = soft_abs(along.y, 0.02F);
    float crest = 1 - 0.5F * ease(0.24F, 0, fabsf(along.x - 0.03F));
    float ribs = noise_ridged(14, (Point){along.x, 0.45F * along.y}, 5, 3);
    return squared(1 - side / 0.8F) * (0.35F + crest * ease(0.55F, -0.2F, side)) *
               (0.75F + 0.25F * ribs) +
           0.03F * noise_rolling(15, p, 4, 2);
}

static float volcano(Point at) {
    Point p = noise_warp(16, at, 4, 0.018F);
    float away = distance(p, 0.54F, 0.45F);
    float cone = 1 / (1 + 2.6F * away + 5 * squared(away));
    float vent = 0.56F + 22 * squared(away);
    return -soft_max(-cone, -vent, 0.03F) + 0.1F * mound(p, 0.2F, 0.78F, 0.13F) +
           0.07F * ease(0.04F, 0.2F, away) * ease(0.8F, 0.2F, away) *
               spurs(17, p, 0.54F, 0.45F, 2.2F) +
           0.015F * noise_rolling(18, p, 4, 3);
}

static float lakes(Point at) {
    Point p = noise_warp(19, at, 3.5F, 0.06F);
    float basins = mound(p, 0.3F, 0.32F, 0.4F) + 0.95F * mound(p, 0.72F, 0.7F, 0.38F) +
                   0.8F * mound(p, 0.82F, 0.2F, 0.25F) + 0.75F * mound(p, 0.2F, 0.84F, 0.24F);
    float land = 0.62F - basins + 0.12F * noise_rolling(20, p, 4, 3);
    return land * ease(0, 0.1F, land) * (0.75F + 0.4F * noise_ridged(21, at, 3, 3));
}

static float dunes(Point at) {
    Point p = noise_warp(22, at, 2.2F, 0.085F);
    float turns = 3.6F * p.x + 1.5F * p.y;
    float crest = 1 - soft_abs(wave((turns + 0.09F * wave(turns + 0.25F)) / 2), 0.14F);
    return crest * (0.42F + 0.2F * noise_rolling(23, at, 3, 1)) + 0.4F * at.x - 0.35F * at.y +
           0.16F * noise_rolling(24, at, 1.6F, 2);
}

static float mesas(Point at) {
    Point p = noise_warp(25, at, 5, 0.035F);
    float rock = mound(p, 0.28F, 0.3F, 0.42F) + 0.62F * mound(p, 0.76F, 0.74F, 0.36F) +
                 0.5F * mound(p, 0.82F, 0.2F, 0.2F) + 0.42F * mound(p, 0.24F, 0.84F, 0.17F) +
                 0.07F * noise_rolling(26, p, 6, 2);
    return 0.42F * ease(0.02F, 0.42F, rock) + 0.3F * ease(0.55F, 0.9F, rock) + 0.1F * rock +
           0.05F * noise_rolling(27, at, 2.5F, 3);
}

static float mountains(Point at) {
    Point p = noise_warp(28, at, 3, 0.04F);
    float massif = mound(p, 0.25F, 0.25F, 0.55F) + 0.85F * mound(p, 0.85F, 0.7F, 0.5F);
    return (0.3F + 0.5F * massif) * noise_ridged(29, p, 2.6F, 4) + 0.55F * massif;
}

typedef struct {
    Word word;
    float (*height)(Point at);
} Landscape;

static const Landscape landscapes[] = {
    {{"flat", "Flat", "Level ground, where only the animals' own rules are at work."}, NULL},
    {{"hills", "Rolling Hills", "Gentle hills, with winding ways between them."}, hills},
    {{"valley", "River Valley", "A riverbed winds downhill from west to east."}, valley},
    {{"crater", "Crater", "A wide bowl with a central peak, and one gap in its rim."}, crater},
    {{"island", "Island", "Fill the lowest band with water to make the sea."}, island},
    {{"canyon", "Canyon", "A stepped gorge cuts a plateau in two."}, canyon},
    {{"ridge", "Ridge", "A mountain wall, with one pass through it."}, ridge},
    {{"volcano", "Volcano", "One great cone, with a hollow at the top."}, volcano},
    {{"lakes", "Lakeland", "Level basins among hills, ready to be filled."}, lakes},
    {{"dunes", "Dunes", "Long crests, blown into waves by the wind."}, dunes},
    {{"mesas", "Mesas", "Flat-topped hills stand on an open plain."}, mesas},
    {{"mountains", "Mountains", "Sharp crests and deep hollows: hard going."}, mountains},
};

const Vocabulary landscape_words = VOCABULARY("Landscape", landscapes);

Heightmap landscape_generate(int landscape, int size) {
    if (!landscapes[landscape].height)
        return (Heightmap){size, NEW(uint16_t, size * size)};
    Field field = field_new(SAMPLES);
    for (int y = 0; y < SAMPLES; y++)
        for (int x = 0; x < SAMPLES; x++)
            field.values[y * SAMPLES + x] = landscapes[landscape].height(
                (Point){(float)x / (SAMPLES - 1), (float)y / (SAMPLES - 1)});
    field_resize(&field, size);
    Heightmap map = field_to_heightmap(&field);
    field_free(&field);
    return map;
}
