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

// If the message's lists are changes to those of the last of its type, makes them whole: see "Lists
// as changes" in docs/protocol.md. `last` may be NULL.
void message_make_whole(json_t *map, const json_t *last);

// Reads a refusal's "code" and "message".
void message_error(const json_t *map, Error *err);

// The answer that a server would give for this error. The caller owns it.
json_t *message_from_error(const Error *err);
