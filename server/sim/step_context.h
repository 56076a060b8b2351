// The step's working copy of a world: who is where, and what is to become of them.
//
// An animal has an `index` in the world, a `rank` among its own species in order of id, and a
// `slot` in its species' grid.
#pragma once

#include <stdatomic.h>

#include "sim/obstacle_index.h"
#include "sim/world.h"

#define TICK_SECONDS (1.0F / TICKS_PER_SECOND)

enum { NOBODY = -1 }; // In place of an index or a slot.

// What an animal does less often than it steers, it does in its turn. Each has a time of its own.
enum { TURN_TICKS = TICKS_PER_SECOND / 2 };

static inline bool has_turn(const World *world, int index) {
    return (world->tick + world->animals.random_key[index]) % TURN_TICKS == 0;
}

// What steering needs to know of an animal, beside its GridEntry.
typedef struct {
    float vx, vy, vz;
    float heading_x, heading_y;
    int32_t herd, herd_size; // The herd's number within this step.
    uint32_t random_key;
} Mover;

// What genes make of an animal, to those who hunt it or flee it.
typedef struct {
    float visibility, top_speed;
} Looks;

// An animal after the tick.
typedef struct {
    float x, y, z, vx, vy, vz;
    float heading_x, heading_y;
    float work;
    int prey; // The index of its target.
} Outcome;

typedef enum { FATE_LIVES, FATE_EATEN, FATE_FALLS, FATE_STARVES, FATE_DIES_SICK } Fate;

typedef enum { CURRENT_NONE, CURRENT_CARRIES, CURRENT_FOUGHT } Current;

// What bears on others, and so is settled once everyone has moved.
typedef struct {
    int joins;        // The slot of the nearest visible kin whose herd would fit with its own.
    bool leaves : 1;  // It has a herd, and sees none of it.
    bool bites : 1;   // It touches its prey.
    uint8_t eaten_by; // A species, if that is its fate.
    uint8_t fate;     // A Fate.
    uint8_t current;  // A Current.
} Encounter;

// What members ask of one animal.
typedef struct {
    const OwnWaypoint *waypoint; // Its owner's. Each points into the world, or is NULL.
    const Aim *aim;
} Orders;

// One species. Owns its arrays.
typedef struct {
    int count, capacity;
    int *members; // Indexes, by rank.
    Grid grid;
    Mover *movers; // These three by slot.
    Outcome *outcomes;
    Encounter *encounters;
    Looks *looks;                  // The same, in a world with genes.
    float view_angle, view_cosine; // Of the species. The second is kept while the first stays.
} Population;

// Borrows the world and the flag, and owns the rest. Starts as {0}.
typedef struct {
    const World *world;
    const atomic_bool *abandon;
    atomic_bool abandoned; // Once work has been skipped, it is too late to lower the flag again.
    Population populations[MAX_SPECIES];
    int *ranks; // By index.
    int ranks_capacity;
    bool has_orders;
    Orders *orders; // By index, if it has.
    int orders_capacity;
    unsigned biomes; // From ground_biomes().
    unsigned genes;  // From settings_all_genes().
    Grid walkers;
    float widest_body; // The radius of the largest among them.
    ObstacleIndex obstacle_index;
    Grid piles; // Of food. Its indexes are among the sites.
} StepContext;

// Sorts the world's animals by species. The indexing functions may then run side by side.
void step_context_begin(StepContext *step, const World *world, const atomic_bool *abandon);
void step_context_index_walkers(StepContext *step);
void step_context_index_piles(StepContext *step);
void step_context_index_orders(StepContext *step);

// Takes the herd number of each rank, and the size of each herd.
void step_context_index_species(StepContext *step, Species species, const int *herds,
                                const int *herd_sizes);
void step_context_release(StepContext *step);

static inline bool step_context_abandoned(StepContext *step) {
    if (step->abandon && atomic_load(step->abandon))
        atomic_store(&step->abandoned, true);
    return atomic_load(&step->abandoned);
}

static inline Orders step_context_orders(const StepContext *step, int index) {
    return step->has_orders ? step->orders[index] : (Orders){0};
}

// The waypoint that an animal knows of, or NULL.
static inline const Point *step_context_goal(const StepContext *step, int index) {
    const OwnWaypoint *own = step_context_orders(step, index).waypoint;
    const Waypoint *shared = &step->world->settings.waypoints[step->world->animals.species[index]];
    return own                                                       ? &own->at
           : shared->placed && world_is_informed(step->world, index) ? &shared->at
                                                                     : NULL;
}

static inline Encounter *step_context_encounter(const StepContext *step, int index) {
    const Population *population = &step->populations[step->world->animals.species[index]];
    return &population->encounters[population->grid.slots[step->ranks[index]]];
}
