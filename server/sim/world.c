#include "sim/world.h"

#include <strings.h>

#include "common/grass.h"
#include "common/ids.h"
#include "common/memory.h"
#include "common/text.h"

const ListType aim_type = {sizeof(Aim), MAX_PLAYERS, ids_compare};

World world_new(uint64_t seed, Ground ground) {
    return (World){.seed = seed, .ground = ground, .settings = settings_initial(FIRST_MODEL)};
}

World world_copy(const World *world) {
    World copy = *world;
    copy.ground = ground_share(&world->ground);
    copy.animals = (Animals){0};
    copy.obstacles = (Obstacles){0};
    copy.features = features_share(&world->features);
    blob_retain(world->aims);
    scents_copy(&copy.scents, &world->scents, world->ground.size);
    copy.pasture = copy.zone_tallies = (Buffer){0};
    buffer_set(&copy.zone_tallies, buffer_bytes(&world->zone_tallies));
    buffer_set(&copy.pasture, buffer_bytes(&world->pasture));
    animals_copy(&copy.animals, &world->animals);
    obstacles_copy(&copy.obstacles, &world->obstacles);
    return copy;
}

void world_free(World *world) {
    ground_free(&world->ground);
    animals_free(&world->animals);
    obstacles_free(&world->obstacles);
    features_free(&world->features);
    blob_release(world->aims);
    scents_free(&world->scents);
    buffer_free(&world->pasture);
    buffer_free(&world->zone_tallies);
    *world = (World){0};
}

static size_t count_zone_tallies(const World *world) {
    return world->zone_tallies.size / sizeof(ZoneTally);
}

static ZoneTally *zone_tally_at(const World *world, size_t index) {
    return (ZoneTally *)world->zone_tallies.data + index;
}

static ZoneTally *find_zone_tally(const World *world, const char *zone) {
    for (size_t i = 0; i < count_zone_tallies(world); i++)
        if (strcasecmp(zone_tally_at(world, i)->zone, zone) == 0)
            return zone_tally_at(world, i);
    return NULL;
}

const uint32_t *world_zone_entries(const World *world, const char *zone) {
    static const ZoneTally none;
    const ZoneTally *tally = find_zone_tally(world, zone);
    return tally ? tally->entries : none.entries;
}

// With twice as many tallies as there can be zones, the oldest of a zone that has gone makes room.
ZoneTally *world_zone_tally(World *world, const char *zone) {
    ZoneTally *tally = find_zone_tally(world, zone);
    if (tally)
        return tally;
    size_t count = count_zone_tallies(world), spare = 0;
    if (count >= 2 * (size_t)MAX_ZONES) {
        while (features_find_zone(&world->features, zone_tally_at(world, spare)->zone))
            spare++;
        tally = zone_tally_at(world, spare);
        memmove(tally, tally + 1, (count - spare - 1) * sizeof *tally);
        world->zone_tallies.size -= sizeof *tally;
    }
    tally = memset(buffer_extend(&world->zone_tallies, sizeof *tally), 0, sizeof *tally);
    TEXT_COPY(tally->zone, zone);
    return tally;
}

void world_forget_species(World *world, Species place) {
    world->spawned[place] = 0;
    world->tallies[place] = (Tally){0};
    for (Species hunter = 0; hunter < MAX_SPECIES; hunter++)
        world->tallies[hunter].kills[place] = 0;
    for (size_t i = 0; i < count_zone_tallies(world); i++)
        zone_tally_at(world, i)->entries[place] = 0;
}

Species world_admit_species(World *world, const char *name) {
    bool is_new = settings_find_species(&world->settings, name) < 0;
    Species species = settings_admit_species(&world->settings, name);
    if (is_new && species >= 0)
        world_forget_species(world, species);
    return species;
}

int world_population(const World *world, Species species) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += world->animals.species[i] == species;
    return count;
}

void world_enrol(World *world, int index) {
    enum { LEAST_ENERGY = 40, MOST_ENERGY = 80 }; // Uneven, so that a group does not starve as one.
    Animals *animals = &world->animals;
    Species species = animals->species[index];
    animals->ordinal[index] = world->spawned[species]++;
    uint64_t random_key = maths_hash(species, animals->ordinal[index]);
    animals->random_key[index] = MAX((uint32_t)random_key, 1); // Zero means that it has none yet.
    Random random = {maths_hash(world->seed, random_key)};
    animals->energy[index] = random_between(&random, LEAST_ENERGY, MOST_ENERGY);
}

