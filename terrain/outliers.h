// Finds the numbers in a heightmap that are not ground: wild pixels, and marks for missing data
// that the file does not declare. Ground takes every height between its lowest and its highest,
// more or less, so they show as values that a wide gap parts from the rest.
#pragma once

#include "terrain/height_grid.h"

// The range of the real ground, which holds everything if that is in doubt. `zero` is the value of
// a height of 0. That is what reprojection leaves in the corners, so a narrow gap gives it away.
HeightGridRange outliers_find_ground(const HeightGrid *grid, float zero);
