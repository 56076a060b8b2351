#include "core/tables.h"

#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "core/message.h"

#define MAX_VALUE 1e9

// Fills in one row's words, and returns the server's row, or NULL if it has none.
static const json_t *read_word(const json_t *tables, const char *table, const Vocabulary *words,
                               int index, Word *out) {
    const json_t *row = json_array_get(json_object_get(tables, table), (size_t)index);
    *out = *vocabulary_word(words, index);
    if (strcmp(message_text(row, "name"), out->name) != 0)
        return NULL;
    *out = (Word){out->name, message_text(row, "label"), message_text(row, "help")};
    return row;
}

static void read_words(const json_t *tables, const char *table, const Vocabulary *words,
                       Word *out) {
    for (int i = 0; i < words->count; i++)
        read_word(tables, table, words, i, &out[i]);
}

static void read_param(const json_t *tables, Param param, Tables *out) {
    ParamInfo *info = &out->params[param];
    *info = param_info[param];
    const json_t *row = read_word(tables, "params", &param_words, param, &info->word);
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const json_t *initial = json_object_get(row, "initial");
        const char *name = species_info[species].word.name;
        out->has_param[species][param] = json_is_number(json_object_get(initial, name));
        for (size_t model = 0; model < LATEST_MODEL; model++) {
            const json_t *values = json_array_get(json_object_get(row, "defaults"), model);
            out->defaults[model].params[species][param] =
                message_number(values ? values : initial, name, -MAX_VALUE, MAX_VALUE);
        }
    }
    if (!row)
        return;
    info->unit = message_text(row, "unit");
    info->overlay = json_string_value(json_object_get(row, "overlay"));
    info->whole = message_flag(row, "whole");
    info->step = message_number(row, "step", 1e-4, MAX_VALUE);
    info->min = message_number(row, "min", -MAX_VALUE, MAX_VALUE);
    info->max = message_number(row, "max", info->min, MAX_VALUE);
}

static void read_habitat(const json_t *tables, Habitat habitat, Tables *out) {
    HabitatInfo *info = &out->habitats[habitat];
    const json_t *row = read_word(tables, "habitats", &habitat_words, habitat, &info->word);
    info->step = message_number(row, "step", 1e-4, MAX_VALUE);
    info->min = message_number(row, "min", -MAX_VALUE, MAX_VALUE);
    info->max = message_number(row, "max", info->min, MAX_VALUE);
    for (size_t model = 0; model < LATEST_MODEL; model++) {
        const json_t *defaults = json_array_get(json_object_get(row, "defaults"), model);
        for (Species species = 0; species < SPECIES_COUNT; species++) {
            const json_t *values = json_object_get(defaults, species_info[species].word.name);
            out->has_habitat[species][habitat] = json_is_array(values);
            for (Biome biome = 0; biome < BIOME_COUNT; biome++) {
                double value = json_number_value(json_array_get(values, biome));
                out->defaults[model].habitats[species][habitat][biome] =
                    (float)CLAMP(value, info->min, info->max);
            }
        }
    }
}

void tables_read(const json_t *tables, Tables *out) {
    const json_t *row;
    for (int i = 0; i < SPECIES_COUNT; i++) {
        SpeciesInfo *info = &out->species[i];
        *info = species_info[i];
        if ((row = read_word(tables, "species", &species_words, i, &info->word)))
            info->size = message_number(row, "size", 1, MAX_BRUSH_SIZE);
    }
    for (Param param = 0; param < PARAM_COUNT; param++)
        read_param(tables, param, out);
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
        read_habitat(tables, habitat, out);
    for (int i = 0; i < BIOME_COUNT; i++) {
        BiomeInfo *info = &out->biomes[i];
        *info = biome_info[i];
        if ((row = read_word(tables, "biomes", &biome_words, i, &info->word))) {
            info->dark = (uint32_t)message_number(row, "dark", 0, 0xffffff);
            info->light = (uint32_t)message_number(row, "light", 0, 0xffffff);
        }
    }
    for (int i = 0; i < OBSTACLE_KIND_COUNT; i++) {
        ObstacleInfo *info = &out->obstacles[i];
        *info = obstacle_info[i];
        if ((row = read_word(tables, "obstacles", &obstacle_words, i, &info->word)))
            info->radius = message_number(row, "radius", 1, MAX_BRUSH_SIZE);
    }
    read_words(tables, "edges", &edge_words, out->edges);
    read_words(tables, "shapes", &shape_words, out->shapes);
    read_words(tables, "sculpts", &sculpt_words, out->sculpts);
    read_words(tables, "roles", &role_words, out->roles);
    read_words(tables, "actions", &action_words, out->actions);
    read_words(tables, "presets", &preset_words, out->presets);
}
