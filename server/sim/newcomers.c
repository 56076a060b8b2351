#include "sim/newcomers.h"

#include "common/text.h"
#include "sim/edit.h"
#include "sim/habitat.h"

enum {
    ARRIVAL_TICKS = 30 * TICKS_PER_SECOND, // Between two chances for one species. They take turns.
    PARTY_SHARE = 8,                       // A party is this part of the usual number.
    PLACES_TRIED = 12,
};

// A place on the edge, and the way in from there.
typedef struct {
    Point at, inward;
} Entrance;

static Entrance draw_entrance(const World *world, Random *random) {
    float last = (float)world->ground.size - 1, along = random_between(random, 0, last);
    const Entrance sides[] = {{{along, 0}, {0, 1}},
                              {{along, last}, {0, -1}},
                              {{0, along}, {1, 0}},
                              {{last, along}, {-1, 0}}};
    return sides[random_below(random, 4)];
}

static Entrance choose_entrance(const World *world, Species species) {
    Random random = {maths_hash(world->seed, (uint64_t)world->tick)};
    Entrance best = draw_entrance(world, &random);
    for (int i = 1; i < PLACES_TRIED; i++) {
        Entrance other = draw_entrance(world, &random);
        if (habitat_liking_at(world, species, other.at) >
            habitat_liking_at(world, species, best.at))
            best = other;
    }
    return best;
}

static void let_in(World *world, Species species) {
    const float *params = world->settings.params[species];
    int usual = (int)params[PARAM_USUAL_NUMBER];
    if (world_population(world, species) >= usual)
        return;
    Entrance entrance = choose_entrance(world, species);
    Command spawn = {CMD_SPAWN,
                     .count = divide_up(usual, PARTY_SHARE),
                     .x = entrance.at.x,
                     .y = entrance.at.y,
                     .radius = NAN,
                     .vx = entrance.inward.x * params[PARAM_CRUISING_SPEED],
                     .vy = entrance.inward.y * params[PARAM_CRUISING_SPEED]};
    TEXT_COPY(spawn.species, world_species(world, species)->name);
    if (edit_check(world, &spawn, &(Error){0})) // A full world takes no more.
        edit_apply(world, &spawn);
}

void newcomers_arrive(World *world) {
    for (Species species = 0; species < world->settings.species_count; species++)
        if ((world->tick + 1) % ARRIVAL_TICKS ==
            (species + 1) * ARRIVAL_TICKS / FIRST_SPECIES % ARRIVAL_TICKS)
            let_in(world, species);
}
