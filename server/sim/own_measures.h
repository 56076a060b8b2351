// What is measured of each member's own animals, species by species: see docs/measures.md.
#pragma once

#include "sim/world.h"

enum { MAX_HOLDINGS = 512 }; // Beyond so many pairs of owner and species, the latest are left out.

typedef struct {
    int64_t owner;
    Species species;
    uint32_t values[OWN_MEASURES];
} Holding;

typedef struct {
    int count;
    Holding items[MAX_HOLDINGS];
} Holdings;

void own_measures_take(const World *world, Holdings *out);

// Zeros if the member has nothing of that species.
const uint32_t *own_measures_find(const Holdings *holdings, int64_t owner, Species species);
