// Counts a stream's animals, and learns what each region costs to send.
#pragma once

#include "room/view.h"

// Starts as {0}.
typedef struct {
    int ticks; // Between the frames that were measured.
    struct {
        float bytes; // For each animal in a frame.
        int animals; // When that was last measured, or 0.
    } regions[MAX_REGIONS];
} RegionCosts;

void census_count(Census *census, const Scene *scene, int world_size);

// Sets the costs, for frames that are so many ticks apart: 0 while paused.
void census_cost(Census *census, RegionCosts *costs, int ticks, float frames_per_second);

// Learns from a list of regions' bodies, as frame_encode_regions() gives it.
void costs_learn(RegionCosts *costs, const Census *census, Bytes bodies);
