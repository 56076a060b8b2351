// The words that make a scenario a lesson: see docs/lessons.md.
#pragma once

#include <jansson.h>

#include "common/error.h"
#include "common/words.h"

// Checks a lesson, from a scenario or a room's file. Returns NULL, or a new map that has exactly
// "title", "question" and "note", which are a user's text; "steps", a list of the same; and
// "measures", a list of names from that vocabulary.
json_t *lesson_plan_read(const json_t *map, const Vocabulary *measures, Error *err);

// A new map of what someone may see. The note gives the answer away, so it is for teachers.
json_t *lesson_plan_show(const json_t *plan, bool to_teacher);
