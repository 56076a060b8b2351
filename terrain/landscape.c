// Each landscape is a formula for the height, in any unit, at a point of the unit square.
#include "terrain/landscape.h"

#include "common/memory.h"
#include "terrain/height_grid.h"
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

// About how far a point is to one side of a river that winds from left to right.
static float beside_river(Point at, float swing, float bends, float phase) {
    Point bend = maths_direction(bends * at.x + phase);
    float aside = at.y - swing * bend.y, slant = swing * bends * 2 * (float)M_PI * bend.x;
    return aside / sqrtf(1 + squared(slant) / (1 + squared(aside / swing)));
}

static float hills(Point at) {
    Point p = noise_warp(1, at, 2.5F, 0.05F);
    return 0.72F * mound(p, 0.27F, 0.3F, 0.44F) + 0.6F * mound(p, 0.77F, 0.72F, 0.4F) +
           0.46F * mound(p, 0.82F, 0.16F, 0.3F) + 0.36F * mound(p, 0.2F, 0.86F, 0.29F) +
           0.08F * noise_rolling(2, at, 3.5F, 2) + 0.2F * (at.x - at.y);
}

static float valley(Point at) {
    Point p = noise_warp(3, at, 3, 0.012F);
    float across = p.y - 0.36F - 0.28F * p.x;
    float river = soft_abs(beside_river((Point){p.x, across}, 0.075F, 1.9F, 0.1F), 0.004F);
    float side = soft_abs(across - 0.045F * wave(1.9F * p.x + 0.1F), 0.02F);
    float upland = 0.8F + 0.2F * noise_rolling(4, at, 3.2F, 2);
    return 0.3F * (1 - at.x) + 0.11F * ease(0.01F, 0.055F, river) +
           ease(0.02F, 0.09F, river) * ease(0, 0.5F, side) * upland;
}

// A bowl with a raised rim, by the distance from its centre in radii. The plain around it is at 0.
static float impact(float away) {
    float bowl = 1.25F * ease(0.25F, 1.3F, away) - 0.45F + MAX(away - 1.3F, 0);
    float apron = 0.55F / squared(MAX(away, 0.7F));
    return -soft_max(-bowl, -apron, 0.08F);
}

static float crater(Point at) {
    Point p = noise_warp(5, at, 5, 0.014F);
    float away = distance(p, 0.48F, 0.5F) / 0.32F;
    float gap = mound(p, 0.72F, 0.72F, 0.17F);
    return impact(away) * (1 - 0.9F * gap) + 0.27F * mound(p, 0.48F, 0.5F, 0.11F) +
           0.25F * impact(distance(p, 0.86F, 0.14F) / 0.075F) +
           0.18F * impact(distance(p, 0.12F, 0.87F) / 0.055F) + 0.05F * noise_rolling(7, p, 3, 2);
}

// The sea is level and fills the lowest band, so that one click floods it.
static float island(Point at) {
    Point p = noise_warp(8, at, 3.2F, 0.075F);
    float land = 0.62F * mound(p, 0.43F, 0.47F, 0.44F) + 0.36F * mound(p, 0.7F, 0.3F, 0.24F) +
                 0.24F * mound(p, 0.27F, 0.72F, 0.22F) + 0.27F * mound(p, 0.83F, 0.82F, 0.13F) +
                 0.2F * mound(p, 0.15F, 0.16F, 0.09F) - 0.2F * mound(p, 0.55F, 0.72F, 0.17F);
    float height = land * (1 + 0.12F * noise_rolling(9, at, 5, 2)) +
                   0.22F * squared(mound(at, 0.43F, 0.46F, 0.26F));
    return height * ease(0, 0.08F, height);
}

static float canyon(Point at) {
    Point p = noise_warp(10, at, 4, 0.02F);
    Point along = {p.y, p.x - 0.58F + 0.16F * p.y};
    float river = soft_abs(beside_river(along, 0.1F, 1.45F, 0.55F), 0.004F);
    float wall = river * (0.9F + 0.26F * noise_rolling(11, at, 6.5F, 2));
    return 0.25F * (1 - at.y) + 0.27F * ease(0.012F, 0.1F, wall) +
           0.27F * ease(0.12F, 0.23F, wall) + 0.4F * river +
           0.08F * ease(0.1F, 0.3F, river) * noise_rolling(12, at, 4, 2);
}

static float ridge(Point at) {
    Point p = noise_warp(13, at, 2.4F, 0.06F);
    Point along = {0.8F * p.x - 0.6F * p.y - 0.1F, 0.6F * p.x + 0.8F * p.y - 0.7F};
    float side = soft_abs(along.y, 0.02F);
    float crest = 1 - 0.62F * ease(0.26F, 0, fabsf(along.x - 0.03F));
    return 0.4F * (1 - side / 0.7F) + crest * ease(0.5F, -0.25F, side) +
           0.07F * noise_rolling(15, p, 4, 2);
}

static float volcano(Point at) {
    Point p = noise_warp(16, at, 4, 0.018F);
    float away = distance(p, 0.54F, 0.45F);
    float cone = 1 / (1 + 2.6F * away + 5 * squared(away));
    float vent = 0.58F + 18 * squared(away);
    return -soft_max(-cone, -vent, 0.03F) + 0.13F * mound(p, 0.17F, 0.82F, 0.15F) +
           0.018F * noise_rolling(18, p, 4, 2);
}

