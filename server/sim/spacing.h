// How far each of some animals is from the nearest other.
#pragma once

#include "sim/grid.h"

// The mean of those distances, for two entries or more. It shuffles the entries.
double spacing_mean(Space space, GridEntry *entries, int count);
