// A world's hash is part of what a release promises, so new state must not change it while that
// state is unused. What release 1 had is hashed as it lay in memory then. Whatever came later is
// hashed under its name, and only where it differs from its default.
#include <string.h>
#include <xxhash.h>

#include "sim/world.h"

#include "common/memory.h"
#include "sim/scent.h"

// How many release 1 had.
enum { FIRST_PARAMS = PARAM_CROWD_LIMIT + 1, FIRST_COLUMNS = 18, FIRST_DEATHS = DEATH_ERASED + 1 };

static void mix(uint64_t *hash, const void *data, size_t size) {
    *hash = maths_hash(*hash, XXH3_64bits(data, size));
}

#define MIX(hash, value) mix(hash, &(value), sizeof(value))

static void mix_name(uint64_t *hash, const char *name) {
    mix(hash, name, strlen(name));
}

static void mix_column(uint64_t *hash, Column column, int count) {
    mix(hash, column.items, (size_t)count * column.item_size);
}

// Field by field wherever a struct has padding, whose bytes could be anything.
static void mix_waypoint_and_tally(uint64_t *hash, const World *world, Species species) {
    MIX(hash, world->settings.waypoints[species].placed);
    MIX(hash, world->settings.waypoints[species].at);
    MIX(hash, world->tallies[species].births);
    mix(hash, world->tallies[species].deaths, FIRST_DEATHS * sizeof(uint32_t));
    MIX(hash, world->tallies[species].work_of_the_dead);
}

static uint64_t hash_first_state(const World *world, const Column *columns) {
    uint64_t hash = maths_hash(world->seed, (uint64_t)world->tick);
    MIX(&hash, world->last_animal);
    MIX(&hash, world->last_obstacle);
    mix(&hash, world->spawned, FIRST_SPECIES * sizeof *world->spawned);

    MIX(&hash, world->ground.size);
    MIX(&hash, world->ground.relief);
    for (int slot = 0; slot < ground_slot_count(&world->ground); slot++)
        MIX(&hash, world->ground.tiles[slot]->hash);

    float params[FIRST_SPECIES][FIRST_PARAMS];
    for (Species species = 0; species < FIRST_SPECIES; species++)
        memcpy(params[species], world->settings.params[species], sizeof params[species]);
    MIX(&hash, params);
    MIX(&hash, world->settings.edge);
    MIX(&hash, world->settings.foraging);
    MIX(&hash, world->settings.regrowth);
    mix(&hash, world->pasture.data, world->pasture.size);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        mix_waypoint_and_tally(&hash, world, species);

    _Static_assert(sizeof(Obstacle) == 16, "An obstacle has no padding");
    mix(&hash, world->obstacles.items, (size_t)world->obstacles.count * sizeof(Obstacle));
    for (int i = 0; i < FIRST_COLUMNS; i++)
        mix_column(&hash, columns[i], world->animals.count);
    return hash;
}

// A setting's name has up to three parts, such as sheep, water and liking. The rest are "".
static void mix_setting(uint64_t *hash, const char *species, const char *biome, const char *name,
                        float value, float initial) {
    if (value == initial)
        return;
    mix_name(hash, species);
    mix_name(hash, biome);
    mix_name(hash, name);
    MIX(hash, value);
}

static void mix_later_settings(uint64_t *hash, const Settings *settings) {
    mix_setting(hash, "", "", "model", (float)settings->model, FIRST_MODEL);
    mix_setting(hash, "", "", "newcomers", settings->newcomers, false);
    for (Species species = 0; species < settings->species_count; species++) {
        const char *name = settings->species[species].name;
        const SpeciesDefaults *initial = settings_defaults(settings, species, settings->model);
        for (int param = species < FIRST_SPECIES ? FIRST_PARAMS : 0; param < PARAM_COUNT; param++)
            mix_setting(hash, name, "", param_info[param].word.name,
                        settings->params[species][param], initial->params[param]);
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            for (Biome biome = 0; biome < BIOME_COUNT; biome++)
                mix_setting(
                    hash, name, biome_info[biome].word.name, habitat_info[habitat].word.name,
                    settings->habitats[species][habitat][biome], initial->habitats[habitat][biome]);
    }
}