void world_count_death(World *world, int index, Death cause) {
    Tally *tally = &world->tallies[world->animals.species[index]];
    tally->deaths[cause]++;
    tally->work_of_the_dead += world->animals.energy_spent[index];
}

// The list is left without whatever had that key, and with the record if there is one.
static void replace_record(const ListType *type, Blob **list, const void *key, const void *record) {
    Buffer gone = {0}, more = {0};
    buffer_put(&gone, key, type->size);
    buffer_put(&more, record, record ? type->size : 0);
    list_change(type, list, &gone, &more);
}

void world_put_player(World *world, Player player) {
    const Player *old = features_find_player(&world->features, player.member);
    if (old && old->animal != player.animal)
        replace_record(&aim_type, &world->aims, &(Aim){old->animal}, NULL);
    replace_record(&feature_types[FEATURE_PLAYERS], &world->features.lists[FEATURE_PLAYERS],
                   &player, &player);
}

void world_forget_player(World *world, Player player) {
    ASSERT(!player.animal);
    replace_record(&feature_types[FEATURE_PLAYERS], &world->features.lists[FEATURE_PLAYERS],
                   &player, NULL);
}

void world_set_aim(World *world, Aim aim) {
    replace_record(&aim_type, &world->aims, &aim, &aim);
}

static bool player_is_sound(const World *world, const Player *player) {
    return !player->animal || (animals_find(&world->animals, player->animal) >= 0 &&
                               features_find_steerer(&world->features, player->animal) == player);
}

static void mend_players(World *world) {
    for (int i = 0; i < features_count(&world->features, FEATURE_PLAYERS); i++) {
        Player player = *features_player(&world->features, i);
        if (player_is_sound(world, features_player(&world->features, i)))
            continue;
        player.animal = 0;
        player.loss = LOSS_REMOVED;
        world_put_player(world, player);
    }
    for (int i = world_count_aims(world); i-- > 0;)
        if (!features_find_steerer(&world->features, world_aim(world, i)->animal))
            replace_record(&aim_type, &world->aims, world_aim(world, i), NULL);
}

static bool herd_is_sound(const Animals *animals, int i) {
    int namesake = animals_find(animals, animals->herd[i]);
    return namesake >= 0 && animals->herd[namesake] == animals->herd[i] &&
           animals->species[namesake] == animals->species[i];
}

static bool target_is_sound(const World *world, int i) {
    const Animals *animals = &world->animals;
    if (animals->target[i] == 0)
        return true;
    int prey = animals_find(animals, animals->target[i]);
    return prey >= 0 && prey != i &&
           species_relates(world_species(world, animals->species[i]), RELATION_EATS,
                           animals->species[prey]);
}

// A member of a herd that needs a new name.
typedef struct {
    uint64_t herd; // Its species and the old name.
    int index;
} Orphan;

static int compare_orphans(const void *left, const void *right) {
    const Orphan *a = left, *b = right;
    return a->herd != b->herd ? (a->herd > b->herd) - (a->herd < b->herd) : a->index - b->index;
}

void world_mend_references(World *world) {
    Animals *animals = &world->animals;
    Orphan *orphans = NEW(Orphan, animals->count);
    size_t count = 0;
    for (int i = 0; i < animals->count; i++) {
        if (!target_is_sound(world, i))
            animals->target[i] = 0;
        if (!herd_is_sound(animals, i))
            orphans[count++] = (Orphan){(uint64_t)animals->species[i] << 32 | animals->herd[i], i};
    }
    qsort(orphans, count, sizeof *orphans, compare_orphans);
    for (size_t i = 0, eldest = 0; i < count; i++) {
        if (orphans[i].herd != orphans[eldest].herd)
            eldest = i;
        animals->herd[orphans[i].index] = animals->id[orphans[eldest].index];
    }
    free(orphans);
    mend_players(world);
}

// A speed that the step has limited may be a rounding above the limit.
static bool speed_is_sound(const Animals *animals, int i) {
    return animals_speed(animals, i) <= MAX_SPEED + 1;
}

