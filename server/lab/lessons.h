// Lessons as files: those that come with the program, from assets/lessons, and what any must be.
// "1-herds.json" is called "herds".
#pragma once

#include "lab/scenario.h"

// The text of a built-in lesson, by its name in any letter case. Empty if there is none.
Bytes lessons_builtin(const char *wanted);

// Describes each of those, in order, with its note. Returns a new list, or NULL.
json_t *lessons_list_builtin(Error *err);

// The same for one lesson's text: see docs/http.md.
json_t *lessons_describe(const char *name, Bytes text, Error *err);

// Checks a scenario with a lesson, and makes it need nothing else: a terrain from the `library`
// folder is put into it.
bool lessons_complete(json_t *scenario, const char *library, Error *err);

// Appends a checked one as a file, with a line for each command. The note is only for a teacher.
bool lessons_write(json_t *scenario, bool for_teacher, Buffer *out, Error *err);
