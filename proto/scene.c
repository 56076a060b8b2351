#include "proto/scene.h"

#include <string.h>

#include "common/ids.h"
#include "common/memory.h"

void scene_free(Scene *scene) {
    free(scene->animals);
    obstacles_free(&scene->obstacles);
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
        !settings_same(&a->settings, &b->settings) ||
        !bytes_same(buffer_bytes(&a->grass), buffer_bytes(&b->grass)))
        return false;
    for (int i = 0; i < a->count; i++) {
        const AnimalState *one = &a->animals[i], *other = &b->animals[i];
        if (one->id != other->id || one->herd != other->herd || one->species != other->species ||
            memcmp(one->at, other->at, sizeof one->at) != 0)
            return false;
    }
    for (int i = 0; i < a->obstacles.count; i++)
        if (!obstacle_same(&a->obstacles.items[i], &b->obstacles.items[i]))
            return false;
    return true;
}
