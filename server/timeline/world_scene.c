#include "timeline/world_scene.h"

#include "sim/pasture.h"
#include "sim/scent_change.h"

void world_scene_take(const World *world, bool same_animals, Scene *scene) {
    if (!settings_same(&scene->settings, &world->settings)) // They are large, and mostly unused.
        scene->settings = world->settings;
    obstacles_copy(&scene->obstacles, &world->obstacles);
    features_set(&scene->features, &world->features);
    pasture_show(world, &scene->grass);
    if (!same_animals)
        scene_take_animals(scene, &world->animals, world->ground.size);
}

bool world_scene_matches(const World *world, const Scene *scene, const Ground *ground) {
    Scene seen = {0};
    world_scene_take(world, false, &seen);
    bool same = scene_same(&seen, scene);
    scene_free(&seen);
    for (int slot = 0; same && slot < ground_slot_count(ground); slot++)
        same = tile_same(world->ground.tiles[slot], ground->tiles[slot]);
    return same;
}

static void impose_animal(Animals *animals, int i, const AnimalState *seen) {
    scene_impose_animal(animals, i, seen);
    if (animals->vx[i] != 0 || animals->vy[i] != 0) // It faces the way it now goes.
        animals->heading_x[i] = animals->heading_y[i] = 0;
}

void world_scene_append(Animals *animals, const AnimalState *seen) {
    int i = animals->count;
    animals_resize(animals, i + 1);
    impose_animal(animals, i, seen);
}

void world_scene_impose(World *world, const Scene *scene, const Ground *ground) {
    Animals animals = {0};
    animals_resize(&animals, scene->count);
    for (int i = 0; i < scene->count; i++) {
        int known = animals_find(&world->animals, scene->animals[i].id);
        if (known >= 0)
            animals_copy_fields(&animals, i, &world->animals, known, 0);
        impose_animal(&animals, i, &scene->animals[i]);
    }
    animals_free(&world->animals);
    world->animals = animals;
    world->settings = scene->settings;
    obstacles_copy(&world->obstacles, &scene->obstacles);
    features_set(&world->features, &scene->features);
    scent_follow_nests(world);
    pasture_impose(world, buffer_bytes(&scene->grass));
    ground_free(&world->ground);
    world->ground = ground_share(ground);
}

void world_state_write(const World *world, StatePlace place, Buffer *out) {
    uint64_t hash = world_hash(world);
    int biome_counts[BIOME_COUNT];
    ground_count_biomes(&world->ground, biome_counts);
    State state = {
        .place = place,
        .size = world->ground.size,
        .hash = &hash,
        .settings = &world->settings,
        .obstacles = &world->obstacles,
        .features = &world->features,
        .biome_counts = biome_counts,
        .animals = &world->animals,
    };
    state_write(&state, out);
}
