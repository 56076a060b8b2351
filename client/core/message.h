// Fields of what a server sends, read so that a missing or a senseless one does no harm.
#pragma once

#include <jansson.h>

#include "common/bytes.h"

// Borrows both its parts.
typedef struct {
    json_t *map;
    Bytes data;
} Message;

// Borrowed from the map. Empty if it is not there.
const char *message_text(const json_t *map, const char *name);

// Each is brought within its range. What is not there counts as 0.
double message_number(const json_t *map, const char *name, double low, double high);
int64_t message_whole(const json_t *map, const char *name); // From 0 to MAX_WHOLE.
int64_t message_tick(const json_t *map, const char *name);  // From 0 to MAX_TICK.

bool message_flag(const json_t *map, const char *name);
bool message_is(const json_t *map, const char *type);

// The index of the row of a list that has this "name", or -1.
int message_find_named(const json_t *list, const char *name);

// Reads a refusal's "code" and "message".
void message_error(const json_t *map, Error *err);

// The answer that a server would give for this error. The caller owns it.
json_t *message_from_error(const Error *err);