static void complete_motion(Animals *animals, int i, Space space, bool flies) {
    animals->x[i] = space_clamp(space, animals->x[i]);
    animals->y[i] = space_clamp(space, animals->y[i]);
    animals->z[i] = CLAMP(animals->z[i], 0, flies ? MAX_ALTITUDE : 0);
    if (!flies)
        animals->vz[i] = 0;
    if (!speed_is_sound(animals, i)) {
        float scale = MAX_SPEED / animals_speed(animals, i);
        animals->vx[i] *= scale;
        animals->vy[i] *= scale;
        animals->vz[i] *= scale;
    }
    if (animals->heading_x[i] == 0 && animals->heading_y[i] == 0) {
        float speed = sqrtf(squared(animals->vx[i]) + squared(animals->vy[i]));
        Point heading = speed > 1e-3F ? (Point){animals->vx[i] / speed, animals->vy[i] / speed}
                                      : maths_direction(animals->random_key[i] / 0x1p32);
        animals->heading_x[i] = heading.x;
        animals->heading_y[i] = heading.y;
    }
}

static bool has_species(const World *world, int i) {
    Species species = world->animals.species[i];
    return species < world->settings.species_count && species_exists(world_species(world, species));
}

void world_complete(World *world) {
    Animals *animals = &world->animals;
    for (int i = 0; i < animals->count; i++) {
        if (!has_species(world, i))
            return; // Beyond mending: world_check() will say so.
        if (animals->random_key[i] == 0)
            world_enrol(world, i);
        if (animals->herd[i] == 0)
            animals->herd[i] = animals->id[i];
        complete_motion(animals, i, space_of(world),
                        species_is(world_species(world, animals->species[i]), TRAIT_FLIES));
        world->last_animal = MAX(world->last_animal, animals->id[i]);
    }
    for (int i = 0; i < world->obstacles.count; i++)
        world->last_obstacle = MAX(world->last_obstacle, world->obstacles.items[i].id);
    for (int i = 0; i < features_count(&world->features, FEATURE_SITES); i++)
        world->last_obstacle = MAX(world->last_obstacle, features_site(&world->features, i)->id);
    world_mend_references(world);
}

// False for NaN too.
static bool within(float value, float low, float high) {
    return value >= low && value <= high;
}

static bool on_map(const World *world, Point point) {
    float size = (float)world->ground.size;
    return within(point.x, 0, size) && within(point.y, 0, size);
}

static bool check_habitats(const Settings *settings, Species species, Error *err) {
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        const HabitatInfo *info = &habitat_info[habitat];
        for (Biome biome = 0; biome < BIOME_COUNT; biome++)
            if (!within(settings->habitats[species][habitat][biome], info->min, info->max))
                return FAIL(err, ERROR_DAMAGED, "The %s's %s on %s is out of range.",
                            settings->species[species].name, info->word.name,
                            biome_info[biome].word.name);
    }
    return true;
}

static bool check_disease_and_genes(const Settings *settings, Error *err) {
    for (DiseaseParam param = 0; param < DISEASE_PARAMS; param++)
        if (!within(settings->disease.params[param], disease_info[param].min,
                    disease_info[param].max))
            return FAIL(err, ERROR_DAMAGED, "The disease's %s is out of range.",
                        disease_info[param].word.name);
    for (Species species = 0; species < MAX_SPECIES; species++) {
        for (Gene gene = 0; gene < GENE_COUNT; gene++) {
            const Heredity *it = &settings->heredity[species][gene];
            if (!within(it->spread, 0, 1) || !within(it->mutation, 0, 1) ||
                (it->heritable && !species_exists(&settings->species[species])))
                return FAIL(err, ERROR_DAMAGED, "The heredity of species %d makes no sense.",
                            species);
        }
    }
    return true;
}

static bool species_is_sound(const Settings *settings, Species species) {
    const SpeciesInfo *info = &settings->species[species];
    bool sound = memchr(info->name, 0, sizeof info->name) && text_is_slug(info->name) &&
                 settings_find_species(settings, info->name) == species &&
                 (species >= FIRST_SPECIES ? (unsigned)info->stand_in < FIRST_SPECIES
                                           : info->stand_in == species) &&
                 info->origin >= 0 && info->origin < builtin_words()->count &&
                 (unsigned)info->look < LOOK_COUNT && (unsigned)info->marking < MARKING_COUNT &&
                 info->colour <= MAX_COLOUR && info->owner >= 0 && info->owner <= MAX_MEMBER &&
                 species_is(info, TRAIT_WALKS) != species_is(info, TRAIT_FLIES) &&
                 within(info->mass, MIN_MASS, MAX_MASS) && within(info->size, MIN_SIZE, MAX_SIZE);
    for (Biome biome = 0; biome < BIOME_COUNT; biome++)
        sound &= within(info->haste[biome], 0, MAX_HASTE);
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        for (SpeciesSet left = info->relations[relation]; left; left &= left - 1)
            sound &= species_first(left) < settings->species_count &&
                     species_exists(&settings->species[species_first(left)]);
    return sound;
}

