#include "sim/survey.h"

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

void survey_begin(Survey *survey, const World *world, const atomic_bool *abandon) {
    survey->world = world;
    survey->abandon = abandon;
    survey->biomes = ground_biomes(&world->ground);
    atomic_store(&survey->abandoned, false);
    const uint8_t *species = world->animals.species;
    int total = world->animals.count;
    RESERVE(survey->ranks, survey->ranks_capacity, total);
    int *ranks = survey->ranks;

    int counts[SPECIES_COUNT] = {0};
    for (int i = 0; i < total; i++)
        ranks[i] = counts[species[i]]++;
    survey->widest_body = 0;
    for (Species each = 0; each < SPECIES_COUNT; each++) {
        make_room(&survey->populations[each], counts[each]);
        survey->widest_body = MAX(survey->widest_body, world_body_radius(world, each));
    }
    for (int i = 0; i < total; i++)
        survey->populations[species[i]].members[ranks[i]] = i;
}

static Spot *list_bodies(Spot *spots, const Survey *survey, Species species) {
    const Animals *animals = &survey->world->animals;
    const Population *population = &survey->populations[species];
    float radius = world_body_radius(survey->world, species);
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        spots[rank] = (Spot){animals->x[i], animals->y[i], .radius = radius, .index = i};
    }
    return spots + population->count;
}

void survey_index_walkers(Survey *survey) {
    int count = 0;
    for (Species species = 0; species < SPECIES_COUNT; species++)
        count += species_is(species, TRAIT_WALKS) ? survey->populations[species].count : 0;
    Spot *next = grid_begin(&survey->walkers, space_of(survey->world), count);
    for (Species species = 0; species < SPECIES_COUNT; species++)
        if (species_is(species, TRAIT_WALKS))
            next = list_bodies(next, survey, species);
    grid_sort(&survey->walkers, 8, 16);
}

void survey_index_species(Survey *survey, Species species, const int *herds,
                          const int *herd_sizes) {
    const Animals *animals = &survey->world->animals;
    Population *population = &survey->populations[species];
    Grid *grid = &population->grid;
    Spot *spots = grid_begin(grid, space_of(survey->world), population->count);
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        spots[rank] = (Spot){animals->x[i], animals->y[i], .z = animals->z[i], .index = i};
    }
    // Rows so tall that the animals of a block are about as far apart each way.
    grid_sort(grid, 8, 56);
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        __builtin_prefetch(&population->movers[grid->slots[MIN(rank + 16, population->count - 1)]],
                           1);
        population->movers[grid->slots[rank]] = (Mover){
            animals->vx[i],        animals->vy[i], animals->vz[i],          animals->heading_x[i],
            animals->heading_y[i], herds[rank],    herd_sizes[herds[rank]], animals->luck[i]};
    }
}

void survey_release(Survey *survey) {
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        Population *population = &survey->populations[species];
        free(population->members);
        free(population->movers);
        free(population->outcomes);
        free(population->encounters);
        grid_free(&population->grid);
    }
    free(survey->ranks);
    grid_free(&survey->walkers);
    thicket_free(&survey->thicket);
    *survey = (Survey){0};
}
