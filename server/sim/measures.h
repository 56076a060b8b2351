// Numbers that sum up each species in a world: see docs/measures.md.
#pragma once

#include "sim/world.h"

// The list may only be added to, at its end.
typedef enum {
    MEASURE_POPULATION,
    MEASURE_HERDS,
    MEASURE_LARGEST_HERD,
    MEASURE_POLARISATION,
    MEASURE_ROTATION,
    MEASURE_NEAREST_NEIGHBOUR,
    MEASURE_MEAN_SPEED,
    MEASURE_ENERGY_SPENT,
    MEASURE_BIRTHS,
    MEASURE_EATEN,
    MEASURE_STARVED,
    MEASURE_FALLEN,
    MEASURE_ERASED,
    MEASURE_MEAN_ENERGY,
    MEASURE_WAYPOINT_DISTANCE,
    MEASURE_SURVIVAL,
    MEASURE_DELIVERIES,
    MEASURE_COUNT,
} Measure;

typedef struct {
    Word word;
    const char *unit;
    bool whole;     // It is a count.
    bool running;   // It is a total since the world began, and not a fact about this moment.
    unsigned needs; // Only species with these traits have a value.
} MeasureInfo;

extern const MeasureInfo measure_info[MEASURE_COUNT];
extern const Vocabulary measure_words;

// The zones that a table or a chart has measures of. Those follow the others, two for each zone.
enum {
    MAX_LISTED_ZONES = 2 * MAX_ZONES,
    MAX_MEASURES = MEASURE_COUNT + ZONE_MEASURES * MAX_LISTED_ZONES
};

typedef struct {
    int count;
    char names[MAX_LISTED_ZONES][NAME_BYTES];
} ZoneNames;

int zone_names_find(const ZoneNames *zones, const char *name); // In any letter case, or -1.

// Unless it has that name in any letter case, or is full.
void zone_names_add(ZoneNames *zones, const char *name);
void zone_names_add_all(ZoneNames *zones, const ZoneNames *more);

static inline int measures_count(const ZoneNames *zones) {
    return MEASURE_COUNT + ZONE_MEASURES * zones->count;
}

// Any of so many measures. A zone's words are in `text`.
typedef struct {
    char name[MEASURE_NAME_BYTES], label[MEASURE_NAME_BYTES];
} MeasureText;

MeasureInfo measures_describe(const ZoneNames *zones, int measure, MeasureText *text);

// A value is NAN where there are too few animals for it to mean anything, or no waypoint.
typedef struct {
    double values[MAX_SPECIES][MEASURE_COUNT];
    ZoneNames zones; // The world's.
    uint32_t by_zone[MAX_ZONES][MAX_SPECIES][ZONE_MEASURES];
} Measures;

// One species' value of each of measures_count(). It is NAN for a zone that the world lacks.
void measures_list(const Measures *measures, Species species, const ZoneNames *zones, double *out);

// The same for one measure, by its name.
double measures_value(const Measures *measures, Species species, const char *name);

// Its value for a species that has never had an animal.
static inline double measure_of_none(Measure measure) {
    const MeasureInfo *info = &measure_info[measure];
    return (info->whole || info->running) && !info->needs ? 0 : NAN;
}

// Only reads the world, and gives the same bits on every machine.
Measures measures_take(const World *world);
