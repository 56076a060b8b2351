#include "wander.h"

#include <stdio.h>

#include "common/limits.h"
#include "proto/grass_section.h"

static bool chance(Wander *wander, uint32_t one_in) {
    return random_below(&wander->random, one_in) == 0;
}

static float anywhere(Wander *wander) {
    return random_between(&wander->random, 0, (float)wander->size);
}

static int axes_of(const Wander *wander, const AnimalState *animal) {
    return species_is(&wander->scene.settings.species[animal->species], TRAIT_FLIES) ? AXES
                                                                                     : AXES - 1;
}

static void add_animal(Wander *wander) {
    scene_resize(&wander->scene, wander->scene.count + 1);
    AnimalState *animal = &wander->scene.animals[wander->scene.count - 1];
    wander->last_id += 1 + random_below(&wander->random, 200);
    *animal = (AnimalState){.id = wander->last_id, .herd = wander->last_id};
    animal->species =
        (uint8_t)random_below(&wander->random, (uint32_t)wander->scene.settings.species_count);
    for (int axis = 0; axis < axes_of(wander, animal); axis++) {
        animal->at[axis] = scene_quantise(anywhere(wander), wander->size);
        animal->velocity[axis] = random_between(&wander->random, -MAX_SPEED, MAX_SPEED);
    }
}

static void move_animal(Wander *wander, AnimalState *animal, int ticks) {
    for (int axis = 0; axis < axes_of(wander, animal); axis++) {
        float jolt = chance(wander, 20) ? 60 : 3;
        animal->velocity[axis] += random_between(&wander->random, -jolt, jolt);
        float to =
            scene_pixels(animal->at[axis]) + animal->velocity[axis] * ticks / TICKS_PER_SECOND;
        to -= floorf(to / wander->size) * wander->size;
        animal->at[axis] =
            scene_quantise(chance(wander, 100) ? anywhere(wander) : to, wander->size);
    }
    if (chance(wander, 15))
        animal->herd = 1 + random_below(&wander->random, wander->last_id);
}

static void change_obstacles(Wander *wander) {
    Obstacles *obstacles = &wander->scene.obstacles;
    Obstacles next = {0};
    for (uint32_t id = 1, i = 0; id < 12; id++) {
        bool there = (int)i < obstacles->count && obstacles->items[i].id == id;
        if (chance(wander, 8)) {
            Obstacle obstacle = {id, random_below(&wander->random, OBSTACLE_KIND_COUNT)};
            obstacle.at.x = anywhere(wander);
            obstacle.at.y = anywhere(wander);
            obstacles_append(&next, obstacle);
        } else if (there && !chance(wander, 6)) {
            obstacles_append(&next, obstacles->items[i]);
        }
        i += there;
    }
    obstacles_free(obstacles);
    *obstacles = next;
}

static void change_settings(Wander *wander) {
    Settings *settings = &wander->scene.settings;
    Species species = random_below(&wander->random, (uint32_t)wander->scene.settings.species_count);
    float place = anywhere(wander);
    settings->edge = random_below(&wander->random, EDGE_COUNT);
    settings->waypoints[species] = chance(wander, 3) ? (Waypoint){0} : (Waypoint){true, {place, 7}};
    settings->params[species][PARAM_NOISE] = random_unit(&wander->random);
    settings->habitats[species][HABITAT_GRIP][BIOME_ICE] =
        settings->params[species][PARAM_NOISE] / 2;
    settings->model = FIRST_MODEL + species % LATEST_MODEL;
    settings->newcomers = species % 3;
}

static void change_grass(Wander *wander) {
    Scene *scene = &wander->scene;
    if (chance(wander, scene->settings.foraging ? 12 : 4)) {
        scene->settings.foraging = !scene->settings.foraging;
        scene->settings.regrowth = (float)(MIN_REGROWTH + random_below(&wander->random, 100));
        grass_section_fit(&scene->grass, wander->size, scene->settings.foraging);
    }
    while (scene->grass.size > 0 && !chance(wander, 4)) {
        uint32_t last = (uint32_t)scene->grass.size - 1;
        uint32_t cell =
            chance(wander, 4) ? last * chance(wander, 2) : random_below(&wander->random, last);
        scene->grass.data[cell] = (uint8_t)random_below(&wander->random, GRASS_LEVELS);
    }
}

static void change_list(Wander *wander, FeatureList list, const void *record) {
    Features *features = &wander->scene.features;
    const ListType *type = &feature_types[list];
    Buffer gone = {0}, more = {0};
    for (int i = 0; i < features_count(features, list); i++)
        if (chance(wander, 4))
            buffer_put(&gone, list_at(type, features->lists[list], i), type->size);
    if (!chance(wander, 4))
        buffer_put(&more, record, type->size);
    features_change(features, list, &gone, &more);
}

