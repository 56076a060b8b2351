#include "room/message.h"

#include "proto/pack.h"

Blob *message_seal(json_t *map, const Bytes *data) {
    Buffer packed = {0};
    pack_message(map, data, &packed);
    Blob *blob = blob_new(buffer_bytes(&packed));
    buffer_free(&packed);
    json_decref(map);
    return blob;
}

Blob *message_ack(json_t *id, const Receipt *receipt) {
    json_t *bookmark = receipt->bookmark == ABSENT ? NULL : json_integer(receipt->bookmark);
    return message_seal(json_pack("{ss sO* sI sI sI sI so*}", "type", "ack", "id", id, "seq",
                                  (json_int_t)receipt->seq, "tick", (json_int_t)receipt->tick,
                                  "epoch", (json_int_t)receipt->epoch, "branch",
                                  (json_int_t)receipt->branch, "bookmark", bookmark),
                        NULL);
}

json_t *message_refusal(const Error *err) {
    return json_pack("{ss ss ss*}", "code", error_code_name(err->code), "message", err->message,
                     "limit", error_limit_name(err->code));
}

Blob *message_error(json_t *id, const Error *err) {
    json_t *map = json_pack("{ss sO*}", "type", "error", "id", id);
    json_object_update_new(map, message_refusal(err));
    return message_seal(map, NULL);
}

Blob *message_notice(const char *level, const char *code, const char *text) {
    return message_seal(
        json_pack("{ss ss ss ss}", "type", "notice", "level", level, "code", code, "message", text),
        NULL);
}

Blob *message_bye(const char *code, const char *text, const char *room) {
    return message_seal(
        json_pack("{ss ss ss ss*}", "type", "bye", "code", code, "message", text, "room", room),
        NULL);
}
