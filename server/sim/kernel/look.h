// Lists whom the animal in the first lane sees, where the rules only sum them up.
#pragma once

#include "sim/kernel/rules.h"

typedef struct {
    Seen *own_herd, *others;
} Roll;

INLINE void visit_roll(void *findings, const Block *block, const Breed *breed, const Sight *sight,
                       bool in_depth) {
    (void)in_depth;
    const Roll *roll = findings;
    const Animals *animals = &breed->survey->world->animals;
    int own = block->index[0], other = sight->spot->index;
    if (!sight->in_view[0] || other == own)
        return;
    Seen *seen = animals->herd[other] == animals->herd[own] ? roll->own_herd : roll->others;
    if (seen->count < MAX_SEEN)
        seen->ids[seen->count] = animals->id[other];
    seen->count++;
}

static void look_at(const Block *block, const Breed *breed, const Grid *grid, float range,
                    Roll roll) {
    roll.own_herd->range = roll.others->range = space_sight(breed->space, range);
    scan(block, breed, grid, range, visit_roll, &roll);
}

static void look_round(const Block *block, const Breed *breed, Seen seen[SEEN_KINDS]) {
    const Survey *survey = breed->survey;
    float range = breed->params[PARAM_FLOCKMATE_RANGE];
    look_at(block, breed, &breed->population->grid, range,
            (Roll){&seen[SEEN_FLOCKMATES], &seen[SEEN_STRANGERS]});
    look_at(block, breed, breed->flies ? &breed->population->grid : &survey->walkers,
            breed->params[PARAM_COMFORT_ZONE], (Roll){&seen[SEEN_CROWD], &seen[SEEN_CROWD]});
    for (Species species = 0; species < SPECIES_COUNT; species++) {
        const Grid *grid = &survey->populations[species].grid;
        if (breed->hunted && species_is(species, TRAIT_HUNTS))
            look_at(block, breed, grid, ALARM_RANGE,
                    (Roll){&seen[SEEN_HUNTERS], &seen[SEEN_HUNTERS]});
        if (breed->hunts && species_is(species, TRAIT_HUNTED))
            look_at(block, breed, grid, range, (Roll){&seen[SEEN_PREY], &seen[SEEN_PREY]});
    }
}
