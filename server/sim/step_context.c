#include "sim/step_context.h"

#include "common/memory.h"
#include "sim/inheritance.h"

static void make_room(Population *population, int count) {
    if (!population->members || count > population->capacity) {
        population->capacity = (int)memory_headroom((size_t)count);
        RESIZE(population->members, population->capacity);
        RESIZE(population->movers, population->capacity);
        RESIZE(population->looks, population->capacity);
    }
    population->count = count;
}

void step_context_begin(StepContext *step, const World *world, const atomic_bool *abandon) {
    step->world = world;
    step->abandon = abandon;
    step->biomes = ground_biomes(&world->ground);
    step->is_level = ground_is_level(&world->ground);
    step->genes = settings_all_genes(&world->settings);
    atomic_store(&step->abandoned, false);
    const uint8_t *species = world->animals.species;
    int total = world->animals.count;
    if (!step->ranks || total > step->capacity) {
        step->capacity = (int)memory_headroom((size_t)total);
        RESIZE(step->ranks, step->capacity);
        RESIZE(step->places, step->capacity);
        RESIZE(step->outcomes, step->capacity);
        RESIZE(step->encounters, step->capacity);
    }
    int *ranks = step->ranks;

    int counts[MAX_SPECIES] = {0};
    for (int i = 0; i < total; i++) {
        ASSERT(species[i] < world->settings.species_count);
        ranks[i] = counts[species[i]]++;
    }
    step->widest_body = 0;
    step->present_count = 0;
    for (int each = 0, place = 0; each < world->settings.species_count; place += counts[each++]) {
        make_room(&step->populations[each], counts[each]);
        step->populations[each].outcomes = step->outcomes + place;
        step->populations[each].encounters = step->encounters + place;
        step->populations[each].grid.count = 0;
        if (counts[each] > 0)
            step->present[step->present_count++] = each;
        step->widest_body = MAX(step->widest_body, world_body_radius(world, each));
    }
    for (int i = 0; i < total; i++)
        step->populations[species[i]].members[ranks[i]] = i;
}

static GridEntry *list_bodies(GridEntry *entries, const StepContext *step, Species species) {
    const Animals *animals = &step->world->animals;
    const Population *population = &step->populations[species];
    float radius = world_body_radius(step->world, species);
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        entries[rank] = (GridEntry){animals->x[i], animals->y[i], .radius = radius, .index = i};
    }
    return entries + population->count;
}

void step_context_index_walkers(StepContext *step) {
    int count = 0;
    for (Species species = 0; species < step->world->settings.species_count; species++)
        count += species_is(world_species(step->world, species), TRAIT_WALKS)
                     ? step->populations[species].count
                     : 0;
    GridEntry *next = grid_begin(&step->walkers, space_of(step->world), count);
    for (Species species = 0; species < step->world->settings.species_count; species++)
        if (species_is(world_species(step->world, species), TRAIT_WALKS))
            next = list_bodies(next, step, species);
    grid_sort(&step->walkers, 8, 16);
}

void step_context_index_piles(StepContext *step) {
    const Features *features = &step->world->features;
    GridEntry *next =
        grid_begin(&step->piles, space_of(step->world), features_count_sites(features, SITE_FOOD));
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++) {
        const Site *site = features_site(features, i);
        if (site->kind == SITE_FOOD)
            *next++ = (GridEntry){site->at.x, site->at.y, .index = i};
    }
    grid_sort(&step->piles, 16, 64);
}

// Animals come in groups, so most have the same waypoint as the one before.
void step_context_index_orders(StepContext *step) {
    const World *world = step->world;
    const Animals *animals = &world->animals;
    step->has_orders = world->aims || world->features.lists[FEATURE_WAYPOINTS];
    if (!step->has_orders)
        return;
    RESERVE(step->orders, step->orders_capacity, animals->count);
    const OwnWaypoint *waypoint = NULL;
    for (int i = 0; i < animals->count; i++) {
        if (i == 0 || animals->owner[i] != animals->owner[i - 1] ||
            animals->species[i] != animals->species[i - 1])
            waypoint = features_find_waypoint(&world->features, animals->owner[i],
                                              world_species(world, animals->species[i])->name);
        step->orders[i] = (Orders){waypoint};
    }
    for (int i = 0; i < world_count_aims(world); i++)
        step->orders[animals_find(animals, world_aim(world, i)->animal)].aim = world_aim(world, i);
}

static void index_looks(Population *population, const World *world, Species species) {
    bool hides = world->settings.heredity[species][GENE_SHADE].heritable;
    for (int slot = 0; slot < population->count; slot++) {
        int i = population->grid.entries[slot].index;
        population->looks[slot] = (Looks){hides ? inheritance_visibility(world, i) : 1,
                                          world_gene(world, i, GENE_MAX_VELOCITY)};
    }
}

void step_context_index_species(StepContext *step, Species species, const int *herds,
                                const int *herd_sizes) {
    const Animals *animals = &step->world->animals;
    Population *population = &step->populations[species];
    Grid *grid = &population->grid;
    GridEntry *entries = grid_begin(grid, space_of(step->world), population->count);
    for (int rank = 0; rank < population->count; rank++) {
        int i = population->members[rank];
        entries[rank] = (GridEntry){animals->x[i], animals->y[i], .z = animals->z[i], .index = i};
    }
    // Rows so tall that the animals of a block are about as far apart each way.
    grid_sort(grid, 8, 56);
    int first = (int)(population->outcomes - step->outcomes), count = population->count;
    for (int rank = 0; rank < count; rank++) {
        int i = population->members[rank], slot = grid->slots[rank];
        __builtin_prefetch(&population->movers[grid->slots[MIN(rank + 16, count - 1)]], 1);
        step->places[i] = first + slot;
        population->movers[slot] = (Mover){
            animals->vx[i],        animals->vy[i], animals->vz[i],          animals->heading_x[i],
            animals->heading_y[i], herds[rank],    herd_sizes[herds[rank]], animals->random_key[i]};
    }
    if (step->genes & (1U << GENE_SHADE | 1U << GENE_MAX_VELOCITY))
        index_looks(population, step->world, species);
    float angle = step->world->settings.params[species][PARAM_VIEW_ANGLE];
    if (angle != population->view_angle || angle == 0)
        population->view_cosine = maths_direction(angle / 360.0).x;
    population->view_angle = angle;
}

void step_context_release(StepContext *step) {
    for (Species species = 0; species < MAX_SPECIES; species++) {
        Population *population = &step->populations[species];
        free(population->members);
        free(population->movers);
        free(population->looks);
        grid_free(&population->grid);
    }
    free(step->ranks);
    free(step->places);
    free(step->outcomes);
    free(step->encounters);
    free(step->orders);
    grid_free(&step->walkers);
    grid_free(&step->piles);
    obstacle_index_free(&step->obstacle_index);
    *step = (StepContext){0};
}
