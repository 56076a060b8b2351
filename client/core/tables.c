#include "core/tables.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/text.h"
#include "core/message.h"
#include "core/sentences.h"
#include "proto/labels.h"

#define MAX_VALUE 1e9
#define OPAQUE 0xff000000U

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
}

static const json_t *row_named(const json_t *tables, const char *table, const char *name) {
    const json_t *rows = json_object_get(tables, table);
    return json_array_get(rows, (size_t)message_find_named(rows, name));
}

// A species' value in a row of parameters or habitats. Release 1 knew only one model.
static const json_t *default_of(const json_t *row, size_t model, const char *species) {
    const json_t *values = json_array_get(json_object_get(row, "defaults"), model);
    return json_object_get(values ? values : json_object_get(row, "initial"), species);
}

static void read_defaults(const json_t *tables, Species species, size_t model, Tables *out) {
    const char *name = out->species[species].word.name;
    const SpeciesInfo *own = &out->species[species].info;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        const json_t *row = row_named(tables, "params", param_info[param].word.name);
        const json_t *value = default_of(row, model, name);
        out->has_param[species][param] = row && species_has_param(own, param);
        out->defaults[model].params[species][param] =
            (float)CLAMP(json_number_value(value), -MAX_VALUE, MAX_VALUE);
    }
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        const HabitatInfo *info = &out->habitats[habitat];
        const json_t *row = row_named(tables, "habitats", info->word.name);
        const json_t *values = default_of(row, model, name);
        out->has_habitat[species][habitat] = row && species_has_habitat(own, habitat);
        for (Biome biome = 0; biome < BIOME_COUNT; biome++)
            out->defaults[model].habitats[species][habitat][biome] = (float)CLAMP(
                json_number_value(json_array_get(values, biome)), info->min, info->max);
    }
}

static void describe_invention(SpeciesRow *it) {
    const SpeciesInfo *info = &it->info;
    TEXT_COPY(it->label, info->name);
    it->label[0] = (char)toupper((unsigned char)it->label[0]);
    it->word.label = it->label;
    it->word.help = say("species.invented");
    it->one = it->many = info->name;
    it->colour =
        (colour_is_pale(info->colour) ? colour_shaded(info->colour) : info->colour) | OPAQUE;
    it->dot = info->colour | OPAQUE;
    it->picture_width = info->size * look_info[info->look].width;
}

static void label_species(const json_t *labels, Species species, Tables *out) {
    SpeciesRow *it = &out->species[species];
    const char *text = labels_text(labels, it->info.name);
    if (text && text_printable_length(text) > 0) {
        TEXT_COPY(it->label, text);
        it->word.label = it->one = it->many = it->label;
    }
    it->hidden = labels_hide(labels, it->info.name);
    it->fixed = labels_are_fixed(labels, it->info.name);
    TEXT_COPY(it->control, it->word.label);
    for (Species other = 0; other < species; other++)
        if (strcmp(out->species[other].word.label, it->word.label) == 0)
            TEXT_COPY(it->control, label("%s (%s)", it->word.label, it->info.name).text);
    if (tables_list(out, species))
        out->listed[out->listed_count++] = species;
}

// What the server says of a built-in species goes before what this build knows of it.
static void add_species(const json_t *tables, const SpeciesInfo *info, const json_t *labels,
                        Tables *out) {
    Species species = out->species_count++;
    const Builtin *own = builtin_at(info->origin);
    const json_t *row =
        row_named(tables, species < FIRST_SPECIES ? "species" : "more_species", info->name);
    SpeciesRow *it = &out->species[species];
    *it = (SpeciesRow){*info,
                       own->word,
                       own->one,
                       own->many,
                       .colour = own->colour | OPAQUE,
                       .dot = own->dot | OPAQUE,
                       .picture_width = own->picture_width};
    if (row)
        it->word = (Word){own->word.name, message_text(row, "label"), message_text(row, "help")};
    if (json_object_get(row, "colour")) {
        it->one = message_text(row, "one");
        it->many = message_text(row, "many");
        it->colour = (uint32_t)message_number(row, "colour", 0, 0xffffff) | OPAQUE;
        it->dot = (uint32_t)message_number(row, "dot", 0, 0xffffff) | OPAQUE;
    }
    if (species_is(info, TRAIT_INVENTED))
        describe_invention(it);
    label_species(labels, species, out);
    for (size_t model = 0; model < LATEST_MODEL; model++)
        read_defaults(tables, species, model, out);
}

Species tables_find_species(const Tables *tables, const char *name) {
    for (Species species = 0; name[0] && species < tables->species_count; species++)
        if (strcmp(tables->species[species].info.name, name) == 0)
            return species;
    return -1;
}

bool tables_list(const Tables *tables, Species species) {
    const SpeciesRow *row = &tables->species[species];
    return species < tables->species_count && species_exists(&row->info) && !row->hidden &&
           species < MAX(tables->world_species_count, FIRST_SPECIES);
}

bool tables_have_inventions(const Tables *tables) {
    for (int i = 0; i < tables->listed_count; i++)
        if (species_is(&tables->species[tables->listed[i]].info, TRAIT_INVENTED))
            return true;
    return false;
}

static Label dressing(const SpeciesInfo *info) {
    return species_is(info, TRAIT_INVENTED)
               ? label(" %06x %s", info->colour, marking_info[info->marking].name)
               : (Label){""};
}

Label animal_art(const SpeciesInfo *info, int frame) {
    return label("animals/%s-%d%s", look_info[info->look].word.name, frame, dressing(info).text);
}

Label waypoint_art(const SpeciesInfo *info) {
    return label("waypoints/%s%s", look_info[info->look].word.name, dressing(info).text);
}

void tables_list_species(const json_t *tables, const Settings *world, const json_t *labels,
                         bool relabel, Tables *out) {
    bool same = !relabel && out->world_species_count == world->species_count;
    for (Species species = 0; same && species < world->species_count; species++)
        same = species_same(&out->species[species].info, &world->species[species]);
    if (same)
        return;
    out->revision++;
    out->species_count = out->listed_count = 0;
    out->world_species_count = world->species_count;
    for (Species species = 0; species < world->species_count; species++)
        add_species(tables, &world->species[species], labels, out);
    const json_t *more = json_object_get(tables, "more_species");
    for (size_t i = 0; i < json_array_size(more) && out->species_count < MAX_SPECIES; i++) {
        const Builtin *offered = builtin_named(message_text(json_array_get(more, i), "name"));
        if (offered && tables_find_species(out, offered->word.name) < 0)
            add_species(tables, &offered->info, labels, out);
    }
    // A frame from a faulty server could have animals of any place.
    for (Species species = out->species_count; species < MAX_SPECIES; species++)
        out->species[species] = out->species[0];
}

void tables_read(const json_t *tables, Tables *out) {
    const json_t *row;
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
    read_words(tables, "genes", &gene_words, out->genes);
    read_words(tables, "healths", &health_words, out->healths);
    read_words(tables, "disease", &disease_words, out->disease);
    read_words(tables, "roles", &role_words, out->roles);
    read_words(tables, "actions", &action_words, out->actions);
    read_words(tables, "presets", &preset_words, out->presets);
    Settings usual = settings_initial(FIRST_MODEL);
    out->can_invent = json_object_get(tables, "looks");
    tables_list_species(tables, &usual, NULL, true, out);
}
