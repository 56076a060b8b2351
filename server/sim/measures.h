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
    MEASURE_WELL, // From here on, only a world with a disease has them,
    MEASURE_SICK,
    MEASURE_IMMUNE,
    MEASURE_CASES,
    MEASURE_DIED_SICK,
    MEASURE_COUNTED_R,
    MEASURE_GENERATION, // and from here on, only one with genes.
    MEASURE_GENES,      // The mean and the spread of each.
} Measure;

enum { MEASURE_COUNT = MEASURE_GENES + 2 * GENE_COUNT };

enum { USUAL_MEASURES = MEASURE_WELL }; // Tables and charts list the others only if they are used.

static inline Measure measure_of_gene(Gene gene, bool spread) {
    return (Measure)(MEASURE_GENES + 2 * gene + spread);
}

typedef struct {
    Word word;
    const char *unit;
    bool whole;     // It is a count.
    bool running;   // It is a total since the world began, and not a fact about this moment.
    unsigned needs; // Only species with these traits have a value.
} MeasureInfo;

extern const MeasureInfo measure_info[MEASURE_COUNT];
extern const Vocabulary measure_words;

// A set has two measures for each zone, after the others.
enum {
    MAX_LISTED_ZONES = 2 * MAX_ZONES,
    MAX_MEASURES = MEASURE_COUNT + ZONE_MEASURES * MAX_LISTED_ZONES
};

// The measures that a world, a table or a chart has. With {0}, those are the usual ones.
typedef struct {
    uint64_t optional; // A bit for each further Measure.
    int zone_count;
    char zones[MAX_LISTED_ZONES][NAME_BYTES];
} MeasureSet;

int measure_set_find_zone(const MeasureSet *set, const char *name); // In any letter case, or -1.

// Unless it has that name in any letter case, or is full.
void measure_set_add_zone(MeasureSet *set, const char *name);
void measure_set_add_all(MeasureSet *set, const MeasureSet *more);

// The optional measures of a world with a disease, or not, and with a bit for each of its genes.
uint64_t measures_optional(bool has_disease, unsigned genes);

// What a world must have for an optional measure: "disease", "genes" or the name of one.
const char *measures_use(Measure measure);

uint64_t measures_akin(Measure measure); // Those that any world has which has this optional one.

static inline int measures_count(const MeasureSet *set) {
    return USUAL_MEASURES + __builtin_popcountll(set->optional) + ZONE_MEASURES * set->zone_count;
}

// Any of so many measures. A zone's words are in `text`.
typedef struct {
    char name[MEASURE_NAME_BYTES], label[MEASURE_NAME_BYTES];
} MeasureText;

MeasureInfo measures_describe(const MeasureSet *set, int measure, MeasureText *text);

// A value is NAN where there are too few animals for it to mean anything, or no waypoint.
typedef struct {
    double values[MAX_SPECIES][MEASURE_COUNT];
    MeasureSet set; // The world's.
    uint32_t by_zone[MAX_ZONES][MAX_SPECIES][ZONE_MEASURES];
} Measures;

// One species' value of each of measures_count(). It is NAN for one that the world lacks.
void measures_list(const Measures *measures, Species species, const MeasureSet *set, double *out);

// The same for one measure, by its name.
double measures_value(const Measures *measures, Species species, const char *name);

// Its value for a species that has never had an animal.
static inline double measure_of_none(Measure measure) {
    const MeasureInfo *info = &measure_info[measure];
    return (int)measure < USUAL_MEASURES && (info->whole || info->running) && !info->needs ? 0
                                                                                           : NAN;
}

// Only reads the world, and gives the same bits on every machine.
Measures measures_take(const World *world);