void wander_change_features(Wander *wander) {
    float x = floorf(anywhere(wander)), y = floorf(anywhere(wander) / 2);
    uint32_t number = random_below(&wander->random, 9);
    Zone zone = {"Pré ", 3, {{x, y}, {0, 0.5F}, {y, x}}, number};
    zone.name[strlen(zone.name)] = (char)('a' + number);
    GlowTile tile = {number};
    for (int i = 0; i < 5; i++)
        tile.levels[random_below(&wander->random, sizeof tile.levels)] = (uint8_t)(50 * i + 1);
    change_list(wander, FEATURE_FENCES, &(Fence){{x, y}, {x, y + 20.25F}, MAX_MEMBER});
    change_list(wander, FEATURE_ZONES, &zone);
    change_list(wander, FEATURE_SITES,
                &(Site){number + 20, number % SITE_KINDS, {x, y}, 1 + 999 * number});
    change_list(wander, FEATURE_GLOW, &tile);
    change_list(wander, FEATURE_WAYPOINTS, &(OwnWaypoint){"sheep", {x, y}, MAX_MEMBER - number});
    change_list(wander, FEATURE_PLAYERS,
                &(Player){number * 999, number, number % FIRST_SPECIES, number % LOSS_COUNT, 2,
                          (uint16_t)number, MAX_ENTRY, number + 1});
    Histogram histogram = {number % FIRST_SPECIES, number % GENE_COUNT, 999, {-0.25F}, {0.5F}};
    histogram.now.counts[number] = histogram.start.counts[HISTOGRAM_BINS - 1] = 1 + 999 * number;
    change_list(wander, FEATURE_HISTOGRAMS, &histogram);
    change_list(wander, FEATURE_CASES,
                &(Case){999 * number, number + 1, number, 1, 2, (uint16_t)x, (uint16_t)y});
    Settings *settings = &wander->scene.settings;
    settings->disease = (Disease){number % 2, {1, 0, (float)number + 1, 0.5F}};
    settings->heredity[histogram.species][histogram.gene] =
        number % 3 ? (Heredity){1, 0.25F, (float)number / 16} : (Heredity){0};
    for (AnimalState *it = wander->scene.animals; it < wander->scene.animals + wander->scene.count;
         it++) {
        it->carrying ^= chance(wander, 5);
        it->health = chance(wander, 5) ? (uint8_t)(number % HEALTH_COUNT) : it->health;
        it->genes[GENE_SHADE] =
            chance(wander, 5) ? (int8_t)(20 * (int)number - GENE_STEPS) : it->genes[GENE_SHADE];
    }
}

Wander wander_new(uint64_t seed, int size, int crowd) {
    Wander wander = {.random = {seed}, .size = size, .crowd = crowd};
    wander.scene.settings = settings_initial(FIRST_MODEL);
    while (wander.scene.count < crowd)
        add_animal(&wander);
    return wander;
}

int wander_on(Wander *wander) {
    static const int strides[] = {2, 2, 2, 2, 2, 0, 1, 3, 8, -2, -8, 256};
    int ticks = strides[random_below(&wander->random, sizeof strides / sizeof *strides)];
    Scene *scene = &wander->scene;
    int kept = 0;
    for (int i = 0; i < scene->count; i++) {
        move_animal(wander, &scene->animals[i], ticks);
        if (!chance(wander, 40))
            scene->animals[kept++] = scene->animals[i];
    }
    scene->count = kept;
    while (scene->count < wander->crowd && !chance(wander, 10))
        add_animal(wander);
    if (chance(wander, 3))
        change_obstacles(wander);
    if (chance(wander, 8))
        change_settings(wander);
    change_grass(wander);
    return ticks;
}

void wander_add_species(Wander *wander) {
    Settings *settings = &wander->scene.settings;
    Species added = settings->species_count++, like = added % FIRST_SPECIES;
    SpeciesInfo *info = &settings->species[added];
    *info = (SpeciesInfo){{[RELATION_EATS] = species_bit(added) | 1},
                          .stand_in = like,
                          .traits = chance(wander, 2) ? TRAIT_FLIES : TRAIT_WALKS,
                          .mass = 2,
                          .size = 9,
                          .haste = {[BIOME_SAND] = 1},
                          .origin = like,
                          .look = added % LOOK_COUNT,
                          .marking = added % MARKING_COUNT,
                          .colour = 0x123456,
                          .owner = MAX_MEMBER - added};
    snprintf(info->name, sizeof info->name, "kind-%d", added);
    memcpy(settings->params[added], settings->params[like], sizeof settings->params[added]);
    settings->params[added][PARAM_NOISE] = 0.25F;
    add_animal(wander);
}
