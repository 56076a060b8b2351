#include "sim/scene.h"

#include "common/memory.h"

static void make_room(Population *population, int count) {
    if (!population->members || count > population->capacity) {
        population->capacity = (int)memory_headroom((size_t)count);
        RESIZE(population->members, population->capacity);
        RESIZE(population->movers, population->capacity);
        RESIZE(population->outcomes, population->capacity);
        RESIZE(population->encounters, population->capacity);
    }
    population->count = count;
}

void scene_begin(Scene *scene, const World *world, const atomic_bool *abandon) {
    scene->world = world;
    scene->abandon = abandon;
    atomic_store(&scene->abandoned, false);
    const uint8_t *species = world->animals.species;
    int total = world->animals.count;
    RESERVE(scene->ranks, scene->ranks_capacity, total);
    int *ranks = scene->ranks;

    int counts[SPECIES_COUNT] = {0};
    for (int i = 0; i < total; i++)
        ranks[i] = counts[species[i]]++;
    for (Species each = 0; each < SPECIES_COUNT; each++)
        make_room(&scene->populations[each], counts[each]);
    for (int i = 0; i < total; i++)
        scene->populations[species[i]].members[ranks[i]] = i;
}

static Spot *list_spots(Spot *spots, const Animals *animals, const Population *population) {
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        spots[rank] = (Spot){animals->x[i], animals->y[i], .z = animals->z[i], .index = i};
    }
    return spots + population->count;
}

void scene_index_walkers(Scene *scene) {
    int count = 0;
    for (Species species = 0; species < SPECIES_COUNT; species++)
        count += species_is(species, TRAIT_WALKS) ? scene->populations[species].count : 0;
    Spot *next = grid_begin(&scene->walkers, space_of(scene->world), count);
    for (Species species = 0; species < SPECIES_COUNT; species++)
        if (species_is(species, TRAIT_WALKS))
            next = list_spots(next, &scene->world->animals, &scene->populations[species]);
    grid_sort(&scene->walkers, 8, 16);
}

void scene_index_species(Scene *scene, Species species, const int *herds, const int *herd_sizes) {
    const Animals *animals = &scene->world->animals;
    Population *population = &scene->populations[species];
    Grid *grid = &population->grid;
    list_spots(grid_begin(grid, space_of(scene->world), population->count), animals, population);
    grid_sort(grid, 8,
              56); // Rows so tall that the animals of a block are about as far apart each way.
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        __builtin_prefetch(&population->movers[grid->slots[MIN(rank + 16, population->count - 1)]],
                           1);
        population->movers[grid->slots[rank]] = (Mover){
            animals->vx[i],        animals->vy[i], animals->vz[i],          animals->heading_x[i],
            animals->heading_y[i], herds[rank],    herd_sizes[herds[rank]], animals->luck[i]};
    }
}

void scene_release(Scene *scene) {
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        Population *population = &scene->populations[species];
        free(population->members);
        free(population->movers);
        free(population->outcomes);
        free(population->encounters);
        grid_free(&population->grid);
    }
    free(scene->ranks);
    grid_free(&scene->walkers);
    grid_free(&scene->thicket);
    *scene = (Scene){0};
}
