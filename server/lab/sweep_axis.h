// One thing that a sweep varies, and the values that it takes: "sheep.view-angle=20:180:20".
#pragma once

#include "common/settings.h"

enum { MAX_AXIS_VALUES = 1000 };

typedef enum {
    AXIS_PARAM, // Of a species.
    AXIS_CROWD, // The count in each of the scenario's spawns and scatters of a species.
    AXIS_REGROWTH,
    AXIS_HABITAT,    // Of a species in a biome: "sheep.water.liking".
    AXIS_SIZE,       // Of an invented species.
    AXIS_GATE,       // The width of each gate that the scenario cuts.
    AXIS_DISEASE,    // "disease.transmission".
    AXIS_VACCINATED, // The share in each of the scenario's vaccinations of a species.
    AXIS_SPREAD,     // Of a species' gene: "sheep.shade.spread".
    AXIS_MUTATION,
} AxisKind;

typedef struct {
    char name[64]; // In small letters, however it was typed.
    AxisKind kind;
    char species[SPECIES_NAME_BYTES];
    Param param;
    Biome biome;
    Habitat habitat;
    Gene gene;
    DiseaseParam disease;
    float values[MAX_AXIS_VALUES];
    int count;
} SweepAxis;

enum { AXIS_DIGITS = 6 }; // So many give each value back exactly.

// Only a scenario can tell whether there is such a species, and whether it has that setting.
// Reads NAME=VALUES, where the values are numbers or ranges FROM:TO[:STEP], with commas between.
bool sweep_axis_read(const char *text, SweepAxis *out, Error *err);
