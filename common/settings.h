// The part of a world that people set, and that the step only reads.
#pragma once

#include "common/maths.h"
#include "common/species.h"

typedef struct {
    bool placed;
    Point at; // {0, 0} unless placed.
} Waypoint;

typedef struct {
    float params[SPECIES_COUNT][PARAM_COUNT];
    Waypoint waypoints[SPECIES_COUNT];
    Edge edge;
} Settings;

Settings settings_initial(void);
bool settings_same(const Settings *a, const Settings *b);

// Sets a value that is within the parameter's range, and pushes others along so that
// danger-zone < comfort-zone <= flockmate-range, and cruising-speed <= max-velocity.
void settings_set_param(Settings *settings, Species species, Param param, float value);
