// The server's lessons: the built-in ones, and the teachers' own in DIR/lessons. These functions
// wait for the disk, and are safe on any thread.
#pragma once

#include <jansson.h>

#include "data/folder.h"

enum { MAX_LESSONS = 200 }; // Of the teachers' own.

// Describes each, with its note: see docs/http.md. Returns a new list, or NULL. A file that makes
// no sense is left out, and logged.
json_t *shelf_list(Folder *folder, Error *err);

// A lesson's scenario, which the caller owns, or NULL.
json_t *shelf_get(const Folder *folder, const char *wanted, Error *err);

// If a scenario's "lesson" is a name, gives the scenario every key of that lesson that it lacks.
bool shelf_fill_in(const Folder *folder, json_t *scenario, Error *err);

bool shelf_has(const Folder *folder, const char *name); // As one of the teachers' own.

// Checks the scenario, and may change it. It replaces any of that name.
bool shelf_put(Folder *folder, const char *name, json_t *scenario, Error *err);
bool shelf_remove(Folder *folder, const char *name, Error *err);
