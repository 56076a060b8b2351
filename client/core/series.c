#include "core/series.h"

#include "common/limits.h"
#include "common/memory.h"
#include "proto/command_table.h"

#define GREATEST_VALUE 1e18

static void drop_readings(Series *series, int kept) {
    while (series->count > kept)
        free(series->readings[--series->count].values);
}

void series_free(Series *series) {
    drop_readings(series, 0);
    json_decref(series->measures);
    free(series->readings);
    free(series->edits);
    *series = (Series){0};
}

static const json_t *columns_of(const json_t *answer, const Tables *tables, Species species) {
    return json_object_get(json_object_get(answer, "series"), tables->species[species].info.name);
}

static void read_values(const Series *series, const json_t *answer, const Tables *tables,
                        size_t row, Reading *out) {
    double *next = out->values = NEW(double, series->species_count *series_measure_count(series));
    for (Species species = 0; species < series->species_count; species++) {
        const json_t *columns = columns_of(answer, tables, species);
        for (int measure = 0; measure < series_measure_count(series); measure++) {
            const char *name = message_text(json_array_get(series->measures, measure), "name");
            const json_t *value = json_array_get(json_object_get(columns, name), row);
            *next++ =
                json_is_number(value) ? CLAMP(json_number_value(value), 0, GREATEST_VALUE) : NAN;
        }
    }
}

static void append(Series *series, const json_t *answer, const Tables *tables) {
    const json_t *ticks = json_object_get(answer, "ticks");
    for (size_t row = 0; row < json_array_size(ticks) && series->count < MAX_SAMPLES; row++) {
        int64_t tick = (int64_t)CLAMP(json_number_value(json_array_get(ticks, row)), 0, MAX_TICK);
        if (series->count > 0 && tick <= series_last_tick(series))
            continue;
        RESERVE(series->readings, series->capacity, series->count + 1);
        Reading *reading = &series->readings[series->count++];
        reading->tick = tick;
        read_values(series, answer, tables, row, reading);
    }
    const json_t *edits = json_object_get(answer, "edits");
    for (size_t i = 0; i < json_array_size(edits) && series->edit_count < MAX_EDIT_MARKS; i++) {
        const json_t *edit = json_array_get(edits, i);
        RESERVE(series->edits, series->edit_capacity, series->edit_count + 1);
        series->edits[series->edit_count++] = (EditMark){
            message_tick(edit, "tick"), vocabulary_find(&command_words, message_text(edit, "kind")),
            (int)message_number(edit, "count", 1, MAX_ANIMALS)};
    }
    series->changes++;
}

bool series_replace(Series *series, const json_t *answer, const Tables *tables) {
    json_t *measures = json_object_get(answer, "measures");
    if (json_array_size(measures) == 0 || message_whole(answer, "every") == 0)
        return false;
    json_decref(series->measures);
    series->measures = json_incref(measures);
    series->branch = message_whole(answer, "branch");
    series->first = message_tick(answer, "first");
    series->every = (int64_t)message_number(answer, "every", 1, MAX_TICK);
    series->species_count = tables->species_count;
    for (Species species = 0; species < MAX_SPECIES; species++)
        series->has_species[species] =
            species < series->species_count && columns_of(answer, tables, species);
    drop_readings(series, 0);
    series->edit_count = 0;
    append(series, answer, tables);
    return true;
}

bool series_extend(Series *series, const json_t *answer, const Tables *tables) {
    size_t rows = json_array_size(json_object_get(answer, "ticks"));
    bool fits = series->count > 0 && rows > 0 && series->count - 1 + rows <= MAX_SAMPLES &&
                message_whole(answer, "branch") == series->branch &&
                message_tick(answer, "first") == series->first &&
                message_whole(answer, "every") == series->every;
    // A newcomer has values for the time before it came, too.
    for (Species species = 0; species < series->species_count; species++)
        fits &= series->has_species[species] == (columns_of(answer, tables, species) != NULL);
    // So has a new zone.
    const json_t *measures = json_object_get(answer, "measures");
    for (size_t i = 0; fits && i < MIN(json_array_size(measures), MAX_CHARTED_MEASURES); i++)
        fits = message_find_named(series->measures,
                                  message_text(json_array_get(measures, i), "name")) >= 0;
    if (!fits)
        return false;
    int64_t from = series_last_tick(series);
    drop_readings(series, series->count - 1);
    while (series->edit_count > 0 && series->edits[series->edit_count - 1].tick >= from)
        series->edit_count--;
    append(series, answer, tables);
    return true;
}

int series_find(const Series *series, const char *name) {
    int measure = message_find_named(series->measures, name);
    return measure < MAX_CHARTED_MEASURES ? measure : -1;
}

const Reading *series_reading_at(const Series *series, int64_t tick) {
    int after = series->count;
    while (after > 0 && series->readings[after - 1].tick > tick)
        after--;
    return after > 0 ? &series->readings[after - 1] : NULL;
}

double series_peak(const Series *series, int measure, SpeciesSet species) {
    double peak = 0;
    for (int row = 0; row < series->count; row++)
        for (Species one = 0; one < series->species_count; one++)
            if (species >> one & 1)
                peak = fmax(peak, series_value(series, &series->readings[row], one, measure));
    return peak;
}
