// JSON as people type it.
#pragma once

#include <jansson.h>

#include "common/bytes.h"

// Takes normalised text (see common/typed.h). Comments, a comma before a closing bracket, and a
// word processor's quotes and spaces are accepted. A mistake is reported with its place, and
// what to write. The caller owns the result.
json_t *typed_json_parse(Bytes text, Error *err);

// Whether it has nothing but spaces and comments.
bool typed_json_is_empty(Bytes text);

// Writes a value, which it releases, to a file that only its owner can read.
bool typed_json_write(const char *path, json_t *value, Error *err);
