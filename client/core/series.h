// A branch's measures through time, built up from the answers of the route in docs/http.md.
#pragma once

#include "common/maths.h"
#include "core/message.h"
#include "core/tables.h"

enum {
    MAX_SAMPLES = 1000, // The server thins a longer branch out to this.
    MAX_CHARTED_MEASURES = 300,
    MAX_EDIT_MARKS = 20000,
};

typedef struct {
    int64_t tick;
    int kind; // A CommandKind, or -1 if this build does not know it.
    int count;
} EditMark;

// One tick's values, each NAN if there is none.
typedef struct {
    int64_t tick;
    double *values; // By species, and then by measure.
} Reading;

// Owns its lists. Starts as {0}.
typedef struct {
    json_t *measures; // The list that describes them, or NULL until there has been an answer.
    int64_t branch, first, every;
    int species_count; // As the tables had them, and in their order.
    bool has_species[MAX_SPECIES];
    Reading *readings; // Their ticks rise.
    int count, capacity;
    EditMark *edits;
    int edit_count, edit_capacity;
    uint64_t changes; // Rises with each answer.
} Series;

void series_free(Series *series);

// Each is safe on any value. The first replaces everything, and fails if the answer is senseless.
bool series_replace(Series *series, const json_t *answer, const Tables *tables);

// Takes the answer to a question that began at series_last_tick(). Fails if it does not fit on,
// and then the whole must be asked for.
bool series_extend(Series *series, const json_t *answer, const Tables *tables);

static inline int64_t series_last_tick(const Series *series) {
    return series->count > 0 ? series->readings[series->count - 1].tick : series->first;
}

static inline int series_measure_count(const Series *series) {
    return (int)MIN(json_array_size(series->measures), MAX_CHARTED_MEASURES);
}

static inline double series_value(const Series *series, const Reading *reading, Species species,
                                  int measure) {
    return reading->values[species * series_measure_count(series) + measure];
}

// The number of the measure with this name, or -1.
int series_find(const Series *series, const char *name);

// The latest at or before a tick, or NULL.
const Reading *series_reading_at(const Series *series, int64_t tick);

// The greatest value of a measure among a set of species, with a bit for each. At least 0.
double series_peak(const Series *series, int measure, SpeciesSet species);
