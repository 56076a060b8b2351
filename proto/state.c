#include "proto/state.h"

#include <inttypes.h>

#include "common/text.h"
#include "common/upkeep.h"
#include "proto/labels.h"

// Jansson would print floats with a double's digits, and would need some hundreds of bytes of
// memory for each animal. So it writes only users' text, which needs escaping.

static void put_number(Buffer *out, const char *before, float value) {
    char text[FLOAT_TEXT_BYTES];
    buffer_put_text(out, before);
    buffer_put_text(out, text_from_float(value, text));
}

static void put_text(Buffer *out, const char *before, const char *text) {
    json_t *string = json_string(text);
    char *quoted = json_dumps(string, JSON_ENCODE_ANY);
    buffer_put_text(out, before);
    buffer_put_text(out, quoted ? quoted : "\"\"");
    free(quoted);
    json_decref(string);
}

static void put_point(Buffer *out, const char *before, Point point) {
    buffer_put_text(out, before);
    put_number(out, "[", point.x);
    put_number(out, ",", point.y);
    buffer_put_text(out, "]");
}

static void put_genes(const State *state, int i, Buffer *out) {
    Species species = state->animals->species[i];
    unsigned genes = settings_genes(state->settings, species);
    for (unsigned left = genes; left; left &= left - 1) {
        Gene gene = (Gene)__builtin_ctz(left);
        buffer_printf(out, "%s\"%s\"", left == genes ? ",\"genes\":{" : ",",
                      gene_info[gene].word.name);
        put_number(out, ":",
                   settings_gene_value(state->settings, species, gene,
                                       animals_gene(state->animals, gene)[i]));
    }
    buffer_put_text(out, genes ? "}" : "");
}

// A field that frames do not track is left out while it is 0, but for health where it matters.
static void put_animals(const State *state, Buffer *out) {
    const Animals *animals = state->animals;
    const Settings *settings = state->settings;
    Column columns[ANIMAL_COLUMNS];
    int count = animals_columns(animals, EXPORTED, columns);
    buffer_put_text(out, ",\"animals\":[");
    for (int i = 0; i < animals->count; i++) {
        for (const Column *it = columns; it < columns + count; it++) {
            double value = column_value(*it, i);
            bool is_species = it->items == animals->species;
            if (value == 0 && !is_species && !(it->field->uses & TRACKED) &&
                !(it->items == animals->health && settings->disease.on))
                continue;
            buffer_put_text(out, it > columns ? ",\"" : i ? ",{\"" : "{\"");
            buffer_put_text(out, it->field->name);
            if (is_species)
                buffer_printf(out, "\":\"%s\"", settings->species[(int)value].name);
            else if (it->field->words)
                buffer_printf(out, "\":\"%s\"", animal_field_word(it->field, (int)value));
            else if (it->field->type == ITEM_FLOAT)
                put_number(out, "\":", (float)value);
            else
                buffer_printf(out, "\":%" PRId64, (int64_t)value);
        }
        put_genes(state, i, out);
        bool is_steered = features_find_steerer(state->features, animals->id[i]);
        buffer_put_text(out, is_steered ? ",\"steered\":true}" : "}");
    }
    buffer_put_text(out, "]");
}

static void put_obstacles(const Obstacles *obstacles, Buffer *out) {
    buffer_put_text(out, ",\"obstacles\":[");
    for (int i = 0; i < obstacles->count; i++) {
        const Obstacle *obstacle = &obstacles->items[i];
        buffer_printf(out, "%s{\"id\":%" PRIu32 ",\"kind\":\"%s\"", i ? "," : "", obstacle->id,
                      obstacle_info[obstacle->kind].word.name);
        put_number(out, ",\"x\":", obstacle->at.x);
        put_number(out, ",\"y\":", obstacle->at.y);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "]");
}

static void put_waypoints(const Settings *settings, Buffer *out) {
    buffer_put_text(out, ",\"waypoints\":{");
    for (int species = 0, count = 0; species < settings->species_count; species++) {
        const Waypoint *waypoint = &settings->waypoints[species];
        if (!waypoint->placed)
            continue;
        buffer_printf(out, "%s\"%s\":", count++ ? "," : "", settings->species[species].name);
        put_point(out, "", waypoint->at);
    }
    buffer_put_text(out, "}");
}

static void put_own_waypoints(const State *state, Buffer *out) {
    buffer_put_text(out, ",\"own_waypoints\":[");
    for (int i = 0, count = 0; i < features_count(state->features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *it = features_waypoint(state->features, i);
        if (settings_find_species(state->settings, it->species) < 0)
            continue;
        buffer_printf(out, "%s{\"owner\":%" PRId64 ",\"species\":\"%s\"", count++ ? "," : "",
                      it->owner, it->species);
        put_number(out, ",\"x\":", it->at.x);
        put_number(out, ",\"y\":", it->at.y);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "]");
}

static void put_players(const Features *features, Buffer *out) {
    buffer_put_text(out, ",\"players\":[");
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++) {
        const Player *it = features_player(features, i);
        buffer_printf(out,
                      "%s{\"member\":%" PRId64 ",\"animal\":%" PRIu32 ",\"catches\":%" PRIu32
                      ",\"team\":%d,\"entry\":%d}",
                      i ? "," : "", it->member, it->animal, it->catches, it->team, it->entry);
    }
    buffer_put_text(out, "]");
}

