// The state of a world as one line of JSON: see docs/http.md.
#pragma once

#include "common/bytes.h"
#include "proto/scene.h"

// Where in a room's history a state is.
typedef struct {
    int64_t tick, head, branch;
    bool paused;
} StatePlace;

typedef struct {
    uint32_t id, herd;
    Species species;
    float x, y, z, vx, vy;
    int64_t owner; // Or 0.
} StateAnimal;

// Borrows everything.
typedef struct {
    StatePlace place;
    int size;
    const uint64_t *hash; // NULL if the state is not exact.
    const Settings *settings;
    const Obstacles *obstacles;
    const int *biome_counts;
    int animal_count;
    StateAnimal (*animal)(const void *animals, int index);
    const void *animals;
} State;

// Each appends the line, with its newline.
void state_write(const State *state, Buffer *out);
void state_write_scene(StatePlace place, int size, Scene *scene, const int *biome_counts,
                       Buffer *out); // Sorts the scene.
