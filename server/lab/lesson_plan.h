// The words that make a scenario a lesson: see docs/lessons.md.
#pragma once

#include <jansson.h>

#include "common/error.h"

// Checks a scenario's "lesson". Returns a new map that has exactly "title", "question" and "note",
// which are text, and "steps", a list of texts; or NULL. All of it is a user's text.
json_t *lesson_plan_read(const json_t *map, Error *err);
