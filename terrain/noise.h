// Smooth random bumps, the raw material of landscapes. They are the same on every machine.
#pragma once

#include "common/maths.h"

// From about -1 to 1, with `frequency` bumps to a unit of distance. Each octave after the first
// adds bumps half as wide, and less than half as tall.
float noise_rolling(uint32_t seed, Point at, float frequency, int octaves);

// From 0 to about 1, in branching crests.
float noise_ridged(uint32_t seed, Point at, float frequency, int octaves);

// Moves a point by up to about `distance`, which makes regular shapes look natural.
Point noise_warp(uint32_t seed, Point at, float frequency, float distance);
