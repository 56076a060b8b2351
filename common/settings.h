// The part of a world that people set, and that the step only reads.
#pragma once

#include "common/maths.h"
#include "common/species.h"

enum { MIN_REGROWTH = 1, DEFAULT_REGROWTH = 90, MAX_REGROWTH = 3600 };

typedef struct {
    bool placed;
    Point at; // {0, 0} unless placed.
} Waypoint;

typedef struct {
    int model; // Whose defaults the rest started from. No rule reads it.
    float params[SPECIES_COUNT][PARAM_COUNT];
    float habitats[SPECIES_COUNT][HABITAT_COUNT][BIOME_COUNT];
    Waypoint waypoints[SPECIES_COUNT];
    Edge edge;
    bool foraging;  // Whether animals eat, breed and starve.
    float regrowth; // Seconds for bare ground to grow back in full.
    bool newcomers; // Whether animals come in at the edge while their species is scarce.
} Settings;

Settings settings_initial(int model);
bool settings_same(const Settings *a, const Settings *b);

// Moves every value that is still at its default to the default of another model, unless that
// would push another along.
void settings_set_model(Settings *settings, int model);

// Sets a value that is within the parameter's range, and pushes others along so that
// danger-zone < comfort-zone <= flockmate-range, and cruising-speed <= max-velocity.
void settings_set_param(Settings *settings, Species species, Param param, float value);

// The same, but those that it had pushed along go back to their defaults, as far as they can.
void settings_reset_param(Settings *settings, Species species, Param param, float value);
