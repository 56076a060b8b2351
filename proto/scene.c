#include "proto/scene.h"

#include <stddef.h>
#include <string.h>

#include "common/ids.h"
#include "common/memory.h"

void scene_free(Scene *scene) {
    free(scene->animals);
    obstacles_free(&scene->obstacles);
    features_free(&scene->features);
    buffer_free(&scene->grass);
    *scene = (Scene){0};
}

void scene_resize(Scene *scene, int count) {
    RESERVE(scene->animals, scene->capacity, count);
    scene->count = count;
}

void scene_sort(Scene *scene) {
    if (scene->count > 1)
        qsort(scene->animals, (size_t)scene->count, sizeof *scene->animals, ids_compare);
}

bool scene_same(const Scene *a, const Scene *b) {
    if (a->count != b->count || a->obstacles.count != b->obstacles.count ||
        !settings_same(&a->settings, &b->settings) || !features_same(&a->features, &b->features) ||
        !bytes_same(buffer_bytes(&a->grass), buffer_bytes(&b->grass)))
        return false;
    for (int i = 0; i < a->count; i++) {
        const AnimalState *one = &a->animals[i], *other = &b->animals[i];
        if (one->id != other->id || one->herd != other->herd ||
            memcmp(one->attributes, other->attributes, ATTRIBUTE_COUNT) != 0 ||
            memcmp(one->at, other->at, sizeof one->at) != 0)
            return false;
    }
    for (int i = 0; i < a->obstacles.count; i++)
        if (!obstacle_same(&a->obstacles.items[i], &b->obstacles.items[i]))
            return false;
    return true;
}

enum {
    EVERY_GENE = (1 << GENE_COUNT) - 1,
    FIRST_GENE = offsetof(AnimalState, genes) - offsetof(AnimalState, attributes),
};

void scene_take_animals(Scene *scene, const Animals *animals, int world_size) {
    scene_resize(scene, animals->count);
    const Animals all = *animals; // Copies, which the compiler knows that no store can change.
    AnimalState *seen = scene->animals;
    for (int i = 0; i < all.count; i++) {
        seen[i] = (AnimalState){
            .id = all.id[i],
            .herd = all.herd[i],
            .species = all.species[i],
            .at = {scene_quantise(all.x[i], world_size), scene_quantise(all.y[i], world_size),
                   scene_quantise(all.z[i], world_size)},
            .velocity = {all.vx[i], all.vy[i], all.vz[i]},
        };
    }
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, SENT, columns);
    uint64_t unused = (uint64_t)(~settings_all_genes(&scene->settings) & EVERY_GENE) << FIRST_GENE;
    for (int attribute = 1; attribute < ATTRIBUTE_COUNT && animals->count > 0; attribute++)
        if (!(unused >> attribute & 1) && !column_is_blank(columns[attribute], animals->count))
            column_attributes(columns[attribute], animals->count,
                              &scene->animals->attributes[attribute], sizeof(AnimalState));
}

void scene_impose_animal(Animals *animals, int index, const AnimalState *seen) {
    animals->id[index] = seen->id;
    animals->herd[index] = seen->herd;
    animals->species[index] = seen->species;
    animals->x[index] = scene_pixels(seen->at[0]);
    animals->y[index] = scene_pixels(seen->at[1]);
    animals->z[index] = scene_pixels(seen->at[2]);
    animals->vx[index] = seen->velocity[0];
    animals->vy[index] = seen->velocity[1];
    animals->vz[index] = seen->velocity[2];
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, SENT, columns);
    for (int attribute = 1; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (column_attribute(columns[attribute], index) != seen->attributes[attribute])
            column_set_attribute(columns[attribute], index, seen->attributes[attribute]);
    }
}
