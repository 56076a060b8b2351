// The first species, by name. Only tests name them.
#pragma once

#include "common/builtins.h"
#include "common/command.h"
#include "common/text.h"

enum {
    SPECIES_SHEEP,
    SPECIES_ELEPHANT,
    SPECIES_FOX,
    SPECIES_PENGUIN,
    SPECIES_FLAMINGO,
    SPECIES_SWALLOW,
    SPECIES_ANT, // In a world that has gained no other.
};

static inline const SpeciesInfo *usual(Species species) {
    return &builtin_at(species)->info;
}

static inline Command *name_species(Species species, Command *command) {
    TEXT_COPY(command->species, usual(species)->name);
    return command;
}
