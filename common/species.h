// What a species is made of, and the settings that each has. The species themselves are data in a
// world's Settings, and the built-in ones come from assets/species: the code names none.
// Units are terrain pixels and seconds. The numbers of traits, habitats and parameters are stored
// and sent, so these lists may only be added to, at the end.
#pragma once

#include <stdbool.h>
#include <string.h>

#include "common/error.h"
#include "common/looks.h"

typedef int Species;         // A place in a world's list of species.
typedef uint64_t SpeciesSet; // A bit for each.

enum {
    MAX_SPECIES = 64,
    FIRST_SPECIES = 6, // Every world begins with so many, and release 1's clients know no others.
    SPECIES_NAME_BYTES = 24,
};

// Each is 1 << its number in trait_words.
typedef enum {
    TRAIT_WALKS = 1 << 0, // Feels the ground and obstacles, and makes room for other walkers.
    TRAIT_FLIES = 1 << 1, // Moves in three dimensions, and minds only its own kind.
    TRAIT_HUNTS = 1 << 2, // These two are not stored: they follow from whom it eats and flees.
    TRAIT_HUNTED = 1 << 3,
    TRAIT_WADES = 1 << 4,    // Feels no current.
    TRAIT_GRAZES = 1 << 5,   // With foraging, it eats what grows.
    TRAIT_INVENTED = 1 << 6, // It is not built in, so its design costs energy, and size counts.
    TRAIT_DESIGNED = 1 << 7, // It has been given a home.
    TRAIT_NESTS = 1 << 8,    // It carries food to a nest, by scent, and sees only what is close.
} Trait;

// What a species does about another, or about its own kind.
typedef enum { RELATION_EATS, RELATION_FLEES, RELATION_FOLLOWS, RELATION_COUNT } Relation;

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
    unsigned needs; // Only species with these traits have it.
} HabitatInfo;

#define MIN_MASS 0.05F
enum { MAX_MASS = 20, MIN_SIZE = 2, MAX_SIZE = 40, MAX_HASTE = 10 };

// It has no padding, and its name is filled with zeros, so two can be compared as bytes. A
// species that is removed leaves its place all zeros, so that the others keep theirs.
typedef struct {
    SpeciesSet relations[RELATION_COUNT];
    char name[SPECIES_NAME_BYTES];
    Species stand_in; // Which of the first species a client draws, if it does not know this one.
    unsigned traits;
    float mass, size;
    float haste[BIOME_COUNT]; // Adds this share to the cruising speed.
    int origin;               // The built-in species that it is, or that it comes from.
    int look, marking;
    uint32_t colour; // 0xRRGGBB of its coat, if it is invented.
    int64_t owner;   // The member who invented it, or 0. No rule reads it.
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
    PARAM_TRAIL_FOLLOWING,
    PARAM_SCENT_FADING,
    PARAM_SHADE,
    PARAM_COUNT,
} Param;

typedef struct {
    Word word;
    const char *unit;
    float min, max;
    float step;           // For sliders. Values between steps are allowed, unless `whole`.
    const char *overlay;  // How clients draw it round an animal: "ring", "cone" or NULL.
    unsigned needs, bars; // Only species with the first traits, and not the second, have it.
    bool whole;
    bool foraging;  // It matters only while foraging is on.
    bool newcomers; // It matters only while newcomers are let in.
    bool inherited; // It matters only while it is heritable.
} ParamInfo;

extern const ParamInfo param_info[PARAM_COUNT];
extern const HabitatInfo habitat_info[HABITAT_COUNT];
extern const Vocabulary trait_words, relation_words, param_words, habitat_words;

static inline SpeciesSet species_bit(Species species) {
    return (SpeciesSet)1 << species;
}

static inline Species species_first(SpeciesSet set) { // Of a set that is not empty.
    return __builtin_ctzll(set);
}

static inline void species_set_put(SpeciesSet *set, Species species, bool is_in) {
    *set = (*set & ~species_bit(species)) | (SpeciesSet)is_in << species;
}

static inline bool species_exists(const SpeciesInfo *info) {
    return info->name[0] != '\0';
}

static inline bool species_relates(const SpeciesInfo *info, Relation relation, Species other) {
    return info->relations[relation] >> other & 1;
}

static inline void species_relate(SpeciesInfo *info, Relation relation, Species other, bool holds) {
    species_set_put(&info->relations[relation], other, holds);
}

static inline bool species_same(const SpeciesInfo *a, const SpeciesInfo *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

static inline unsigned species_traits(const SpeciesInfo *info) {
    return info->traits | (info->relations[RELATION_EATS] ? TRAIT_HUNTS : 0) |
           (info->relations[RELATION_FLEES] ? TRAIT_HUNTED : 0);
}

static inline bool species_is(const SpeciesInfo *info, unsigned traits) {
    return (species_traits(info) & traits) == traits;
}

static inline bool species_has_param(const SpeciesInfo *info, Param param) {
    return species_is(info, param_info[param].needs) && !(info->traits & param_info[param].bars);
}

// Whether whoever invents a species may always set it. The others would give energy, or a
// better body, for nothing.
static inline bool param_is_design(Param param) {
    if (param == PARAM_MAX_ACCELERATION || param == PARAM_DRAG_FACTOR || param == PARAM_BODY)
        return false;
    return param == PARAM_FOOD_RANGE ||
           !(param_info[param].foraging || param_info[param].newcomers ||
             param_info[param].inherited);
}

// Its mass goes in proportion.
void species_resize(SpeciesInfo *info, float size);

// Whether a new species could have this name, which is in small letters.
bool species_check_name(const char *field, const char *name, Error *err);

static inline bool species_has_habitat(const SpeciesInfo *info, Habitat habitat) {
    return species_is(info, habitat_info[habitat].needs);
}
