// How far each of some animals is from the nearest other.
#pragma once

#include "sim/grid.h"

// The mean of those distances, for two spots or more. It shuffles the spots.
double spacing_mean(Space space, Spot *spots, int count);
