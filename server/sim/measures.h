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
    MEASURE_COUNT,
} Measure;

typedef struct {
    Word word;
    const char *unit;
    bool whole;   // It is a count.
    bool running; // It is a total since the world began, and not a fact about this moment.
} MeasureInfo;

extern const MeasureInfo measure_info[MEASURE_COUNT];
extern const Vocabulary measure_words;

// A value is NAN where there are too few animals for it to mean anything, or no waypoint.
typedef struct {
    double values[MAX_SPECIES][MEASURE_COUNT];
} Measures;

// Its value for a species that has never had an animal.
static inline double measure_of_none(Measure measure) {
    return measure_info[measure].whole || measure_info[measure].running ? 0 : NAN;
}

// Only reads the world, and gives the same bits on every machine.
Measures measures_take(const World *world);
