// JSON for people and charts to read, in which a float has only the digits that it needs.
#pragma once

#include <jansson.h>

#include "common/bytes.h"
#include "common/words.h"

// The caller owns each. A number reads back as the very same float, if readable_put() writes it.
json_t *readable_number(float value);
json_t *readable_word(const Word *word); // A map of its name, label and help.

// Appends the value, on one line, and releases it.
void readable_put(json_t *value, Buffer *out);