static void mix_species(uint64_t *hash, const World *world) {
    const Settings *settings = &world->settings;
    if (settings_have_usual_species(settings))
        return;
    for (Species species = 0; species < settings->species_count; species++) {
        const SpeciesInfo *info = &settings->species[species];
        mix_name(hash, info->name);
        MIX(hash, info->relations);
        MIX(hash, info->traits);
        MIX(hash, info->mass);
        MIX(hash, info->size);
        MIX(hash, info->haste);
        MIX(hash, info->origin);
        MIX(hash, info->look);
        MIX(hash, info->marking);
        MIX(hash, info->colour);
        MIX(hash, world->spawned[species]);
        mix_waypoint_and_tally(hash, world, species);
    }
}

// Each record ends with its owner, which is left out.
static void mix_features(uint64_t *hash, const World *world) {
    static const char *const names[OWNED_LISTS] = {"fences", "zones", "waypoints", "sites"};
    const Features *features = &world->features;
    for (FeatureList list = 0; list < OWNED_LISTS; list++) {
        const ListType *type = &feature_types[list];
        if (features->lists[list])
            mix_name(hash, names[list]);
        for (int i = 0; i < features_count(features, list); i++)
            mix(hash, list_at(type, features->lists[list], i), type->size - sizeof(int64_t));
    }
    for (int i = 0; i < features_count(features, FEATURE_ZONES); i++)
        mix(hash, world_zone_entries(world, features_zone(features, i)->name),
            sizeof(uint32_t[MAX_SPECIES]));
    for (int i = 0; i < world->scents.count; i++)
        mix(hash, world->scents.items[i].cells,
            scent_cell_count(world->ground.size) * sizeof(uint16_t));
    for (Species species = 0; species < world->settings.species_count; species++)
        mix_setting(hash, world_species(world, species)->name, "", "deliveries",
                    (float)world->tallies[species].deliveries, 0);
}

static void mix_disease_and_genes(uint64_t *hash, const World *world) {
    const Settings *settings = &world->settings;
    if (!disease_same(&settings->disease, &usual_disease)) {
        mix_name(hash, "disease");
        MIX(hash, settings->disease);
    }
    for (Species species = 0; species < settings->species_count; species++) {
        const char *name = settings->species[species].name;
        const Tally *tally = &world->tallies[species];
        mix_setting(hash, name, "", "cases", (float)tally->cases, 0);
        mix_setting(hash, name, "", "cases ended", (float)tally->cases_ended, 0);
        mix_setting(hash, name, "", "passed on", (float)tally->passed_on, 0);
        mix_setting(hash, name, "", "died sick", (float)tally->deaths[DEATH_DISEASE], 0);
        for (unsigned left = settings_genes(settings, species); left; left &= left - 1) {
            mix_name(hash, name);
            mix_name(hash, gene_info[__builtin_ctz(left)].word.name);
            MIX(hash, settings->heredity[species][__builtin_ctz(left)]);
        }
    }
}

// Only own waypoints and players make it matter whose an animal is.
static void mix_owners(uint64_t *hash, const World *world) {
    Blob *const *lists = world->features.lists;
    const Blob *users[] = {lists[FEATURE_WAYPOINTS], lists[FEATURE_PLAYERS], world->aims};
    if (!users[0] && !users[1])
        return;
    mix_name(hash, "owners");
    mix(hash, world->animals.owner, (size_t)world->animals.count * sizeof *world->animals.owner);
    for (size_t i = 0; i < COUNT_OF(users); i++)
        if (users[i])
            mix(hash, users[i]->data, users[i]->size);
}

uint64_t world_hash(const World *world) {
    Column columns[ANIMAL_COLUMNS];
    int count = animals_columns(&world->animals, HASHED, columns);
    uint64_t hash = hash_first_state(world, columns);
    mix_later_settings(&hash, &world->settings);
    mix_species(&hash, world);
    mix_features(&hash, world);
    mix_owners(&hash, world);
    mix_disease_and_genes(&hash, world);
    for (int i = FIRST_COLUMNS; i < count; i++) {
        if (column_is_blank(columns[i], world->animals.count))
            continue;
        mix_name(&hash, columns[i].name);
        mix_column(&hash, columns[i], world->animals.count);
    }
    return hash;
}
