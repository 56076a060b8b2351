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

// NULL if there are none.
static json_t *describe_remainder(const UndoRemainder *left) {
    json_t *list = json_array();
    if (left->way_back)
        json_array_append_new(
            list, json_pack("{ss ss sI}", "code", "branch", "message",
                            "One of those edits began a new branch, so the later work of the class "
                            "is on another.",
                            "branch", (json_int_t)left->way_back));
    if (left->trimmed)
        json_array_append_new(
            list, json_pack("{ss ss}", "code", "trimmed", "message",
                            "Whatever was done in the history that was trimmed stays."));
    if (left->deaths)
        json_array_append_new(
            list,
            json_pack("{ss ss}", "code", "deaths", "message",
                      "Animals that died meanwhile stay dead: only rewinding brings them back."));
    if (left->over_share)
        json_array_append_new(
            list,
            json_pack("{ss so si}", "code", "share", "message",
                      json_sprintf("%d of the animals stayed away, as their owner's share is full.",
                                   left->over_share),
                      "count", left->over_share));
    if (left->afresh)
        json_array_append_new(
            list, json_pack("{ss so si}", "code", "afresh", "message",
                            json_sprintf("%d of the animals came back with new energy, as an "
                                         "earlier release erased them.",
                                         left->afresh),
                            "count", left->afresh));
    if (json_array_size(list) > 0)
        return list;
    json_decref(list);
    return NULL;
}

Blob *message_ack_with(json_t *id, const Receipt *receipt, json_t *more) {
    json_t *bookmark = receipt->bookmark == ABSENT ? NULL : json_integer(receipt->bookmark);
    json_t *map = json_pack("{ss sO* sI sI sI sI so* so*}", "type", "ack", "id", id, "seq",
                            (json_int_t)receipt->seq, "tick", (json_int_t)receipt->tick, "epoch",
                            (json_int_t)receipt->epoch, "branch", (json_int_t)receipt->branch,
                            "bookmark", bookmark, "left", describe_remainder(&receipt->left));
    if (receipt->count)
        json_object_update_new(map, json_pack("{sI sI}", "first", (json_int_t)receipt->first,
                                              "count", (json_int_t)receipt->count));
    json_object_update_new(map, more);
    return message_seal(map, NULL);
}

Blob *message_ack(json_t *id, const Receipt *receipt) {
    return message_ack_with(id, receipt, NULL);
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

static json_t *id_of(const json_t *row) {
    json_t *id = json_object_get(row, "id");
    return id ? id : json_object_get(row, "member");
}

static json_t *changed_rows(const json_t *old, const json_t *now, json_t *gone) {
    json_t *changed = json_array(), *row;
    size_t next = 0, i;
    json_array_foreach (now, i, row) {
        const json_t *was;
        while ((was = json_array_get(old, next++)) && !json_equal(id_of(was), id_of(row)))
            json_array_append(gone, id_of(was));
        if (!json_equal(was, row))
            json_array_append(changed, row);
    }
    for (; next < json_array_size(old); next++)
        json_array_append(gone, id_of(json_array_get(old, next)));
    return changed;
}

json_t *list_changes(const json_t *old, json_t *now) {
    json_t *changes = json_copy(now), *gone = json_object(), *value;
    const char *key;
    json_object_foreach (now, key, value) {
        if (!json_is_array(value))
            continue;
        json_t *ids = json_array();
        json_object_set_new(changes, key, changed_rows(json_object_get(old, key), value, ids));
        json_object_set_new(gone, key, ids);
    }
    json_object_set_new(changes, "gone", gone);
    return changes;
}
