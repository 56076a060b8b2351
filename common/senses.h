// What an animal can sense of others. The step's scans keep to these ranges, and to its view angle.
#pragma once

#include "common/settings.h"

enum { ALARM_RANGE = 150 }; // Pixels, from which prey begins to flee a hunter.

// One animal's, which its genes may have made unlike its species'.
typedef struct {
    Species species;
    float range, angle;
} Senses;

// From its deviations in the two.
static inline Senses senses_of(const Settings *settings, Species species, float range,
                               float angle) {
    return (Senses){species, settings_gene_value(settings, species, GENE_FLOCKMATE_RANGE, range),
                    settings_gene_value(settings, species, GENE_VIEW_ANGLE, angle)};
}

// An ant sees no further than its neighbours.
static inline bool senses_are_short(const SpeciesInfo *info) {
    return species_is(info, TRAIT_NESTS);
}

// How far off it senses another species, or with -1 anything else.
static inline float senses_range(const Settings *settings, Senses own, Species other) {
    const SpeciesInfo *info = &settings->species[own.species];
    bool fears = other >= 0 && species_relates(info, RELATION_FLEES, other);
    return fears && !senses_are_short(info) ? MAX(own.range, ALARM_RANGE) : own.range;
}

// Whether it senses another that is `offset` away. `heading` is a unit vector.
static inline bool senses_reach(const Settings *settings, Senses own, Point heading, Species other,
                                Point offset) {
    float distance = sqrtf(squared(offset.x) + squared(offset.y));
    return distance < senses_range(settings, own, other) &&
           (own.angle >= 180 || offset.x * heading.x + offset.y * heading.y >=
                                    maths_direction(own.angle / 360.0).x * distance);
}
