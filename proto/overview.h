// What a viewer is told of the animals that it is not sent: the census and herds sections of
// docs/frames.md.
#pragma once

#include "proto/scene.h"

enum {
    HERD_LEVELS = 13, // At level n, one animal in 2^n is sampled.
    SAMPLE_BYTES = 7, // About.
};

// Owns its samples. Starts as {0}.
typedef struct {
    RegionSet exact;             // The regions whose animals are all in the scene.
    int population[MAX_SPECIES]; // Of the whole world.

    AnimalState *samples; // Of the other regions in view. They have no herd and no altitude.
    int count, capacity;
    int weights[MAX_SPECIES]; // How many animals a sample stands for.
    int64_t tick;             // At which the samples were taken.
} Overview;

// Each appends a section's body.
void overview_write_census(RegionSet exact, const int population[MAX_SPECIES], Buffer *out);
void overview_write_herds(const Scene *scene, int world_size, int64_t tick,
                          const int population[MAX_SPECIES], RegionSet regions, int level,
                          Buffer *out);

// Appends the body of a herds section that has only these regions of another.
void overview_select_herds(Bytes body, RegionSet regions, Buffer *out);

// Both are safe on any bytes.
bool overview_read_census(Overview *overview, Reader *body);
bool overview_read_herds(Overview *overview, int world_size, Reader *body);

void overview_drop_exact(Overview *overview, int world_size); // The samples in those regions.