static bool place_is_empty(const Settings *settings, Species place) {
    return place >= FIRST_SPECIES && species_same(&settings->species[place], &(SpeciesInfo){0});
}

static bool check_settings(const World *world, Error *err) {
    const Settings *settings = &world->settings;
    if (settings->model < FIRST_MODEL || settings->model > LATEST_MODEL)
        return FAIL(err, ERROR_DAMAGED, "Model %d is unknown.", settings->model);
    if (settings->species_count < FIRST_SPECIES || settings->species_count > MAX_SPECIES)
        return FAIL(err, ERROR_DAMAGED, "The number of species is out of range.");
    if ((unsigned)settings->edge >= EDGE_COUNT)
        return FAIL(err, ERROR_DAMAGED, "The edge mode is unknown.");
    if (!within(settings->regrowth, MIN_REGROWTH, MAX_REGROWTH))
        return FAIL(err, ERROR_DAMAGED, "The time for regrowth is out of range.");
    for (Species species = 0; species < world->settings.species_count; species++) {
        if (place_is_empty(settings, species))
            continue;
        if (!species_is_sound(settings, species))
            return FAIL(err, ERROR_DAMAGED, "Species %d makes no sense.", species);
        const char *name = settings->species[species].name;
        const float *params = settings->params[species];
        for (Param param = 0; param < PARAM_COUNT; param++)
            if (!within(params[param], param_info[param].min, param_info[param].max))
                return FAIL(err, ERROR_DAMAGED, "The %s's %s is out of range.", name,
                            param_info[param].word.name);
        if (params[PARAM_DANGER_ZONE] >= params[PARAM_COMFORT_ZONE])
            return FAIL(err, ERROR_DAMAGED, "The %s's danger-zone fills its comfort-zone.", name);
        if (!on_map(world, settings->waypoints[species].at))
            return FAIL(err, ERROR_DAMAGED, "The %s's waypoint is outside the world.", name);
        if (!check_habitats(settings, species, err))
            return false;
    }
    return true;
}

// Each record has been checked as it was read.
static bool check_features(const World *world, Error *err) {
    const Features *features = &world->features;
    for (FeatureList list = 0; list < FEATURE_LISTS; list++)
        if (features_count(features, list) > feature_types[list].most)
            return FAIL(err, ERROR_DAMAGED,
                        "There are too many fences, zones, waypoints, nests, piles or players.");
    if (features_count_sites(features, SITE_NEST) != world->scents.count ||
        features_count_sites(features, SITE_FOOD) > MAX_PILES)
        return FAIL(err, ERROR_DAMAGED, "There are too many nests or piles of food.");
    int sites = features_count(features, FEATURE_SITES);
    return sites == 0 || features_site(features, sites - 1)->id <= world->last_obstacle ||
           FAIL(err, ERROR_DAMAGED, "A nest or a pile has an id that was never given out.");
}

static bool check_players(const World *world, Error *err) {
    for (int i = 0; i < features_count(&world->features, FEATURE_PLAYERS); i++)
        if (!player_is_sound(world, features_player(&world->features, i)))
            return FAIL(err, ERROR_DAMAGED, "A player has an animal that is not theirs to steer.");
    for (int i = 0; i < world_count_aims(world); i++) {
        const Aim *aim = world_aim(world, i);
        if (!aim->animal || !features_find_steerer(&world->features, aim->animal) ||
            !on_map(world, aim->at))
            return FAIL(err, ERROR_DAMAGED, "Animal %u has an impossible aim.", aim->animal);
    }
    return true;
}

static bool check_obstacles(const World *world, Error *err) {
    if (world->obstacles.count > MAX_OBSTACLES)
        return FAIL(err, ERROR_DAMAGED, "There are more than %d obstacles.", MAX_OBSTACLES);
    uint32_t previous = 0;
    for (int i = 0; i < world->obstacles.count; i++) {
        const Obstacle *obstacle = &world->obstacles.items[i];
        if (obstacle->id <= previous || obstacle->id > world->last_obstacle)
            return FAIL(err, ERROR_DAMAGED, "Obstacle %u has an id out of order.", obstacle->id);
        if ((unsigned)obstacle->kind >= OBSTACLE_KIND_COUNT)
            return FAIL(err, ERROR_DAMAGED, "Obstacle %u is of an unknown kind.", obstacle->id);
        if (!on_map(world, obstacle->at))
            return FAIL(err, ERROR_DAMAGED, "Obstacle %u is outside the world.", obstacle->id);
        previous = obstacle->id;
    }
    return true;
}

