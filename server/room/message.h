// The server's messages, packed and ready to send: see docs/protocol.md. The caller owns each blob.
// An `id` is that of the command being answered, or NULL; it is only borrowed.
#pragma once

#include <jansson.h>

#include "common/bytes.h"
#include "timeline/timeline.h"

// Packs any message, and releases the map.
Blob *message_seal(json_t *map, const Bytes *data);

Blob *message_ack(json_t *id, const Receipt *receipt);
Blob *message_ack_with(json_t *id, const Receipt *receipt, json_t *more); // Releases the map.
json_t *message_refusal(const Error *err); // What an error says, over HTTP too.
Blob *message_error(json_t *id, const Error *err);
Blob *message_bye(const char *code, const char *text, const char *room); // `room` may be NULL.
Blob *message_notice(const char *level, const char *code, const char *text);

// For a field that is left out unless it is true: see "o*" in json_pack().
static inline json_t *message_if_true(bool flag) {
    return flag ? json_true() : NULL;
}

// What leads from one "people" or "timeline" message to the next, which the caller owns. In each
// list, the rows that stay must keep their order, and new ones come last.
json_t *list_changes(const json_t *old, json_t *now);
