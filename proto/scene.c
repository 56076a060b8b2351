#include "proto/scene.h"

#include <string.h>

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

// A radix sort, from the lowest digit up to the highest that any id has.
void scene_sort(Scene *scene) {
    enum { BITS = 9, DIGITS = 1 << BITS };
    uint32_t all_bits = 0;
    bool is_sorted = true;
    for (int i = 0; i < scene->count; i++) {
        all_bits |= scene->animals[i].id;
        is_sorted &= i == 0 || scene->animals[i - 1].id < scene->animals[i].id;
    }
    if (is_sorted)
        return;
    AnimalState *spare = memory_resize(NULL, (size_t)scene->capacity, sizeof *spare);
    for (int shift = 0; shift < 32 && all_bits >> shift; shift += BITS) {
        int next[DIGITS + 1] = {0};
        for (int i = 0; i < scene->count; i++)
            next[(scene->animals[i].id >> shift) % DIGITS + 1]++;
        for (int digit = 0; digit < DIGITS; digit++)
            next[digit + 1] += next[digit];
        for (int i = 0; i < scene->count; i++)
            spare[next[(scene->animals[i].id >> shift) % DIGITS]++] = scene->animals[i];
        SWAP(scene->animals, spare);
    }
    free(spare);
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

// Whether any animal can have a value but 0. For genes, the settings are quicker to ask.
static bool is_in_use(const Scene *scene, const Animals *animals, Column column) {
    for (Gene gene = 0; gene < GENE_COUNT; gene++)
        if (column.items == animals_gene(animals, gene))
            return settings_all_genes(&scene->settings) & 1U << gene;
    return !column_is_blank(column, animals->count);
}

void scene_take_animals(Scene *scene, const Animals *animals, int world_size) {
    enum { BATCH = 256 };
    scene_resize(scene, animals->count);
    const Animals all = *animals; // A copy, which the compiler knows that no store can change.
    for (int first = 0; first < all.count; first += BATCH) {
        int count = MIN(BATCH, all.count - first);
        uint16_t at[BATCH][AXES + 1]; // A loop of its own can fill this with vectors.
        for (int n = 0, i = first; n < count; n++, i++) {
            at[n][0] = scene_quantise(all.x[i], world_size);
            at[n][1] = scene_quantise(all.y[i], world_size);
            at[n][2] = scene_quantise(all.z[i], world_size);
            at[n][3] = 0;
        }
        AnimalState *seen = scene->animals + first;
        for (int n = 0, i = first; n < count; n++, i++) {
            seen[n] = (AnimalState){all.id[i], all.herd[i], .species = all.species[i],
                                    .velocity = {all.vx[i], all.vy[i], all.vz[i]}};
            memcpy(seen[n].at, at[n], sizeof *at);
        }
    }
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, SENT, columns);
    for (int attribute = 1; attribute < ATTRIBUTE_COUNT && animals->count > 0; attribute++)
        if (is_in_use(scene, animals, columns[attribute]))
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
