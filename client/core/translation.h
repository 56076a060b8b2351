// Puts English that is not one of the sentences into the language in use: what the server sends,
// what the shared files say, and errors. Whatever the catalogue lacks stays as it is.
#pragma once

#include "core/sentences.h"

const char *translate(const char *english);

// For one that was made by filling in a pattern, such as "There is no room called {1}.".
Label translate_message(const char *english);

// Changes each text that is under one of the keys that controls.json lists as "prose". Returns the
// value, which may be NULL.
json_t *translate_prose(json_t *value);
