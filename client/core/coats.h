// The coats that stand for an animal's genes. The page has the same, in state/genes.ts.
#pragma once

#include "common/settings.h"

// A coat is 0 for the species' own, and then a place among the shades, or among the other colours.
enum { COAT_LEVELS = 11, COATS = 1 + 2 * COAT_LEVELS };

int coat_for(const Settings *settings, Species species, Gene gene,
             float deviation);  // If heritable.
uint32_t coat_colour(int coat); // 0xAARRGGBB, unless it is 0.
