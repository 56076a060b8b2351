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

bool hunt_touches(const World *world, int hunter, int prey) {
    const uint8_t *species = world->animals.species;
    float contact =
        (world_species(world, species[hunter])->size + world_species(world, species[prey])->size) /
        2;
    return distance_squared(world, hunter, prey) <= squared(contact);
}

// In order of id, so of two that arrive together, the elder eats.
static void feed(const StepContext *step, Population *hunters) {
    for (int rank = 0; rank < hunters->count; rank++) {
        int slot = hunters->grid.slots[rank];
        if (!hunters->encounters[slot].bites)
            continue;
        Encounter *prey = step_context_encounter(step, hunters->outcomes[slot].prey);
        hunters->encounters[slot].bites = prey->fate == FATE_LIVES;
        if (prey->fate == FATE_LIVES)
            prey->fate = FATE_EATEN;
    }
}

static void forget_the_dead(const StepContext *step, Population *hunters) {
    for (int slot = 0; slot < hunters->count; slot++) {
        int *prey = &hunters->outcomes[slot].prey;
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
