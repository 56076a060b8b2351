// The words that this client shares with the page, from assets/sentences.json. Each is kept whole,
// with {placeholders}, so that it can be translated. The build checks that every key is there.
#pragma once

#include "core/labels.h"

// It lasts as long as the program. For one thread only.
const char *say(const char *key);

// With placeholders, each as its name and its text: SAY("called_here", "name", name). If the
// sentence has a singular and a plural, the one named "count" chooses.
#define SAY(key, ...) sentence_say(key, (const char *[]){__VA_ARGS__, NULL})
Label sentence_say(const char *key, const char *const *values);

// The same for any text. The names and texts end with NULL.
Label sentence_fill(const char *text, const char *const *values);
