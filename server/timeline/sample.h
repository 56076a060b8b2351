// The measures of one tick, as a room's file holds them: see docs/room-file.md.
#pragma once

#include "common/bytes.h"
#include "sim/measures.h"
#include "sim/own_measures.h"

enum { SAMPLE_TICKS = TICKS_PER_SECOND };

typedef struct {
    Measures measures;         // To four decimal places.
    bool present[MAX_SPECIES]; // It has been in the world, though it may have died out.
    char names[MAX_SPECIES][SPECIES_NAME_BYTES]; // Of those.
    uint32_t kills[MAX_SPECIES][MAX_SPECIES];    // By hunter, and then by prey.
    Holdings holdings;
    int known; // How many measures were stored. The rest are NAN.
} Sample;

void sample_write(const World *world, Buffer *out);

// Safe on any bytes.
bool sample_read(Bytes data, Sample *out);

// Whether the world would be stored as this, in the measures that it has.
bool sample_matches(const Sample *sample, const World *world);
