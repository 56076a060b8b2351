// An invented species as a file: a scenario with just the commands that make it. See
// docs/species.md.
#pragma once

#include "lab/export.h"

enum { MAX_SPECIES_FILE_BYTES = 64 << 10 };

// The export's labels give its label.
bool species_file_write(Export *export, const Settings *settings, const char *name, Error *err);

// Where a file is to be opened. It only borrows.
typedef struct {
    const Settings *settings;
    const json_t *labels, *lesson;
    const Policy *policy; // NULL for a teacher.
    uint64_t seed;        // For a new name.
} SpeciesDestination;

// A new map of the "name" that it gets there, the "commands" that would make it, and how many were
// "left_out" because a student may not give them. NULL if the text is no such file.
json_t *species_file_open(Bytes text, const SpeciesDestination *to, Error *err);
