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

// How a species gets on in one biome.
typedef struct {
    float drag;  // Force for each unit of speed.
    float grip;  // Multiplies max-acceleration.
    float haste; // Adds this share to the cruising speed.
} Footing;

typedef struct {
    Word word;
    unsigned traits;
    float mass, size;
    Footing footing[BIOME_COUNT];
    float diet[BIOME_COUNT]; // The good that it gets of what grows in each biome, from 0 to 1.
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
    PARAM_COUNT,
} Param;

typedef struct {
    Word word;
    const char *unit;
    float min, max;
    float step; // For sliders. Values between steps are allowed, unless `whole`.
    float initial[SPECIES_COUNT];
    const char *overlay; // How clients draw it round an animal: "ring", "cone" or NULL.
    unsigned needs;      // Only species with these traits have the parameter.
    bool whole;
    bool foraging; // It matters only while foraging is on.
} ParamInfo;

extern const SpeciesInfo species_info[SPECIES_COUNT];
extern const ParamInfo param_info[PARAM_COUNT];
extern const Vocabulary species_words, param_words;

static inline bool species_is(Species species, unsigned traits) {
    return (species_info[species].traits & traits) == traits;
}

static inline bool species_has_param(Species species, Param param) {
    return species_is(species, param_info[param].needs);
}
