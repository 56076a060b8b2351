// The state of a world as one line of JSON: see docs/http.md.
#pragma once

#include <jansson.h>

#include "common/bytes.h"
#include "proto/scene.h"

// Where in a room's history a state is, and what the room calls its species.
typedef struct {
    int64_t tick, head, branch;
    bool paused;
    const json_t *labels; // Borrowed: see proto/labels.h.
} StatePlace;

// Borrows everything.
typedef struct {
    StatePlace place;
    int size;
    const uint64_t *hash; // NULL if the state is not exact.
    const Settings *settings;
    const Obstacles *obstacles;
    const Features *features;
    const int *biome_counts;
    const Animals *animals;
} State;

// Each appends the line, with its newline.
void state_write(const State *state, Buffer *out);
void state_write_scene(StatePlace place, int size, Scene *scene, const int *biome_counts,
                       Buffer *out); // Sorts the scene.
