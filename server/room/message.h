// The server's messages, packed and ready to send: see docs/protocol.md. The caller owns each blob.
// An `id` is that of the command being answered, or NULL; it is only borrowed.
#pragma once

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