static void put_fences(const Features *features, Buffer *out) {
    buffer_put_text(out, ",\"fences\":[");
    for (int i = 0; i < features_count(features, FEATURE_FENCES); i++) {
        put_point(out, i ? ",[" : "[", features_fence(features, i)->from);
        put_point(out, ",", features_fence(features, i)->to);
        buffer_put_text(out, "]");
    }
    buffer_put_text(out, "]");
}

// Of each species that has any animals, in the zone or out of it.
static void put_head_counts(const State *state, const Zone *zone, Buffer *out) {
    const Animals *animals = state->animals;
    int counts[MAX_SPECIES] = {0};
    SpeciesSet living = 0;
    Aabb bounds = zone_bounds(zone);
    for (int i = 0; i < animals->count; i++) {
        living |= species_bit(animals->species[i]);
        counts[animals->species[i]] +=
            zone_holds(zone, bounds, (Point){animals->x[i], animals->y[i]});
    }
    buffer_put_text(out, ":{");
    for (SpeciesSet left = living; left; left &= left - 1)
        buffer_printf(out, "%s\"%s\":%d", left == living ? "" : ",",
                      state->settings->species[species_first(left)].name,
                      counts[species_first(left)]);
    buffer_put_text(out, "}");
}

static void put_zones(const State *state, Buffer *out) {
    int count = features_count(state->features, FEATURE_ZONES);
    buffer_put_text(out, ",\"zones\":{");
    for (int i = 0; i < count; i++) {
        put_text(out, i ? "," : "", features_zone(state->features, i)->name);
        put_head_counts(state, features_zone(state->features, i), out);
    }
    buffer_put_text(out, "},\"zone_points\":{");
    for (int i = 0; i < count; i++) {
        const Zone *zone = features_zone(state->features, i);
        put_text(out, i ? "," : "", zone->name);
        for (int corner = 0; corner < zone->count; corner++)
            put_point(out, corner ? "," : ":[", zone->corners[corner]);
        buffer_put_text(out, "]");
    }
    buffer_put_text(out, "}");
}

static void put_sites(const Features *features, SiteKind kind, const char *key, const char *loads,
                      Buffer *out) {
    buffer_printf(out, ",\"%s\":[", key);
    for (int i = 0, count = 0; i < features_count(features, FEATURE_SITES); i++) {
        const Site *site = features_site(features, i);
        if (site->kind != kind)
            continue;
        put_number(out, count++ ? ",{\"x\":" : "{\"x\":", site->at.x);
        put_number(out, ",\"y\":", site->at.y);
        buffer_printf(out, ",\"%s\":%" PRId64 ",\"id\":%" PRIu32 "}", loads, site->loads, site->id);
    }
    buffer_put_text(out, "]");
}

// A map with an entry for each species, which is itself a map.
typedef void SpeciesWriter(const State *state, Species species, Buffer *out);

static void put_by_species(const State *state, const char *key, SpeciesWriter *put, Buffer *out) {
    const Settings *settings = state->settings;
    buffer_printf(out, ",\"%s\":{", key);
    for (Species species = 0; species < settings->species_count; species++) {
        if (!species_exists(&settings->species[species]))
            continue;
        buffer_printf(out, "%s\"%s\":{", species ? "," : "", settings->species[species].name);
        put(state, species, out);
        buffer_put_text(out, "}");
    }
    buffer_put_text(out, "}");
}

static void put_params(const State *state, Species species, Buffer *out) {
    for (int param = 0, count = 0; param < PARAM_COUNT; param++)
        if (species_has_param(&state->settings->species[species], param)) {
            buffer_printf(out, "%s\"%s\"", count++ ? "," : "", param_info[param].word.name);
            put_number(out, ":", state->settings->params[species][param]);
        }
}

static void put_habitat(const Settings *settings, Species species, Biome biome, Buffer *out) {
    buffer_printf(out, "%s\"%s\":{", biome ? "," : "", biome_info[biome].word.name);
    for (int habitat = 0, count = 0; habitat < HABITAT_COUNT; habitat++)
        if (species_has_habitat(&settings->species[species], habitat)) {
            buffer_printf(out, "%s\"%s\"", count++ ? "," : "", habitat_info[habitat].word.name);
            put_number(out, ":", settings->habitats[species][habitat][biome]);
        }
    buffer_put_text(out, "}");
}

static void put_habitats(const State *state, Species species, Buffer *out) {
    for (Biome biome = 0; biome < BIOME_COUNT; biome++)
        put_habitat(state->settings, species, biome, out);
}

