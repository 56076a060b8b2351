// The tables of a welcome, from which a client builds its panels. Rows that this build has no
// number for are left out, and rows that the server lacks keep this build's own values.
#pragma once

#include <jansson.h>

#include "common/limits.h"
#include "common/policy.h"
#include "common/settings.h"
#include "core/sentences.h"

typedef struct {
    SpeciesInfo info;
    Word word;              // Its name is that of the built-in species that it is, or comes from.
    const char *one, *many; // "a fox", and "foxes".
    char label[NAME_BYTES]; // Those may point here, so a row must stay where it is.
    char control[NAME_BYTES + SPECIES_NAME_BYTES + 3]; // The same, but unlike any other row's.
    bool hidden, fixed;                                // See proto/labels.h.
    uint32_t colour, dot;                              // 0xAARRGGBB.
    float picture_width;
} SpeciesRow;

// Borrows its text from the tables' map.
typedef struct {
    // The world's species, each in its place, and then the built-in ones that it could gain.
    SpeciesRow species[MAX_SPECIES];
    int species_count, world_species_count;
    // Those to offer: no empty places, none that is hidden, and no ant or dog until the world has
    // had one.
    Species listed[MAX_SPECIES];
    int listed_count;
    bool can_invent;   // Release 1's server cannot, and has no ants, genes or disease.
    uint64_t revision; // Rises when they change.

    ParamInfo params[PARAM_COUNT];
    bool has_param[MAX_SPECIES][PARAM_COUNT];
    HabitatInfo habitats[HABITAT_COUNT];
    bool has_habitat[MAX_SPECIES][HABITAT_COUNT];
    Settings defaults[LATEST_MODEL]; // Of the parameters and habitats, from the first model.
    BiomeInfo biomes[BIOME_COUNT];
    ObstacleInfo obstacles[OBSTACLE_KIND_COUNT];
    Word edges[EDGE_COUNT], shapes[SHAPE_COUNT], sculpts[SCULPT_MODE_COUNT], roles[ROLE_COUNT];
    Word genes[GENE_COUNT], healths[HEALTH_COUNT], disease[DISEASE_PARAMS];
    Word actions[ACTION_COUNT], presets[PRESET_COUNT];
} Tables;

// Each is safe on any value, and on NULL. The first lists the usual species, and the second does
// nothing if the world's are as it last found them, unless it is to `relabel` them.
void tables_read(const json_t *tables, Tables *out);
void tables_list_species(const json_t *tables, const Settings *world, const json_t *labels,
                         bool relabel, Tables *out);

Species tables_find_species(const Tables *tables, const char *name); // Or -1.

bool tables_list(const Tables *tables, Species species);
bool tables_have_inventions(const Tables *tables); // Among those that are listed.

// The names of drawings: see assets/art/README.md.
Label animal_art(const SpeciesInfo *info, int frame);
Label waypoint_art(const SpeciesInfo *info);

static inline const Settings *tables_defaults(const Tables *tables, int model) {
    return &tables->defaults[CLAMP(model, FIRST_MODEL, LATEST_MODEL) - FIRST_MODEL];
}
