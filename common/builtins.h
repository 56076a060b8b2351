// The species that come with the program, from the files in assets/species, in the order of the
// files' names. Every world has the first FIRST_SPECIES, and gains another when an edit names it.
#pragma once

#include "common/species.h"

typedef struct {
    float params[PARAM_COUNT];
    float habitats[HABITAT_COUNT][BIOME_COUNT];
} SpeciesDefaults;

typedef struct {
    Word word;
    const char *one, *many; // "a fox", and "foxes".
    uint32_t colour, dot; // 0xRRGGBB of its lines in charts, and of a dot in place of its picture.
    float picture_width;  // In terrain pixels.
    SpeciesInfo info;     // Its relations are to places in the list of built-ins.
    SpeciesDefaults defaults[LATEST_MODEL]; // From the first model.
} Builtin;

// These are safe on any thread, and what they give lasts as long as the program.
const Vocabulary *builtin_words(void);
const Builtin *builtin_at(int index);
const Builtin *builtin_named(const char *name); // In any letter case. NULL if there is none.
