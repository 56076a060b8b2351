// Answers that are kept, so that a resent command gets its first answer and is not applied again.
#include <inttypes.h>

#include "room/room_internal.h"

#include "proto/pack.h"

// What a resent command is known by. It is empty if the client did not ask for that.
static const char *answer_key(const RoomMessage *message, Buffer *key) {
    if (message->id && message->peer->run[0]) {
        char *id = json_dumps(message->id, JSON_ENCODE_ANY);
        buffer_printf(key, "%" PRId64 "\n%s\n%s", message->peer->member, message->peer->run, id);
        free(id);
    }
    return buffer_text(key);
}

bool answers_keep(Room *room, const RoomMessage *message, Error *err) {
    Buffer key = {0};
    bool sound =
        !answer_key(message, &key)[0] ||
        timeline_put_answer(room->timeline, buffer_text(&key), blob_bytes(message->packed), err);
    room->changed |= key.size > 0;
    buffer_free(&key);
    return sound;
}

// The step may still be under way, even after a restart.
static Moment promised_end(Bytes answer) {
    json_t *map = unpack_message(answer, NULL, &(Error){0});
    Moment end = {json_integer_value(json_object_get(map, "branch")),
                  json_integer_value(json_object_get(map, "tick"))};
    json_decref(map);
    return end;
}

bool answers_recall(Room *room, RoomMessage *message, Error *err) {
    Buffer key = {0}, answer = {0};
    bool sound = !answer_key(message, &key)[0] ||
                 timeline_get_answer(room->timeline, buffer_text(&key), &answer, err);
    if (sound && answer.size > 0)
        room_message_answer(message, blob_new(buffer_bytes(&answer)));
    if (sound && answer.size > 0 && message->command.kind == CMD_STEP)
        message->step_end = promised_end(buffer_bytes(&answer));
    buffer_free(&key);
    buffer_free(&answer);
    return sound;
}
