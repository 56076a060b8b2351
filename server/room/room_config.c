#include "room/room_config.h"

#include "proto/command_form.h"
#include "proto/lesson_plan.h"
#include "proto/pack.h"
#include "room/message.h"
#include "sim/measures.h"
#include "store/class_rows.h"

// The `policy` command that sets every field.
static json_t *policy_to_map(const Policy *policy) {
    Command command = command_new(CMD_POLICY);
    command.policy = *policy;
    command.preset = policy_preset(policy);
    return command_to_map(&command);
}

void room_config_free(RoomConfig *config) {
    json_decref(config->lesson);
    config->lesson = NULL;
}

static bool load_lesson(RoomConfig *config, Timeline *timeline, Error *err) {
    Buffer packed = {0};
    bool sound = rows_get_lesson(timeline_store(timeline), &packed, err);
    if (sound && packed.size > 0) {
        json_t *map = unpack_message(buffer_bytes(&packed), NULL, err);
        config->lesson = map ? lesson_plan_read(map, &measure_words, err) : NULL;
        sound = config->lesson || DAMAGED(err, "its lesson makes no sense");
        json_decref(map);
    }
    buffer_free(&packed);
    return sound;
}

static bool save_lesson(const RoomConfig *config, Timeline *timeline, Error *err) {
    Buffer packed = {0};
    pack_message(config->lesson, NULL, &packed);
    bool saved = rows_put_lesson(timeline_store(timeline), buffer_bytes(&packed), err);
    buffer_free(&packed);
    return saved;
}

bool room_config_load(RoomConfig *config, Timeline *timeline, Error *err) {
    room_config_free(config);
    config->policy = policy_initial();
    Buffer packed = {0};
    bool sound = rows_get_class(timeline_store(timeline), &packed, config->announcement, err);
    if (sound && packed.size > 0) {
        json_t *map = unpack_message(buffer_bytes(&packed), NULL, err);
        Command command = {0};
        sound = (map && command_from_map(map, &command, err) && command.kind == CMD_POLICY) ||
                DAMAGED(err, "its policy makes no sense");
        if (sound)
            policy_change(&config->policy, &command.policy);
        command_free(&command);
        json_decref(map);
    }
    buffer_free(&packed);
    return sound && rows_get_idle(timeline_store(timeline), &config->idle, err) &&
           load_lesson(config, timeline, err);
}

bool room_config_save(const RoomConfig *config, Timeline *timeline, Error *err) {
    Blob *packed = message_seal(policy_to_map(&config->policy), NULL);
    bool saved =
        rows_put_class(timeline_store(timeline), blob_bytes(packed), config->announcement, err);
    blob_release(packed);
    return saved;
}

bool room_config_stamp(const char *path, const RoomConfig *first, Error *err) {
    Stepper *stepper = stepper_new(1, PATH_BEST);
    Timeline *timeline = timeline_open(path, stepper, err);
    RoomConfig stored = {0};
    bool sound = timeline && room_config_load(&stored, timeline, err);
    if (sound && first)
        sound = room_config_save(first, timeline, err) &&
                (!first->lesson || save_lesson(first, timeline, err)) &&
                timeline_commit(timeline, err);
    room_config_free(&stored);
    timeline_close(timeline);
    stepper_free(stepper);
    return sound;
}

Blob *room_config_message(const RoomConfig *config, int64_t announcements, const char *join_code) {
    json_t *map = json_pack("{ss ss sI so* ss*}", "type", "policy", "announcement",
                            config->announcement, "announcements", (json_int_t)announcements,
                            "idle", message_if_true(config->idle), "join_code", join_code);
    json_object_update_new(map, policy_to_map(&config->policy));
    json_object_del(map, "cmd");
    return message_seal(map, NULL);
}
