#include "timeline/sample.h"

#include <stdio.h>

#include "common/text.h"

enum { PARTS = 10000, MAX_STORED_MEASURES = 1000 }; // Fractions are stored in so many parts.

enum { ZONE_TAG = 2 * MAX_SPECIES, OWN_TAG }; // In place of a species' number.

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

// A world that was rebuilt from a frame may have animals that it never counted.
static bool is_present(const World *world, const Measures *measures, Species species) {
    return species_exists(world_species(world, species)) &&
           (world->spawned[species] > 0 || measures->values[species][MEASURE_POPULATION] > 0);
}

// They follow the species, each after a number that no species has.
static void write_kills(const World *world, Buffer *out) {
    for (Species hunter = 0; hunter < world->settings.species_count; hunter++)
        for (Species prey = 0; prey < world->settings.species_count; prey++) {
            if (world->tallies[hunter].kills[prey] == 0)
                continue;
            buffer_put(out, (uint8_t[]){(uint8_t)(MAX_SPECIES + hunter), (uint8_t)prey}, 2);
            buffer_put_varint(out, world->tallies[hunter].kills[prey]);
        }
}

static void write_zones(const World *world, const Measures *measures, Buffer *out) {
    for (int zone = 0; zone < measures->set.zone_count; zone++) {
        buffer_put_varint(out, ZONE_TAG);
        buffer_put_sized(out, bytes_of_text(measures->set.zones[zone]));
        buffer_put_varint(out, (uint64_t)world->settings.species_count);
        for (Species species = 0; species < world->settings.species_count; species++)
            for (ZoneMeasure kind = 0; kind < ZONE_MEASURES; kind++)
                buffer_put_varint(out, measures->by_zone[zone][species][kind]);
    }
}

static void write_holdings(const World *world, Buffer *out) {
    Holdings holdings;
    own_measures_take(world, &holdings);
    for (const Holding *it = holdings.items; it < holdings.items + holdings.count; it++) {
        buffer_put_varint(out, OWN_TAG);
        buffer_put_varint(out, (uint64_t)it->owner);
        buffer_put(out, (uint8_t[]){(uint8_t)it->species, OWN_MEASURES}, 2);
        for (OwnMeasure measure = 0; measure < OWN_MEASURES; measure++)
            buffer_put_varint(out, it->values[measure]);
    }
}

static bool read_holding(Reader *reader, Holdings *holdings) {
    if (holdings->count == MAX_HOLDINGS)
        return false;
    Holding *it = &holdings->items[holdings->count++];
    it->owner = (int64_t)reader_varint(reader);
    it->species = (Species)reader_below(reader, MAX_SPECIES);
    for (int measure = 0, stored = reader_byte(reader); measure < stored; measure++) {
        uint32_t value = reader_below(reader, 1ULL << 32);
        if (measure < OWN_MEASURES)
            it->values[measure] = value;
    }
    return true;
}

static void read_name(Bytes name, char *out, size_t size) {
    snprintf(out, size, "%.*s", (int)name.size, name.size ? (const char *)name.data : "");
}

static bool read_zone(Reader *reader, Measures *measures) {
    if (measures->set.zone_count == MAX_ZONES)
        return false;
    int zone = measures->set.zone_count++;
    read_name(reader_sized(reader), measures->set.zones[zone], NAME_BYTES);
    for (uint32_t species = 0, count = reader_below(reader, MAX_SPECIES + 1); species < count;
         species++)
        for (ZoneMeasure kind = 0; kind < ZONE_MEASURES; kind++)
            measures->by_zone[zone][species][kind] = reader_below(reader, 1ULL << 32);
    return text_printable_length(measures->set.zones[zone]) > 0;
}

void sample_write(const World *world, Buffer *out) {
    Measures measures = measures_take(world);
    int stored =
        measures.set.optional ? 64 - __builtin_clzll(measures.set.optional) : USUAL_MEASURES;
    buffer_put_varint(out, (uint64_t)stored);
    for (Species species = 0; species < world->settings.species_count; species++) {
        const double *values = measures.values[species];
        if (!is_present(world, &measures, species))
            continue;
        buffer_put_varint(out, (uint64_t)species);
        if (species >= FIRST_SPECIES)
            buffer_put_sized(out, bytes_of_text(world_species(world, species)->name));
        for (int measure = 0; measure < stored; measure++)
            buffer_put_varint(out, encode(measure, values[measure]));
    }
    write_kills(world, out);
    write_zones(world, &measures, out);
    write_holdings(world, out);
}

bool sample_read(Bytes data, Sample *out) {
    Reader reader = {data};
    int stored = (int)reader_below(&reader, MAX_STORED_MEASURES);
    *out = (Sample){.known = MIN(stored, MEASURE_COUNT)};
    for (Species species = 0; species < MAX_SPECIES; species++) {
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            out->measures.values[species][measure] =
                measure < stored ? measure_of_none(measure) : NAN;
    }
    while (reader_has_more(&reader)) {
        Species species = (Species)reader_below(&reader, OWN_TAG + 1);
        if (species >= ZONE_TAG) {
            reader.failed |= !(species == ZONE_TAG ? read_zone(&reader, &out->measures)
                                                   : read_holding(&reader, &out->holdings));
            continue;
        }
        if (species >= MAX_SPECIES) {
            uint32_t *kills =
                &out->kills[species - MAX_SPECIES][reader_below(&reader, MAX_SPECIES)];
            *kills = reader_below(&reader, 1ULL << 32);
            continue;
        }
        Bytes name = species < FIRST_SPECIES ? bytes_of_text(builtin_at(species)->word.name)
                                             : reader_sized(&reader);
        read_name(name, out->names[species], SPECIES_NAME_BYTES);
        reader.failed |= !text_is_slug(out->names[species]);
        out->present[species] = true;
        for (int measure = 0; measure < stored; measure++) {
            uint64_t code = reader_varint(&reader);
            if (measure >= MEASURE_COUNT) // A later release may have more.
                continue;
            out->measures.values[species][measure] = decode(measure, code);
            out->measures.set.optional |=
                measure >= USUAL_MEASURES && code ? measures_akin(measure) : 0;
        }
    }
    return !reader.failed;
}

bool sample_matches(const Sample *sample, const World *world) {
    Measures measures = measures_take(world);
    for (Species species = 0; species < world->settings.species_count; species++) {
        if (!sample->present[species] && !is_present(world, &measures, species))
            continue;
        for (int measure = 0; measure < sample->known; measure++)
            if (encode(measure, sample->measures.values[species][measure]) !=
                encode(measure, measures.values[species][measure]))
                return false;
    }
    return memcmp(sample->measures.by_zone, measures.by_zone, sizeof measures.by_zone) == 0;
}
