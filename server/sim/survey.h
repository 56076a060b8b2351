// The step's working copy of a world: who is where, and what is to become of them.
//
// An animal has an `index` in the world, a `rank` among its own species in order of id, and a
// `slot` in its species' grid.
#pragma once

#include <stdatomic.h>

#include "sim/thicket.h"

#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)

enum { NOBODY = -1 }; // In place of an index or a slot.

// What an animal does less often than it steers, it does in its turn. Each has a time of its own.
enum { TURN_TICKS = TICKS_PER_SECOND / 2 };

static inline bool has_turn(const World *world, int index) {
    return (world->tick + world->animals.luck[index]) % TURN_TICKS == 0;
}

// What steering needs to know of an animal, beside its Spot.
typedef struct {
    float vx, vy, vz;
    float heading_x, heading_y;
    int32_t herd, herd_size; // The herd's number within this step.
    uint32_t luck;
} Mover;

// An animal after the tick.
typedef struct {
    float x, y, z, vx, vy, vz;
    float heading_x, heading_y;
    float work;
    int prey; // The index of its target.
} Outcome;

typedef enum { FATE_LIVES, FATE_EATEN, FATE_FALLS, FATE_STARVES } Fate;

typedef enum { CURRENT_NONE, CURRENT_CARRIES, CURRENT_FOUGHT } Current;

// What bears on others, and so is settled once everyone has moved.
typedef struct {
    int joins;       // The slot of the nearest visible kin whose herd would fit with its own.
    bool leaves;     // It has a herd, and sees none of it.
    bool bites;      // It touches its prey.
    uint8_t fate;    // A Fate.
    uint8_t current; // A Current.
} Encounter;

// One species. Owns its arrays.
typedef struct {
    int count, capacity;
    int *members; // Indexes, by rank.
    Grid grid;
    Mover *movers; // These three by slot.
    Outcome *outcomes;
    Encounter *encounters;
} Population;

// Borrows the world and the flag, and owns the rest. Starts as {0}.
typedef struct {
    const World *world;
    const atomic_bool *abandon;
    atomic_bool abandoned; // Once work has been skipped, it is too late to lower the flag again.
    Population populations[SPECIES_COUNT];
    int *ranks; // By index.
    int ranks_capacity;
    unsigned biomes; // From ground_biomes().
    Grid walkers;
    float widest_body; // The radius of the largest among them.
    Thicket thicket;
} Survey;

// Sorts the world's animals by species. The two indexing functions may then run side by side.
void survey_begin(Survey *survey, const World *world, const atomic_bool *abandon);
void survey_index_walkers(Survey *survey);

// Takes the herd number of each rank, and the size of each herd.
void survey_index_species(Survey *survey, Species species, const int *herds, const int *herd_sizes);
void survey_release(Survey *survey);

static inline bool survey_abandoned(Survey *survey) {
    if (survey->abandon && atomic_load(survey->abandon))
        atomic_store(&survey->abandoned, true);
    return atomic_load(&survey->abandoned);
}

static inline Encounter *survey_encounter(const Survey *survey, int index) {
    const Population *population = &survey->populations[survey->world->animals.species[index]];
    return &population->encounters[population->grid.slots[survey->ranks[index]]];
}
