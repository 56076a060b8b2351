// The model written the plain way: every animal looks at every other, in double precision, with
// real angles. It leaves out what is random, and what happens on touching an edge, an obstacle, a
// fence, a nest or food.
#pragma once

#include "sim/step.h"

typedef struct {
    double x, y, z;
} Real3;

typedef struct {
    Real3 asked[RULE_COUNT];
    Real3 position, velocity; // After the tick. The position may be beyond an edge.
    int flockmates;
    int stranger, prey; // Indexes, or -1.
} Forecast;

Forecast reference_forecast(const World *world, int index);

// Gives each animal a number that it will share with the rest of its herd after the tick, as long
// as nobody dies and no herd splits.
void reference_herds(const World *world, const Forecast *forecasts, int *herds);
