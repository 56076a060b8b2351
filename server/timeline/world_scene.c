#include "timeline/world_scene.h"

#include <string.h>

#include "sim/pasture.h"

void world_scene_take(const World *world, bool same_animals, Scene *scene) {
    scene->settings = world->settings;
    obstacles_copy(&scene->obstacles, &world->obstacles);
    pasture_show(world, &scene->grass);
    if (same_animals)
        return;
    const Animals *animals = &world->animals;
    int size = world->ground.size;
    scene_resize(scene, animals->count);
    for (int i = 0; i < animals->count; i++) {
        scene->animals[i] = (AnimalState){
            .id = animals->id[i],
            .herd = animals->herd[i],
            .species = animals->species[i],
            .at = {scene_quantise(animals->x[i], size), scene_quantise(animals->y[i], size),
                   scene_quantise(animals->z[i], size)},
            .velocity = {animals->vx[i], animals->vy[i], animals->vz[i]},
        };
    }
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
    animals->id[i] = seen->id;
    animals->herd[i] = seen->herd;
    animals->species[i] = seen->species;
    animals->x[i] = scene_pixels(seen->at[0]);
    animals->y[i] = scene_pixels(seen->at[1]);
    animals->z[i] = scene_pixels(seen->at[2]);
    animals->vx[i] = seen->velocity[0];
    animals->vy[i] = seen->velocity[1];
    animals->vz[i] = seen->velocity[2];
    if (animals->vx[i] != 0 || animals->vy[i] != 0) // It faces the way it now goes.
        animals->heading_x[i] = animals->heading_y[i] = 0;
}

void world_scene_append(Animals *animals, const AnimalState *seen) {
    int i = animals->count;
    animals_resize(animals, i + 1);
    impose_animal(animals, i, seen);
    if (!species_is(seen->species, TRAIT_FLIES))
        animals->z[i] = animals->vz[i] = 0;
}

void world_scene_impose(World *world, const Scene *scene, const Ground *ground) {
    Animals animals = {0};
    animals_resize(&animals, scene->count);
    Column to[ANIMAL_COLUMNS], from[ANIMAL_COLUMNS];
    animals_columns(&animals, to);
    animals_columns(&world->animals, from);
    for (int i = 0; i < scene->count; i++) {
        int known = animals_find(&world->animals, scene->animals[i].id);
        for (int column = 0; known >= 0 && column < ANIMAL_COLUMNS; column++) {
            size_t size = to[column].item_size;
            memcpy((char *)to[column].items + i * size,
                   (const char *)from[column].items + known * size, size);
        }
        impose_animal(&animals, i, &scene->animals[i]);
    }
    animals_free(&world->animals);
    world->animals = animals;
    world->settings = scene->settings;
    obstacles_copy(&world->obstacles, &scene->obstacles);
    pasture_impose(world, buffer_bytes(&scene->grass));
    ground_free(&world->ground);
    world->ground = ground_share(ground);
}
