#include "sim/hunt.h"

static float distance_squared(const World *world, int a, int b) {
    const Animals *animals = &world->animals;
    return space_distance_squared(space_of(world), (Point){animals->x[a], animals->y[a]},
                                  (Point){animals->x[b], animals->y[b]});
}

int hunt_kept_target(const World *world, int hunter) {
    uint32_t target = world->animals.target[hunter];
    int prey = target ? animals_find(&world->animals, target) : NOBODY;
    if (prey == NOBODY || distance_squared(world, hunter, prey) > squared(CHASE_RANGE))
        return NOBODY;
    return prey;
}

bool hunt_is_fenced_off(const StepContext *step, int hunter, int prey) {
    const World *world = step->world;
    const Animals *animals = &world->animals;
    return fence_stops(&step->obstacle_index.fences, world_species(world, animals->species[hunter]),
                       (Point){animals->x[hunter], animals->y[hunter]},
                       (Point){animals->x[prey], animals->y[prey]});
}

bool hunt_touches(const StepContext *step, int hunter, int prey) {
    const World *world = step->world;
    const uint8_t *species = world->animals.species;
    float contact =
        (world_species(world, species[hunter])->size + world_species(world, species[prey])->size) /
        2;
    return distance_squared(world, hunter, prey) <= squared(contact) &&
           !hunt_is_fenced_off(step, hunter, prey);
}

// Where either is invented, larger prey takes time to bring down: the chance in each tick of
// touching is the ratio of their sizes, to the sixth power.
static bool overpowers(const World *world, int hunter, int prey) {
    const SpeciesInfo *own = world_species(world, world->animals.species[hunter]);
    const SpeciesInfo *other = world_species(world, world->animals.species[prey]);
    if (!((own->traits | other->traits) & TRAIT_INVENTED))
        return true;
    float ratio = own->size / other->size;
    Random random = {maths_hash(maths_hash(world->seed, world->animals.random_key[hunter]),
                                ~(uint64_t)world->tick)};
    return random_unit(&random) < squared(ratio * squared(ratio));
}

// In order of id, so of two that arrive together, the elder eats.
static void feed(const StepContext *step, Population *hunters) {
    for (int rank = 0; rank < hunters->count; rank++) {
        int slot = hunters->grid.slots[rank];
        if (!hunters->encounters[slot].bites)
            continue;
        int index = hunters->encounters[slot].prey;
        Encounter *prey = step_context_encounter(step, index);
        bool eats =
            prey->fate == FATE_LIVES && overpowers(step->world, hunters->members[rank], index);
        hunters->encounters[slot].bites = eats;
        if (eats) {
            prey->fate = FATE_EATEN;
            prey->eaten_by = step->world->animals.species[hunters->members[rank]];
        }
    }
}

static void forget_the_dead(const StepContext *step, Population *hunters) {
    for (int slot = 0; slot < hunters->count; slot++) {
        int *prey = &hunters->encounters[slot].prey;
        if (*prey != NOBODY && step_context_encounter(step, *prey)->fate != FATE_LIVES)
            *prey = NOBODY;
    }
}

void hunt_settle(StepContext *step) {
    for (Species species = 0; species < step->world->settings.species_count; species++)
        if (species_is(world_species(step->world, species), TRAIT_HUNTS))
            feed(step, &step->populations[species]);
    for (Species species = 0; species < step->world->settings.species_count; species++)
        if (species_is(world_species(step->world, species), TRAIT_HUNTS))
            forget_the_dead(step, &step->populations[species]);
}

void hunt_commit(const Population *hunters, Animals *animals) {
    for (int slot = 0; slot < hunters->count; slot++) {
        const Encounter *encounter = &hunters->encounters[slot];
        int i = hunters->grid.entries[slot].index;
        animals->hunger[i] = encounter->bites ? 0 : animals->hunger[i] + TICK_SECONDS;
        animals->target[i] = encounter->prey == NOBODY ? 0 : animals->id[encounter->prey];
    }
}
