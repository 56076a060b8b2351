// The tables of a welcome, from which a client builds its panels. Rows that this build has no
// number for are left out, and rows that the server lacks keep this build's own values.
#pragma once

#include <jansson.h>

#include "common/policy.h"
#include "common/settings.h"

typedef struct {
    SpeciesInfo info;
    Word word;              // Its name is that of its pictures, which may be another species'.
    const char *one, *many; // "a fox", and "foxes".
    uint32_t colour, dot;   // 0xAARRGGBB.
    float picture_width;
} SpeciesRow;

// Borrows its text from the tables' map.
typedef struct {
    // The world's species, each in its place, and then the built-in ones that it could gain.
    SpeciesRow species[MAX_SPECIES];
    int species_count, world_species_count;
    uint64_t revision; // Rises when they change.

    ParamInfo params[PARAM_COUNT];
    bool has_param[MAX_SPECIES][PARAM_COUNT];
    HabitatInfo habitats[HABITAT_COUNT];
    bool has_habitat[MAX_SPECIES][HABITAT_COUNT];
    Settings defaults[LATEST_MODEL]; // Of the parameters and habitats, from the first model.
    BiomeInfo biomes[BIOME_COUNT];
    ObstacleInfo obstacles[OBSTACLE_KIND_COUNT];
    Word edges[EDGE_COUNT], shapes[SHAPE_COUNT], sculpts[SCULPT_MODE_COUNT], roles[ROLE_COUNT];
    Word actions[ACTION_COUNT], presets[PRESET_COUNT];
} Tables;

// Each is safe on any value, and on NULL. The first lists the usual species, and the second does
// nothing if the world's are as it last found them.
void tables_read(const json_t *tables, Tables *out);
void tables_list_species(const json_t *tables, const Settings *world, Tables *out);

Species tables_find_species(const Tables *tables, const char *name); // Or -1.

static inline const Settings *tables_defaults(const Tables *tables, int model) {
    return &tables->defaults[CLAMP(model, FIRST_MODEL, LATEST_MODEL) - FIRST_MODEL];
}