// Each of these says what is wrong with an animal, or gives NULL.
static const char *fault_in_values(const World *world, int i) {
    const Animals *animals = &world->animals;
    if (animals->id[i] <= (i ? animals->id[i - 1] : 0) || animals->id[i] > world->last_animal)
        return "an id out of order";
    if (!has_species(world, i))
        return "an unknown species";
    bool flies = species_is(world_species(world, animals->species[i]), TRAIT_FLIES);
    if (!space_holds(space_of(world), (Point){animals->x[i], animals->y[i]}))
        return "a position outside the world";
    if (!within(animals->z[i], 0, flies ? MAX_ALTITUDE : 0))
        return "an impossible altitude";
    if (!speed_is_sound(animals, i) || (!flies && animals->vz[i] != 0))
        return "an impossible velocity";
    if (!within(squared(animals->heading_x[i]) + squared(animals->heading_y[i]), 0.99F, 1.01F))
        return "a heading that is no unit vector";
    if (animals->patch[i] > (uint32_t)grass_cell_count(world->ground.size))
        return "a patch of food outside the world";
    if (!on_map(world, (Point){animals->anchor_x[i], animals->anchor_y[i]}) ||
        !on_map(world, (Point){animals->haunt_x[i], animals->haunt_y[i]}) ||
        !within(fabsf(animals->detour_x[i]) + fabsf(animals->detour_y[i]), 0, MAX_WORLD_SIZE))
        return "an impossible detour";
    if (!within(fabsf(animals->better_x[i]) + fabsf(animals->better_y[i]), 0, 3))
        return "an impossible way to better ground";
    if (animals->founder[i] >= animals->id[i] || animals->parent[i] >= animals->id[i])
        return "an impossible origin";
    return NULL;
}

static const char *fault_in_references(const World *world, int i) {
    if (!herd_is_sound(&world->animals, i))
        return "a herd that does not exist";
    return target_is_sound(world, i) ? NULL : "a target that it cannot hunt";
}

static bool check_animals(const World *world, const char *(*find_fault)(const World *, int),
                          Error *err) {
    for (int i = 0; i < world->animals.count; i++) {
        const char *fault = find_fault(world, i);
        if (fault)
            return FAIL(err, ERROR_DAMAGED, "Animal %u has %s.", world->animals.id[i], fault);
    }
    return true;
}

static bool check_ranges(const Animals *animals, Error *err) {
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, 0, columns);
    for (const Column *it = columns; it < columns + ANIMAL_COLUMNS; it++)
        for (int i = 0; it->field->most > 0 && i < animals->count; i++)
            if (!(column_value(*it, i) >= it->field->least &&
                  column_value(*it, i) <= it->field->most))
                return FAIL(err, ERROR_DAMAGED, "Animal %u has an impossible %s.", animals->id[i],
                            it->field->name);
    return true;
}

bool world_check(const World *world, Error *err) {
    int size = world->ground.size;
    if (size < MIN_WORLD_SIZE || size > MAX_WORLD_SIZE)
        return FAIL(err, ERROR_DAMAGED, "The world's size, %d, is out of range.", size);
    if (!within(world->ground.relief, 0, MAX_RELIEF))
        return FAIL(err, ERROR_DAMAGED, "The world's relief is out of range.");
    if (world->tick < 0 || world->tick > MAX_TICK)
        return FAIL(err, ERROR_DAMAGED, "The world's tick is out of range.");
    if (world->animals.count > animal_limit(size))
        return FAIL(err, ERROR_DAMAGED, "There are more than %d animals.", animal_limit(size));
    if (world->pasture.size != 0 && world->pasture.size != pasture_bytes(size))
        return FAIL(err, ERROR_DAMAGED, "The pasture does not fit the world.");
    return check_settings(world, err) && check_disease_and_genes(&world->settings, err) &&
           check_obstacles(world, err) && check_features(world, err) &&
           check_ranges(&world->animals, err) && check_animals(world, fault_in_values, err) &&
           check_animals(world, fault_in_references, err) && check_players(world, err);
}
