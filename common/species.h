// What each species is like, as rows of data: nothing else in the project names a species.
// Units are terrain pixels and seconds. The numbers of species and of parameters are stored and
// sent, so these lists may only be added to, at the end.
#pragma once

#include <stdbool.h>

#include "common/words.h"

typedef enum {
    SPECIES_SHEEP,
    SPECIES_ELEPHANT,
    SPECIES_FOX,
    SPECIES_PENGUIN,
    SPECIES_FLAMINGO,
    SPECIES_SWALLOW,
    SPECIES_COUNT,
} Species;

typedef enum {
    TRAIT_WALKS = 1 << 0, // Feels the ground and obstacles, and makes room for other walkers.
    TRAIT_FLIES = 1 << 1, // Moves in three dimensions, and minds only its own kind.
    TRAIT_HUNTS = 1 << 2,
    TRAIT_HUNTED = 1 << 3,
    TRAIT_WADES = 1 << 4, // Feels no current.
} Trait;

// A model is only a set of defaults. Each behaviour that the second brought is off at 0, which is
// what the first has.
enum { FIRST_MODEL = 1, LATEST_MODEL = 2 };

// How a species gets on in a biome: it has one of each of these for each.
typedef enum {
    HABITAT_LIKING,
    HABITAT_DRAG, // Force for each unit of speed.
    HABITAT_GRIP, // Multiplies max-acceleration.
    HABITAT_FOOD,
    HABITAT_COUNT,
} Habitat;

typedef struct {
    Word word;
    float min, max, step;
    unsigned needs, bars; // Only species with the first traits, and not the second, have it.
} HabitatInfo;

typedef struct {
    Word word;
    unsigned traits;
    float mass, size;
    float habitat[HABITAT_COUNT][BIOME_COUNT]; // The first model's defaults...
    float liking[BIOME_COUNT];                 // ...to which the second adds these.
    float haste[BIOME_COUNT];                  // Adds this share to the cruising speed.
} SpeciesInfo;

enum { FULL_ENERGY = 100 }; // So parameters give energy in per cent.

typedef enum {
    PARAM_HERD_SIZE,
    PARAM_MAX_VELOCITY,
    PARAM_MAX_ACCELERATION,
    PARAM_VIEW_ANGLE,
    PARAM_DRAG_FACTOR,
    PARAM_CRUISING_SPEED,
    PARAM_COMFORT_ZONE,
    PARAM_DANGER_ZONE,
    PARAM_FLOCKMATE_RANGE,
    PARAM_OBSTACLE_RANGE,
    PARAM_SEPARATION,
    PARAM_ALIGNMENT,
    PARAM_COHESION,
    PARAM_NOISE,
    PARAM_HUNGER_THRESHOLD,
    PARAM_INFORMED_SHARE,
    PARAM_METABOLISM,
    PARAM_EFFORT_COST,
    PARAM_APPETITE,
    PARAM_FOOD_RANGE,
    PARAM_FOOD_VALUE,
    PARAM_BREEDING_ENERGY,
    PARAM_BIRTH_RATE,
    PARAM_CROWD_LIMIT,
    PARAM_BODY,
    PARAM_GROUND_RANGE,
    PARAM_WALL_RANGE,
    PARAM_SWIMMING,
    PARAM_PATIENCE,
    PARAM_USUAL_NUMBER,
    PARAM_COUNT,
} Param;

typedef struct {
    Word word;
    const char *unit;
    float min, max;
    float step; // For sliders. Values between steps are allowed, unless `whole`.
    float initial[SPECIES_COUNT];
    const char *overlay;  // How clients draw it round an animal: "ring", "cone" or NULL.
    unsigned needs, bars; // Only species with the first traits, and not the second, have it.
    bool whole;
    bool foraging;                // It matters only while foraging is on.
    bool newcomers;               // It matters only while newcomers are let in.
    float revised[SPECIES_COUNT]; // The second model's defaults. A 0 here leaves the first's.
} ParamInfo;

extern const SpeciesInfo species_info[SPECIES_COUNT];
extern const ParamInfo param_info[PARAM_COUNT];
extern const HabitatInfo habitat_info[HABITAT_COUNT];
extern const Vocabulary species_words, param_words, habitat_words;

static inline bool species_is(Species species, unsigned traits) {
    return (species_info[species].traits & traits) == traits;
}

static inline bool species_fits(Species species, unsigned needs, unsigned bars) {
    return species_is(species, needs) && !(species_info[species].traits & bars);
}

static inline bool species_has_param(Species species, Param param) {
    return species_fits(species, param_info[param].needs, param_info[param].bars);
}

static inline bool species_has_habitat(Species species, Habitat habitat) {
    return species_fits(species, habitat_info[habitat].needs, habitat_info[habitat].bars);
}
