// A scene that changes at random in every way that frames must carry, for tests and test vectors.
#pragma once

#include "proto/scene.h"

typedef struct {
    Random random;
    int size, crowd; // The world's side, and about how many animals it keeps.
    uint32_t last_id;
    Scene scene;
} Wander;

Wander wander_new(uint64_t seed, int size, int crowd);

// Changes the scene, and returns the ticks that passed.
int wander_on(Wander *wander);

// One that is not built in, and an animal of any species.
void wander_add_species(Wander *wander);

// Changes each list of features, and who is carrying food.
void wander_change_features(Wander *wander);
