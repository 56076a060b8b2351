// The sections that frames are made of: see docs/frames.md.
#pragma once

#include "common/bytes.h"
#include "proto/scene.h"

typedef enum {
    SECTION_SETTINGS = 1,
    SECTION_OBSTACLES = 2,
    SECTION_ANIMALS = 3,
    SECTION_TILE_IDS = 4, // Only in a room's file. The decoder skips it.
    SECTION_GRASS = 5,
    SECTION_CENSUS = 6, // These two are only on the wire.
    SECTION_HERDS = 7,
    SECTION_SPECIES = 8,    // Follows the settings, unless the species are the usual ones.
    SECTION_ATTRIBUTES = 9, // Follows the animals, if any has changed.
    SECTION_FEATURES = 10,  // And on, one for each list.
    SECTION_KINDS = SECTION_FEATURES + FEATURE_LISTS,
} FrameSection;

void section_put(Buffer *out, unsigned kind, Bytes body);
void section_end(Buffer *out, unsigned kind, Buffer *body); // Also frees the body.

// Takes the next section. At the end, or at damage, returns false; `data->failed` tells which.
bool section_next(Reader *data, unsigned *kind, Bytes *body);

// Two floats, which must be in a world of this size.
Point section_read_point(Reader *body, int world_size);

// Finds each region's body in a sound list of them. Those that it lacks are empty.
void section_index(Bytes list, Bytes bodies[MAX_REGIONS]);
