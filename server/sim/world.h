// Everything that the next tick depends on.
#pragma once

#include "common/animals.h"
#include "common/bytes.h"
#include "common/error.h"
#include "common/features.h"
#include "common/obstacles.h"
#include "common/senses.h"
#include "sim/scent.h"
#include "sim/space.h"
#include "terrain/ground.h"

// Rises whenever the same world and commands could give another result.
enum { RULES_VERSION = 1 };

// Fliers like to stay between the floor and the ceiling, and never pass the limit. In pixels.
enum { FLIGHT_FLOOR = 40, FLIGHT_CEILING = 80, MAX_ALTITUDE = 120 };

typedef enum {
    DEATH_EATEN,
    DEATH_STARVED,
    DEATH_FALLEN,
    DEATH_ERASED,
    DEATH_DISEASE,
    DEATH_COUNT
} Death;

// A species' running totals. No rule reads them.
typedef struct {
    uint32_t births, deaths[DEATH_COUNT];
    double work_of_the_dead;     // The living carry their own `energy_spent`.
    uint32_t deliveries;         // Loads of food that it has brought to a nest.
    uint32_t cases, cases_ended; // Of disease. An erased animal's never ends.
    uint32_t passed_on;          // How many others were infected by those whose cases have ended.
    // Release 1 did not keep these two, so they are not hashed.
    uint32_t kills[MAX_SPECIES]; // By the species of the prey.
    uint32_t ticks_alive;        // Only an invented species counts them.
} Tally;

// How many of each species have come into a zone. No rule reads it.
typedef struct {
    char zone[NAME_BYTES];
    uint32_t entries[MAX_SPECIES];
} ZoneTally;

// The point that a steered animal makes for. Its key is the animal. Frames do not carry it.
typedef struct {
    uint32_t animal;
    Point at;
} Aim;

extern const ListType aim_type;

// Owns all its parts.
typedef struct {
    uint64_t seed;
    int64_t tick;
    Ground ground;
    Settings settings;
    Animals animals;
    Obstacles obstacles;
    Features features;
    Blob *aims; // A sorted list.
    Scents scents;
    Buffer pasture;                      // See sim/pasture.h.
    uint32_t last_animal, last_obstacle; // The highest ids given out so far.
    uint32_t spawned[MAX_SPECIES];       // How many of each species there have ever been.
    Tally tallies[MAX_SPECIES];
    Buffer zone_tallies; // An array of ZoneTally, with those of some zones that have gone.
} World;

// An empty world of the first model at tick 0, which takes over the ground.
World world_new(uint64_t seed, Ground ground);
World world_copy(const World *world);
void world_free(World *world);

// Of all the state. Unused additions leave it as earlier releases had it: see hash.c.
uint64_t world_hash(const World *world);

// Whether a world that was read from outside is one that the step can take: ids in order, herds
// and targets that exist, finite values in their ranges, and everything within the edges.
bool world_check(const World *world, Error *err);

// Gives a starting value to whatever is still zero and cannot be seen in a recorded frame
// (heading, random key, energy), and drops references to animals that are not there. Positions and
// speeds that rounding has put just out of range are brought back.
void world_complete(World *world);

// Adds an animal that is about to be removed to its species' tally.
void world_count_death(World *world, int index, Death cause);

// By species, for the zone of this name.
const uint32_t *world_zone_entries(const World *world, const char *zone);
ZoneTally *world_zone_tally(World *world, const char *zone); // It starts one if there is none.

// After animals have gone: renames the herds that were named after them, calls off hunts, and tells
// their players.
void world_mend_references(World *world);

// Adds or replaces that member's record, and drops the aim of an animal that they no longer have.
void world_put_player(World *world, Player player);
void world_forget_player(World *world, Player player); // One who has no animal.

void world_set_aim(World *world, Aim aim);

// Clears the totals of a place in the list of species, for another to take it.
void world_forget_species(World *world, Species place);

// As settings_admit_species(). One that is added starts with no totals.
Species world_admit_species(World *world, const char *name);

int world_population(const World *world, Species species);

// Counts a new animal, whose species is set, and gives it its ordinal, its random key and some
// energy.
void world_enrol(World *world, int index);

static inline const SpeciesInfo *world_species(const World *world, Species species) {
    return &world->settings.species[species];
}

static inline int world_count_aims(const World *world) {
    return list_count(&aim_type, world->aims);
}

static inline const Aim *world_aim(const World *world, int index) {
    return list_at(&aim_type, world->aims, index);
}

// One animal's own value of a parameter that may be heritable.
static inline float world_gene(const World *world, int index, Gene gene) {
    return settings_gene_value(&world->settings, world->animals.species[index], gene,
                               animals_gene(&world->animals, gene)[index]);
}

static inline Senses world_senses(const World *world, int index) {
    const Animals *animals = &world->animals;
    return senses_of(&world->settings, animals->species[index],
                     animals->gene_flockmate_range[index], animals->gene_view_angle[index]);
}

// How far a species' solid body reaches from its centre. It is 0 if it has none.
static inline float world_body_radius(const World *world, Species species) {
    const SpeciesInfo *info = world_species(world, species);
    float solid = species_is(info, TRAIT_WALKS) ? world->settings.params[species][PARAM_BODY] : 0;
    return solid * info->size / 2;
}

// Whether an animal is among the `informed-share` of its species. The informed are spread evenly
// through the order of arrival, so that even a small herd has its share to the nearest animal.
static inline bool world_is_informed(const World *world, int index) {
    double share = world->settings.params[world->animals.species[index]][PARAM_INFORMED_SHARE];
    double before = world->animals.ordinal[index];
    return (int64_t)((before + 1) * share + 0.5) > (int64_t)(before * share + 0.5);
}

static inline Space space_of(const World *world) {
    return (Space){(float)world->ground.size, world->settings.edge == EDGE_WRAP};
}
