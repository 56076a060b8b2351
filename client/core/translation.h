// Puts English that is not one of the sentences into the language in use: what the server sends,
// what the shared files say, and errors. Whatever the catalogue lacks stays as it is.
#pragma once

#include "core/sentences.h"

const char *translate(const char *english);

// Of a "zone", or of a team or a set-up in a "game". Only the built-in lessons' have translations.
const char *translate_name(const char *context, const char *english);

// For one that was made by filling in a pattern, such as "There is no room called {1}.".
Label translate_message(const char *english);

// Changes each text that is under one of the keys that controls.json lists as "prose". Returns the
// value, which may be NULL.
json_t *translate_prose(json_t *value);

// Only a built-in one, or a copy of one, has its title in the catalogue.
void translate_lesson(json_t *lesson);
