#include "timeline/sample.h"

enum { PARTS = 10000, MAX_STORED_MEASURES = 1000 }; // Fractions are stored in so many parts.

static double scale_of(Measure measure) {
    return measure_info[measure].whole ? 1 : PARTS;
}

// 0 is no value. Any other code is 1 more than the scaled value, with its sign in the lowest bit.
static uint64_t encode(Measure measure, double value) {
    if (isnan(value))
        return 0;
    double scaled = MIN(fabs(value) * scale_of(measure), 0x1p53);
    return 1 + 2 * (uint64_t)llrint(scaled) + (value < 0);
}

static double decode(Measure measure, uint64_t code) {
    if (code == 0)
        return NAN;
    uint64_t scaled = (code - 1) / 2;
    return (double)scaled / scale_of(measure) * (code % 2 ? 1 : -1);
}

void sample_write(const World *world, Buffer *out) {
    Measures measures = measures_take(world);
    buffer_put_varint(out, MEASURE_COUNT);
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const double *values = measures.values[species];
        // A world that was rebuilt from a frame may have animals that it never counted.
        if (world->spawned[species] == 0 && values[MEASURE_POPULATION] == 0)
            continue;
        buffer_put_varint(out, species);
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            buffer_put_varint(out, encode(measure, values[measure]));
    }
}

bool sample_read(Bytes data, Sample *out) {
    Reader reader = {data};
    int stored = (int)reader_below(&reader, MAX_STORED_MEASURES);
    *out = (Sample){.known = MIN(stored, MEASURE_COUNT)};
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++) {
            bool counted = measure_info[measure].whole || measure_info[measure].running;
            out->measures.values[species][measure] = counted && measure < stored ? 0 : NAN;
        }
    }
    while (reader_has_more(&reader)) {
        uint64_t species = reader_varint(&reader);
        for (int measure = 0; measure < stored; measure++) {
            uint64_t code = reader_varint(&reader);
            if (species >= SPECIES_COUNT || measure >= MEASURE_COUNT)
                continue; // From a later release.
            out->measures.values[species][measure] = decode(measure, code);
            out->present[species] = true;
        }
    }
    return !reader.failed;
}

bool sample_matches(const Sample *sample, const World *world) {
    Measures measures = measures_take(world);
    for (Species species = 0; species < SPECIES_COUNT; species++)
        for (int measure = 0; measure < sample->known; measure++)
            if (encode(measure, sample->measures.values[species][measure]) !=
                encode(measure, measures.values[species][measure]))
                return false;
    return true;
}
