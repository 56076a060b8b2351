// Smooth random bumps, the raw material of landscapes. They are the same on every machine.
#pragma once

#include "common/maths.h"

// From about -1 to 1, with `frequency` bumps to a unit of distance. Each octave after the first
// adds bumps half as wide, and less than half as tall.
float noise_rolling(uint32_t seed, Point at, float frequency, int octaves);

// Moves a point by up to about `distance`, which makes regular shapes look natural.
Point noise_warp(uint32_t seed, Point at, float frequency, float distance);

// From -1 to 1, in short stripes that follow a direction. The shorter that vector is
// than 1, the wider they are.
float noise_stripes(uint32_t seed, Point at, float frequency, Point direction);
