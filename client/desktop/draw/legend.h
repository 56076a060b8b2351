// The colours that stand for things in charts and on the map. The page has the same.
#pragma once

#include "common/species.h"
#include "desktop/draw/palette.h"

// Dark enough for a line on paper.
Colour legend_species(Species species);

// That of the animal itself, for a dot on the map.
Colour legend_dot(Species species);

// Each takes the server's name for it, and has a colour for one that it does not know.
Colour legend_rule(const char *name);
Colour legend_neighbours(const char *name);
