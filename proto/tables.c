#include "proto/tables.h"

#include <math.h>

#include "common/memory.h"
#include "common/policy.h"
#include "common/species.h"

// As it was written in the table: 0.05, and not the float's 0.0500000007.
static double tidy(float value) {
    return round((double)value * 1e4) / 1e4;
}

static json_t *describe_species(int index) {
    static const char *const trait_names[] = {"walks", "flies", "hunts", "hunted", "wades"};
    json_t *traits = json_array();
    for (size_t bit = 0; bit < COUNT_OF(trait_names); bit++)
        if (species_is(index, 1U << bit))
            json_array_append_new(traits, json_string(trait_names[bit]));
    const SpeciesInfo *info = &species_info[index];
    return json_pack("{sf sf so}", "size", tidy(info->size), "mass", tidy(info->mass), "traits",
                     traits);
}

static json_t *describe_param(int index) {
    const ParamInfo *info = &param_info[index];
    json_t *initial = json_object();
    for (int species = 0; species < SPECIES_COUNT; species++)
        if (species_has_param(species, index))
            json_object_set_new(initial, species_info[species].word.name,
                                json_real(tidy(info->initial[species])));
    return json_pack("{ss sf sf sf sb sb ss* so}", "unit", info->unit, "min", tidy(info->min),
                     "max", tidy(info->max), "step", tidy(info->step), "whole", info->whole,
                     "foraging", info->foraging, "overlay", info->overlay, "initial", initial);
}

static json_t *describe_biome(int index) {
    const BiomeInfo *info = &biome_info[index];
    return json_pack("{si si sb}", "dark", (int)info->dark, "light", (int)info->light, "flows",
                     info->slope == SLOPE_FLOWS);
}

static json_t *describe_obstacle(int index) {
    return json_pack("{sf}", "radius", tidy(obstacle_info[index].radius));
}

json_t *tables_to_map(void) {
    static const struct {
        const char *name;
        const Vocabulary *words;
        json_t *(*describe)(int index);
    } tables[] = {
        {"species", &species_words, describe_species},
        {"params", &param_words, describe_param},
        {"biomes", &biome_words, describe_biome},
        {"obstacles", &obstacle_words, describe_obstacle},
        {"edges", &edge_words},
        {"shapes", &shape_words},
        {"sculpts", &sculpt_words},
        {"roles", &role_words},
        {"actions", &action_words},
        {"presets", &preset_words},
    };
    json_t *map = json_object();
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        json_t *rows = json_array();
        for (int i = 0; i < tables[table].words->count; i++) {
            const Word *word = vocabulary_word(tables[table].words, i);
            json_t *row = json_pack("{ss ss ss}", "name", word->name, "label", word->label, "help",
                                    word->help);
            if (tables[table].describe)
                json_object_update_new(row, tables[table].describe(i));
            json_array_append_new(rows, row);
        }
        json_object_set_new(map, tables[table].name, rows);
    }
    return map;
}
