// An experiment as a request or a lesson asks for it: see "Experiments" in docs/http.md.
#pragma once

#include <jansson.h>

#include "common/error.h"
#include "common/words.h"

enum {
    MAX_EXPERIMENT_AXES = 2,
    MAX_EXPERIMENT_VALUES = 50, // Of one axis.
    MAX_EXPERIMENT_RUNS = 2000,
    MAX_EXPERIMENT_TICKS = 108000, // An hour.
};

// Returns NULL, or a new map that has "vary", a list of texts that are yet to be understood;
// "ticks" and "seeds"; and if they were given, a "measure" from that vocabulary and a "species".
json_t *experiment_form_read(const json_t *map, const Vocabulary *measures, Error *err);