static float lakes(Point at) {
    Point p = noise_warp(19, at, 3.5F, 0.08F);
    float basins = 0.62F * mound(p, 0.3F, 0.36F, 0.36F) + 0.55F * mound(p, 0.66F, 0.7F, 0.34F) +
                   0.5F * mound(p, 0.2F, 0.84F, 0.2F) + 0.3F * mound(p, 0.9F, 0.85F, 0.2F);
    float land = 0.36F - basins + 0.6F * mound(at, 0.86F, 0.12F, 0.5F) +
                 0.1F * noise_rolling(20, at, 4.5F, 2);
    return land * ease(0, 0.1F, land);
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
    return 0.29F * ease(0, 0.45F, rock) + 0.37F * ease(0.6F, 0.97F, rock) + 0.1F * rock +
           0.05F * noise_rolling(27, at, 2.5F, 3);
}

static float mountains(Point at) {
    Point p = noise_warp(28, at, 2.5F, 0.05F);
    float west = 1 - soft_abs(distance(p, 0.26F, 0.28F), 0.02F) / 0.5F;
    float east = 0.88F - soft_abs(distance(p, 0.8F, 0.52F), 0.02F) / 0.5F;
    float south = 0.66F - soft_abs(distance(p, 0.32F, 0.82F), 0.02F) / 0.5F;
    return soft_max(soft_max(west, east, 0.08F), south, 0.08F) + 0.1F * noise_rolling(29, p, 3, 1);
}

static Point sample_point(int x, int y) {
    return (Point){(float)x / (SAMPLES - 1), (float)y / (SAMPLES - 1)};
}

// Rise over run, across a wide span, so that its direction turns slowly even at a crest.
static Point broad_slope(const HeightGrid *grid, int x, int y) {
    enum { REACH = 10 };
    int left = MAX(x - REACH, 0), right = MIN(x + REACH, SAMPLES - 1);
    int top = MAX(y - REACH, 0), bottom = MIN(y + REACH, SAMPLES - 1);
    const float *row = grid->values + y * SAMPLES, *column = grid->values + x;
    return (Point){SAMPLES * (row[right] - row[left]) / (float)(right - left),
                   SAMPLES * (column[bottom * SAMPLES] - column[top * SAMPLES]) /
                       (float)(bottom - top)};
}

// Cuts gullies that run downhill. They fade out on low ground, to spare seas and riverbeds.
static void erode(HeightGrid *grid, float frequency, float depth, float spared) {
    HeightGridRange range = height_grid_range(grid);
    float span = range.high - range.low;
    HeightGrid eroded = height_grid_new(SAMPLES, SAMPLES);
    for (int y = 0; y < SAMPLES; y++) {
        for (int x = 0; x < SAMPLES; x++) {
            float height = grid->values[y * SAMPLES + x];
            Point slope = broad_slope(grid, x, y);
            float steepness = soft_abs(slope.x, slope.y), gentle = soft_abs(steepness, span / 2);
            float stripe = noise_stripes(30, sample_point(x, y), frequency,
                                         (Point){slope.x / gentle, slope.y / gentle});
            float cut =
                depth * steepness / frequency * ease(spared, 0.5F, (height - range.low) / span);
            eroded.values[y * SAMPLES + x] = height + stripe * cut;
        }
    }
    height_grid_free(grid);
    *grid = eroded;
}

typedef struct {
    Word word;
    float (*height)(Point at);
    float erosion; // How deep its gullies are.
    float spared;  // Ground below this share of its height has none.
} Landscape;

static const Landscape landscapes[] = {
    {{"flat", "Flat", "Level ground, where only the animals' own rules are at work."}, NULL},
    {{"hills", "Rolling Hills", "Gentle hills, with winding ways between them."}, hills, 0.04F},
    {{"valley", "River Valley", "A riverbed winds downhill from west to east."},
     valley,
     0.11F,
     0.25F},
    {{"crater", "Crater", "A wide bowl with a central peak, and one gap in its rim."},
     crater,
     0.06F},
    {{"island", "Island", "Fill the lowest band with water to make the sea."}, island, 0.12F},
    {{"canyon", "Canyon", "A stepped gorge cuts a plateau in two."}, canyon, 0.05F, 0.22F},
    {{"ridge", "Ridge", "A mountain wall, with one pass through it."}, ridge, 0.17F},
    {{"volcano", "Volcano", "One great cone, with a hollow at the top."}, volcano, 0.13F},
    {{"lakes", "Lakeland", "Level basins among hills, ready to be filled."}, lakes, 0.07F},
    {{"dunes", "Dunes", "Long crests, blown into waves by the wind."}, dunes},
    {{"mesas", "Mesas", "Flat-topped hills stand on an open plain."}, mesas, 0.05F},
    {{"mountains", "Mountains", "Sharp crests and deep hollows: hard going."}, mountains, 0.17F},
};

const Vocabulary landscape_words = VOCABULARY("Landscape", landscapes);

Heightmap landscape_generate(int landscape, int size) {
    const Landscape *recipe = &landscapes[landscape];
    if (!recipe->height)
        return (Heightmap){size, NEW(uint16_t, size *size)};
    HeightGrid grid = height_grid_new(SAMPLES, SAMPLES);
    for (int y = 0; y < SAMPLES; y++)
        for (int x = 0; x < SAMPLES; x++)
            grid.values[y * SAMPLES + x] = recipe->height(sample_point(x, y));
    erode(&grid, 5.5F, recipe->erosion, recipe->spared);
    erode(&grid, 12, 0.45F * recipe->erosion, recipe->spared); // Branches of the first.
    height_grid_resize(&grid, size, size);
    Heightmap map = heightmap_from_grid(&grid);
    height_grid_free(&grid);
    return map;
}
