// Messages, between their MessagePack form and Jansson's values. A message is a map, in which the
// key "data" alone may hold binary.
#pragma once

#include <jansson.h>

#include "common/bytes.h"

enum { MAX_MESSAGE_DEPTH = 16, MAX_MESSAGE_ITEMS = 100000 };

// Appends the map. `data`, unless NULL, is added under "data".
void pack_message(const json_t *map, const Bytes *data, Buffer *out);

// The same in two halves, for one map that goes with many data.
void pack_head(const json_t *map, Buffer *out);
void pack_data(Bytes data, Buffer *out);

// Safe on any bytes. The caller owns the result. Unless `data` is NULL, it is set to the binary
// "data" within `message`, or to nothing. Any other value that JSON cannot hold (binary, infinity,
// text that is not UTF-8) becomes an empty map, which no field accepts, and so is refused by name.
json_t *unpack_message(Bytes message, Bytes *data, Error *err);
