// The lessons that come with the program, from assets/lessons. "1-herds.json" is called "herds".
#pragma once

#include "lab/scenario.h"

// Describes each, in order: see docs/http.md. Returns a new list, or NULL.
json_t *lessons_list(bool for_teacher, Error *err);

// If a scenario's "lesson" is the name of one of these, gives the scenario every key of that lesson
// that it lacks.
bool lessons_fill_in(json_t *scenario, Error *err);
