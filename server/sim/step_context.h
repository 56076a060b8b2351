// The step's working copy of a world: who is where, and what is to become of them.
//
// An animal has an `index` in the world, a `rank` among its own species in order of id, and a
// `slot` in its species' grid. All the species' slots, end to end, are the `places`.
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

// Lists the indexes from `first` up to `end` whose turn it is, with no branch, and counts them.
static inline int list_turns(const World *world, int first, int end, int *due) {
    const uint32_t *keys = world->animals.random_key;
    uint32_t remainder = (uint32_t)(TURN_TICKS - world->tick % TURN_TICKS) % TURN_TICKS;
    int count = 0;
    for (int i = first; i < end; i++) {
        due[count] = i;
        count += keys[i] % TURN_TICKS == remainder;
    }
    return count;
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
} Outcome;

typedef enum { FATE_LIVES, FATE_EATEN, FATE_FALLS, FATE_STARVES, FATE_DIES_SICK } Fate;

typedef enum { CURRENT_NONE, CURRENT_CARRIES, CURRENT_FOUGHT } Current;

// What bears on others, and so is settled once everyone has moved.
typedef struct {
    int joins; // The slot of the nearest visible kin whose herd would fit with its own.
    int prey;  // The index of its target.
    float work;
    uint8_t current;  // A Current.
    bool leaves : 1;  // It has a herd, and sees none of it.
    bool bites : 1;   // It touches its prey.
    uint8_t fate;     // A Fate.
    uint8_t eaten_by; // A species, if that is its fate.
} Encounter;

// What members ask of one animal.
typedef struct {
    const OwnWaypoint *waypoint; // Its owner's. Each points into the world, or is NULL.
    const Aim *aim;
} Orders;

// One species. Owns its arrays, but for its parts of the step's outcomes and encounters.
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
    Species present[MAX_SPECIES]; // Those with any animals, in order.
    int present_count;
    int *ranks, *places; // By index.
    Outcome *outcomes;   // By place.
    Encounter *encounters;
    int capacity; // Of these four.
    bool has_orders;
    Orders *orders; // By index, if it has.
    int orders_capacity;
    unsigned biomes; // From ground_biomes().
    bool is_level;   // From ground_is_level().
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
    return &step->encounters[step->places[index]];
}
