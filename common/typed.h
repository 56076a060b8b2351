// Text as editors save it.
#pragma once

#include "common/bytes.h"

// Single bytes, or UTF-16 in one order or the other.
typedef enum { TYPED_BYTES, TYPED_LITTLE, TYPED_BIG } TypedUnits;

// Goes by the text's first two bytes.
TypedUnits typed_units(Bytes text);

// Rewrites a file's contents as UTF-8, with no byte order mark, and with "\n" to end each line.
// They may be UTF-8, UTF-16 with or without a mark, or Windows-1252.
void typed_normalise(Buffer *text);

// Reads a file of at most `limit` bytes into an empty buffer, and normalises it.
bool typed_read_file(const char *path, size_t limit, Buffer *text, Error *err);
