// The one rule by which a design costs energy: see "Nothing is free" in docs/species.md.
#pragma once

#include "common/settings.h"

typedef enum {
    UPKEEP_LIVING,
    UPKEEP_SIZE,
    UPKEEP_SPEED,
    UPKEEP_SIGHT,
    UPKEEP_FLIGHT,
    UPKEEP_PREY,
    UPKEEP_MIXED_DIET,
    UPKEEP_COUNT,
} UpkeepPart;

typedef struct {
    Word word;
    float price; // Per cent of a full store each second, for each unit of the part.
} UpkeepInfo;

extern const UpkeepInfo upkeep_info[UPKEEP_COUNT];
extern const Vocabulary upkeep_words;

// In per cent of a full store each second.
typedef struct {
    float parts[UPKEEP_COUNT], total;
} Upkeep;

// The one range that stands for its two, in a design.
static inline float upkeep_sight(const float params[PARAM_COUNT]) {
    return (params[PARAM_FOOD_RANGE] + params[PARAM_FLOCKMATE_RANGE]) / 2;
}

// The two parts that an animal's genes can change, together.
float upkeep_of_speed_and_sight(float top_speed, float sight, float angle);

Upkeep upkeep_of(const SpeciesInfo *info, const float params[PARAM_COUNT]);

// The total for the built-in species that this one comes from, at its defaults.
float upkeep_of_origin(const Settings *settings, Species species);

// What it uses each second just to stay alive. That is its metabolism, which for an invented
// species rises and falls with its upkeep: so a plain copy pays just what its original does.
float upkeep_paid(const Settings *settings, Species species);
