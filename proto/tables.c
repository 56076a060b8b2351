#include "proto/tables.h"

#include <math.h>

#include "common/features.h"
#include "common/memory.h"
#include "common/policy.h"
#include "common/settings.h"
#include "common/upkeep.h"
#include "proto/lesson_plan.h"

// As it was written in the table: 0.05, and not the float's 0.0500000007.
static double tidy(float value) {
    return round((double)value * 1e4) / 1e4;
}

static json_t *name_bits(uint64_t bits, const Vocabulary *words) {
    json_t *names = json_array();
    for (; bits; bits &= bits - 1)
        json_array_append_new(names,
                              json_string(vocabulary_word(words, __builtin_ctzll(bits))->name));
    return names;
}

static json_t *describe_species(int index) {
    const Builtin *it = builtin_at(index);
    json_t *traits = name_bits(species_traits(&it->info), &trait_words);
    json_t *row =
        json_pack("{sf sf so ss ss si si sf}", "size", tidy(it->info.size), "mass",
                  tidy(it->info.mass), "traits", traits, "one", it->one, "many", it->many, "colour",
                  (int)it->colour, "dot", (int)it->dot, "picture_width", tidy(it->picture_width));
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        json_object_set_new(row, vocabulary_word(&relation_words, relation)->name,
                            name_bits(it->info.relations[relation], builtin_words()));
    return row;
}

// These two give a species' default, or NULL if it has no such setting.
static json_t *param_default(const Builtin *species, int model, int param) {
    return species_has_param(&species->info, param)
               ? json_real(tidy(species->defaults[model].params[param]))
               : NULL;
}

static json_t *habitat_default(const Builtin *species, int model, int habitat) {
    json_t *values = species_has_habitat(&species->info, habitat) ? json_array() : NULL;
    for (Biome biome = 0; values && biome < BIOME_COUNT; biome++)
        json_array_append_new(values,
                              json_real(tidy(species->defaults[model].habitats[habitat][biome])));
    return values;
}

// For each model, a map by the names of the species.
static json_t *defaults_by_model(json_t *(*default_of)(const Builtin *, int, int), int index) {
    json_t *list = json_array();
    for (int model = 0; model < LATEST_MODEL; model++) {
        json_t *map = json_object();
        for (int i = 0; i < builtin_words()->count; i++)
            json_object_set_new(map, builtin_at(i)->word.name,
                                default_of(builtin_at(i), model, index));
        json_array_append_new(list, map);
    }
    return list;
}

static json_t *describe_param(int index) {
    const ParamInfo *info = &param_info[index];
    json_t *defaults = defaults_by_model(param_default, index);
    return json_pack(
        "{ss sf sf sf sb sb ss* sO sb so ss* so so sb sb}", "unit", info->unit, "min",
        tidy(info->min), "max", tidy(info->max), "step", tidy(info->step), "whole", info->whole,
        "foraging", info->foraging, "overlay", info->overlay, "initial",
        json_array_get(defaults, 0), "newcomers", info->newcomers, "defaults", defaults, "radius",
        index == PARAM_VIEW_ANGLE ? param_info[PARAM_FLOCKMATE_RANGE].word.name : NULL, "needs",
        name_bits(info->needs, &trait_words), "bars", name_bits(info->bars, &trait_words), "design",
        param_is_design(index), "inherited", info->inherited);
}

static json_t *describe_habitat(int index) {
    const HabitatInfo *info = &habitat_info[index];
    return json_pack("{sf sf sf so so}", "min", tidy(info->min), "max", tidy(info->max), "step",
                     tidy(info->step), "defaults", defaults_by_model(habitat_default, index),
                     "needs", name_bits(info->needs, &trait_words));
}

static json_t *describe_disease(int index) {
    const ParamInfo *info = &disease_info[index];
    return json_pack("{ss sf sf sf sf}", "unit", info->unit, "min", tidy(info->min), "max",
                     tidy(info->max), "step", tidy(info->step), "initial",
                     tidy(usual_disease.params[index]));
}

static json_t *describe_biome(int index) {
    const BiomeInfo *info = &biome_info[index];
    return json_pack("{si si sb ss sI sb sf}", "dark", (int)info->dark, "light", (int)info->light,
                     "flows", info->slope == SLOPE_FLOWS, "mark", info->mark, "mark_colour",
                     (json_int_t)info->mark_colour, "grazed", info->grazed, "shade",
                     tidy(info->shade));
}

static json_t *describe_obstacle(int index) {
    const ObstacleInfo *info = &obstacle_info[index];
    return json_pack("{sf ss sf sf}", "radius", tidy(info->radius), "one", info->one,
                     "picture_width", tidy(info->picture_width), "picture_foot",
                     tidy(info->picture_foot));
}

static json_t *describe_look(int index) {
    const LookInfo *info = &look_info[index];
    return json_pack("{sf sb sb}", "width", tidy(info->width), "above", info->above, "winged",
                     info->winged);
}

static json_t *describe_colour(int index) {
    return json_pack("{si}", "colour", (int)colour_info[index].rgb);
}

static json_t *describe_upkeep(int index) {
    return json_pack("{sf}", "price", tidy(upkeep_info[index].price));
}

json_t *tables_to_map(void) {
    const struct {
        const char *name;
        const Vocabulary *words;
        json_t *(*describe)(int index);
    } tables[] = {
        {"species", builtin_words(), describe_species},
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
        {"looks", &look_words, describe_look},
        {"markings", &marking_words},
        {"colours", &colour_words, describe_colour},
        {"upkeep", &upkeep_words, describe_upkeep},
        {"zone_measures", &zone_measure_words},
        {"genes", &gene_words},
        {"healths", &health_words},
        {"disease", &disease_words, describe_disease},
        {"topics", &topic_words},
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
    // Release 1's clients take each row of "species" to be in every world.
    json_t *species = json_object_get(map, "species"), *more = json_array();
    for (json_t *row; (row = json_array_get(species, FIRST_SPECIES));
         json_array_remove(species, FIRST_SPECIES))
        json_array_append(more, row);
    json_object_set_new(map, "more_species", more);
    return map;
}
