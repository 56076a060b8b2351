// All of a frame but its animals: the settings, the obstacles, the features and the grass. A
// client on a budget is brought to them a little at a time.
#pragma once

#include "proto/scene.h"

// Holds a reference to each part, so a part that has not changed is known by its address.
// {0} is what a client has before a key frame.
typedef struct {
    Blob *settings;  // The whole section.
    Blob *obstacles; // An array of Obstacle.
    Blob *grass;     // As in a Scene.
    Features features;
} Scenery;

// The scene's, sharing each part that is the same in `last`.
Scenery scenery_of(const Scene *scene, const Scenery *last);
Scenery scenery_share(const Scenery *scenery);
void scenery_free(Scenery *scenery);

static inline bool scenery_same(const Scenery *a, const Scenery *b) {
    return a->settings == b->settings && a->obstacles == b->obstacles && a->grass == b->grass &&
           memcmp(&a->features, &b->features, sizeof a->features) == 0;
}

// Where the sending of what keeps changing goes on, so that all of it gets a turn. Starts as {0}.
typedef struct {
    size_t grass, features;
} SceneryTurn;

// Appends sections that bring a client from what it `has` towards the goal, and updates that. Apart
// from the settings, it adds about `allowance` bytes at most.
void scenery_approach(Scenery *has, const Scenery *goal, size_t allowance, SceneryTurn *turn,
                      Buffer *out);

// Each appends a whole section. The second appends nothing, and returns false, if there is no
// change.
bool scenery_write_obstacles(const Obstacles *old, const Obstacles *now, Buffer *out);
void scenery_write_grass(Bytes old, Bytes now, Buffer *out); // See grass_section_write().
