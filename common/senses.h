// What an animal can sense of others. The step's scans keep to these ranges, and to its view angle.
#pragma once

#include "common/settings.h"

enum { ALARM_RANGE = 150 }; // Pixels, from which prey begins to flee a hunter.

// An ant sees no further than its neighbours.
static inline float senses_alarm_range(const SpeciesInfo *info, const float *params) {
    return species_is(info, TRAIT_NESTS) ? params[PARAM_FLOCKMATE_RANGE] : ALARM_RANGE;
}

// How far off one species senses another, or with -1 anything else.
static inline float senses_range(const Settings *settings, Species own, Species other) {
    const SpeciesInfo *info = &settings->species[own];
    const float *params = settings->params[own];
    bool fears = other >= 0 && species_relates(info, RELATION_FLEES, other);
    return MAX(params[PARAM_FLOCKMATE_RANGE], fears ? senses_alarm_range(info, params) : 0);
}

// Whether it senses another that is `offset` away. `heading` is a unit vector.
static inline bool senses_reach(const Settings *settings, Species own, Point heading, Species other,
                                Point offset) {
    float distance = sqrtf(squared(offset.x) + squared(offset.y));
    float angle = settings->params[own][PARAM_VIEW_ANGLE];
    return distance < senses_range(settings, own, other) &&
           (angle >= 180 || offset.x * heading.x + offset.y * heading.y >=
                                maths_direction(angle / 360.0).x * distance);
}