static void put_heredity(const State *state, Species species, Buffer *out) {
    for (int gene = 0, count = 0; gene < GENE_COUNT; gene++) {
        const Heredity *it = &state->settings->heredity[species][gene];
        if (!it->heritable)
            continue;
        buffer_printf(out, "%s\"%s\"", count++ ? "," : "", gene_info[gene].word.name);
        put_number(out, ":{\"spread\":", it->spread);
        put_number(out, ",\"mutation\":", it->mutation);
        buffer_put_text(out, "}");
    }
}

static void put_disease(const Disease *disease, Buffer *out) {
    for (DiseaseParam param = 0; param < DISEASE_PARAMS; param++) {
        buffer_printf(out, "%s\"%s\"", param ? "," : ",\"disease\":{",
                      disease_info[param].word.name);
        put_number(out, ":", disease->params[param]);
    }
    buffer_put_text(out, "}");
}

static void put_relation(const Settings *settings, Species species, Relation relation,
                         Buffer *out) {
    buffer_printf(out, ",\"%s\":[", vocabulary_word(&relation_words, relation)->name);
    for (Species other = 0, count = 0; other < settings->species_count; other++)
        if (species_relates(&settings->species[species], relation, other))
            buffer_printf(out, "%s\"%s\"", count++ ? "," : "", settings->species[other].name);
    buffer_put_text(out, "]");
}

static void put_label(const json_t *labels, const char *species, Buffer *out) {
    const char *label = labels_text(labels, species);
    if (labels_hide(labels, species))
        buffer_put_text(out, ",\"hidden\":true");
    else if (label)
        put_text(out, ",\"label\":", label);
}

static void put_description(const State *state, Species species, Buffer *out) {
    const SpeciesInfo *info = &state->settings->species[species];
    put_number(out, "\"size\":", info->size);
    put_number(out, ",\"mass\":", info->mass);
    buffer_printf(out, ",\"flies\":%s,\"grazes\":%s,\"look\":\"%s\"",
                  species_is(info, TRAIT_FLIES) ? "true" : "false",
                  species_is(info, TRAIT_GRAZES) ? "true" : "false",
                  look_info[info->look].word.name);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        put_relation(state->settings, species, relation, out);
    if (species_is(info, TRAIT_INVENTED)) {
        buffer_printf(out, ",\"origin\":\"%s\",\"colour\":\"#%06x\",\"marking\":\"%s\"",
                      builtin_at(info->origin)->word.name, info->colour,
                      marking_info[info->marking].name);
        put_number(out, ",\"upkeep\":", upkeep_paid(state->settings, species));
    }
    if (info->owner)
        buffer_printf(out, ",\"owner\":%" PRId64, info->owner);
    put_label(state->place.labels, info->name, out);
}

void state_write(const State *state, Buffer *out) {
    const StatePlace *place = &state->place;
    buffer_printf(out,
                  "{\"tick\":%" PRId64 ",\"head\":%" PRId64 ",\"branch\":%" PRId64
                  ",\"paused\":%s,\"size\":%d,\"edge\":\"%s\"",
                  place->tick, place->head, place->branch, place->paused ? "true" : "false",
                  state->size, edge_info[state->settings->edge].name);
    buffer_printf(out, ",\"foraging\":%s", state->settings->foraging ? "true" : "false");
    put_number(out, ",\"regrowth\":", state->settings->regrowth);
    if (state->hash)
        buffer_printf(out, ",\"hash\":\"%016" PRIx64 "\"", *state->hash);
    put_animals(state, out);
    put_obstacles(state->obstacles, out);
    put_waypoints(state->settings, out);
    for (int biome = 0; biome < BIOME_COUNT; biome++)
        buffer_printf(out, "%s\"%s\":%d", biome ? "," : ",\"biomes\":{",
                      biome_info[biome].word.name, state->biome_counts[biome]);
    buffer_put_text(out, "}");
    put_by_species(state, "params", put_params, out);
    buffer_printf(out, ",\"model\":%d,\"newcomers\":%s", state->settings->model,
                  state->settings->newcomers ? "true" : "false");
    put_by_species(state, "habitats", put_habitats, out);
    put_by_species(state, "species", put_description, out);
    put_fences(state->features, out);
    put_zones(state, out);
    put_sites(state->features, SITE_NEST, "nests", "delivered", out);
    put_sites(state->features, SITE_FOOD, "food", "amount", out);
    put_own_waypoints(state, out);
    put_players(state->features, out);
    if (settings_all_genes(state->settings))
        put_by_species(state, "heredity", put_heredity, out);
    if (state->settings->disease.on)
        put_disease(&state->settings->disease, out);
    buffer_put_text(out, "}\n");
}

void state_write_scene(StatePlace place, int size, Scene *scene, const int *biome_counts,
                       Buffer *out) {
    scene_sort(scene);
    Animals animals = {0};
    animals_resize(&animals, scene->count);
    for (int i = 0; i < scene->count; i++)
        scene_impose_animal(&animals, i, &scene->animals[i]);
    state_write(&(State){.place = place,
                         .size = size,
                         .settings = &scene->settings,
                         .obstacles = &scene->obstacles,
                         .features = &scene->features,
                         .biome_counts = biome_counts,
                         .animals = &animals},
                out);
    animals_free(&animals);
}
