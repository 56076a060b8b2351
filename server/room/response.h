// One student's answer to one question, as a map: see "Answers" in docs/http.md. Private to this
// folder.
#pragma once

#include <jansson.h>

#include "common/error.h"

// Checks it against the question of that step. Returns a new map, which is empty if the answer is
// blank; or NULL.
json_t *response_read(const json_t *given, const json_t *lesson, int step, Error *err);

// Puts "…" wherever a name stands in the answer's text as a word of its own, in the same letter
// case. A very short one would take too much with it, and is let be.
void response_hide_name(json_t *response, const char *name);
