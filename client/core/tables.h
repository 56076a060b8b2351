// The tables of a welcome, from which a client builds its panels. Rows that this build has no
// number for are left out, and rows that the server lacks keep this build's own values.
#pragma once

#include <jansson.h>

#include "common/policy.h"
#include "common/settings.h"

// Borrows its text from the tables' map.
typedef struct {
    SpeciesInfo species[SPECIES_COUNT];
    ParamInfo params[PARAM_COUNT];
    bool has_param[SPECIES_COUNT][PARAM_COUNT];
    HabitatInfo habitats[HABITAT_COUNT];
    bool has_habitat[SPECIES_COUNT][HABITAT_COUNT];
    Settings defaults[LATEST_MODEL]; // Of the parameters and habitats, from the first model.
    BiomeInfo biomes[BIOME_COUNT];
    ObstacleInfo obstacles[OBSTACLE_KIND_COUNT];
    Word edges[EDGE_COUNT], shapes[SHAPE_COUNT], sculpts[SCULPT_MODE_COUNT], roles[ROLE_COUNT];
    Word actions[ACTION_COUNT], presets[PRESET_COUNT];
} Tables;

// Safe on any value, and on NULL.
void tables_read(const json_t *tables, Tables *out);
