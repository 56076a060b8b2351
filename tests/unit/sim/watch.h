// Watches a world for signs that it has seized up.
#pragma once

#include "sim/world.h"

// Shares of all the sightings of walkers, which are made once a second.
typedef struct {
    double overlapping;          // Nearer to another than a quarter of the sum of their sizes.
    double stuck[FIRST_SPECIES]; // Under 15 px from where it was 30 s before.
    double most_stuck;           // Of any species.
    double at_the_edge;          // Within 10 px of it.
    double in_water[FIRST_SPECIES];
    int fewest[FIRST_SPECIES], most[FIRST_SPECIES]; // Populations.
} Findings;

// Runs the world on for `settling` seconds unwatched, of which there must be at least 30, and then
// until `seconds` have passed in all.
Findings watch_world(World *world, int settling, int seconds);
