#include "proto/tables.h"

#include <math.h>

#include "common/memory.h"
#include "common/policy.h"
#include "common/settings.h"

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

// These two give a map, by the names of the species that have the setting.
static json_t *param_values(const Settings *settings, int param) {
    json_t *map = json_object();
    for (Species species = 0; species < SPECIES_COUNT; species++)
        if (species_has_param(species, param))
            json_object_set_new(map, species_info[species].word.name,
                                json_real(tidy(settings->params[species][param])));
    return map;
}

static json_t *habitat_values(const Settings *settings, int habitat) {
    json_t *map = json_object();
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        if (!species_has_habitat(species, habitat))
            continue;
        json_t *values = json_array();
        for (Biome biome = 0; biome < BIOME_COUNT; biome++)
            json_array_append_new(values,
                                  json_real(tidy(settings->habitats[species][habitat][biome])));
        json_object_set_new(map, species_info[species].word.name, values);
    }
    return map;
}

static json_t *defaults_by_model(json_t *(*values)(const Settings *settings, int index),
                                 int index) {
    json_t *list = json_array();
    for (int model = FIRST_MODEL; model <= LATEST_MODEL; model++) {
        Settings settings = settings_initial(model);
        json_array_append_new(list, values(&settings, index));
    }
    return list;
}

static json_t *describe_param(int index) {
    const ParamInfo *info = &param_info[index];
    json_t *defaults = defaults_by_model(param_values, index);
    return json_pack("{ss sf sf sf sb sb ss* sO sb so}", "unit", info->unit, "min", tidy(info->min),
                     "max", tidy(info->max), "step", tidy(info->step), "whole", info->whole,
                     "foraging", info->foraging, "overlay", info->overlay, "initial",
                     json_array_get(defaults, 0), "newcomers", info->newcomers, "defaults",
                     defaults);
}

static json_t *describe_habitat(int index) {
    const HabitatInfo *info = &habitat_info[index];
    return json_pack("{sf sf sf so}", "min", tidy(info->min), "max", tidy(info->max), "step",
                     tidy(info->step), "defaults", defaults_by_model(habitat_values, index));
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
        {"habitats", &habitat_words, describe_habitat},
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
