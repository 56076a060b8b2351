// What can be seen of a world at one moment, the ground aside: all that a frame carries.
#pragma once

#include "common/animals.h"
#include "common/bytes.h"
#include "common/features.h"
#include "common/grass.h"
#include "common/obstacles.h"
#include "common/settings.h"

enum {
    AXES = 3,         // x, y and altitude.
    SUBPIXELS = 8,    // Positions are in eighths of a pixel.
    REGION_SHIFT = 9, // Animals travel in regions of 512 by 512 pixels.
    MAX_REGIONS = 64,
};

typedef struct {
    uint32_t id, herd;
    uint16_t at[AXES + 1]; // The last is 0, and lets them be read as one vector.
    union {
        uint8_t attributes[ATTRIBUTE_COUNT]; // The fields that are SENT, in their order.
        struct {
            uint8_t species, carrying, health;
            int8_t genes[GENE_COUNT]; // Deviations, in GENE_STEPS.
        };
    };
    float velocity[AXES]; // Pixels a second. After a frame, only as exact as the positions.
} AnimalState;

// A bit for each region, which are numbered in rows from the top left.
typedef uint64_t RegionSet;

static inline int regions_per_side(int world_size) {
    return divide_up(world_size, 1 << REGION_SHIFT);
}

static inline RegionSet regions_all(int world_size) {
    int side = regions_per_side(world_size);
    return UINT64_MAX >> (MAX_REGIONS - side * side);
}

static inline RegionSet region_bit(int region) {
    return (RegionSet)1 << region;
}

static inline bool regions_have(RegionSet regions, int region) {
    return regions & region_bit(region);
}

static inline int regions_first(RegionSet regions) { // Of a set that is not empty.
    return __builtin_ctzll(regions);
}

// `side` is from regions_per_side().
static inline int region_of(const AnimalState *animal, int side) {
    return (animal->at[1] / SUBPIXELS >> REGION_SHIFT) * side +
           (animal->at[0] / SUBPIXELS >> REGION_SHIFT);
}

// Owns its animals, obstacles, features and grass. Starts as {0}.
typedef struct {
    AnimalState *animals; // Ids rise within each region. scene_sort() makes them rise throughout.
    int count, capacity;
    Obstacles obstacles;
    Features features;
    Settings settings;
    Buffer grass; // Each cell's level: see common/grass.h. Empty while foraging is off.
} Scene;

void scene_free(Scene *scene);
void scene_resize(Scene *scene, int count); // Animals that this adds are for the caller to fill.
void scene_sort(Scene *scene);

// Replaces the scene's animals with what can be seen of these, in a world of this size. Its
// settings say which genes those have.
void scene_take_animals(Scene *scene, const Animals *animals, int world_size);

// Sets the fields of one animal that a frame carries.
void scene_impose_animal(Animals *animals, int index, const AnimalState *seen);

// Whether two sorted scenes show the same, velocities aside.
bool scene_same(const Scene *a, const Scene *b);

// The nearest position on the grid that is inside a world of this size.
static inline uint16_t scene_quantise(float pixels, int world_size) {
    int nearest = (int)(pixels * SUBPIXELS + 0.5F),
        inside = MIN(nearest, world_size * SUBPIXELS - 1);
    return (uint16_t)MAX(inside, 0);
}

static inline float scene_pixels(int position) {
    return (float)position / SUBPIXELS;
}
