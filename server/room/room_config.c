#include "room/room_config.h"

#include "proto/command_form.h"
#include "proto/labels.h"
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
    json_decref(config->labels);
    config->lesson = config->labels = NULL;
}

static void add_label(void *labels, const LabelRow *row) {
    labels_set(labels, row->species, row->label, row->hidden, row->fixed);
}

bool room_config_save_labels(const RoomConfig *config, const char *only, Timeline *timeline,
                             Error *err) {
    const json_t *labels = config->labels;
    const char *species;
    json_t *entry;
    json_object_foreach (config->labels, species, entry) {
        const char *text = labels_text(labels, species);
        LabelRow row = {species, text ? text : "", labels_hide(labels, species),
                        labels_are_fixed(labels, species)};
        if ((!only || strcmp(only, species) == 0) &&
            !rows_put_label(timeline_store(timeline), &row, err))
            return false;
    }
    return true;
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

// Release 1 had no species to invent. Its students may do so where they could change behaviour.
static void take_stored_policy(Policy *policy, const Command *stored) {
    if (stored->preset != ABSENT)
        policy_take_preset(policy, (Preset)stored->preset);
    policy_change(policy, &stored->policy);
    if (stored->policy.allows[ACTION_SPECIES] == ABSENT)
        policy->allows[ACTION_SPECIES] = policy->allows[ACTION_PARAMETERS];
}

bool room_config_load(RoomConfig *config, Timeline *timeline, Error *err) {
    room_config_free(config);
    config->policy = policy_initial();
    config->labels = json_object();
    Buffer packed = {0};
    bool sound = rows_get_class(timeline_store(timeline), &packed, config->announcement, err);
    if (sound && packed.size > 0) {
        json_t *map = unpack_message(buffer_bytes(&packed), NULL, err);
        Command command = {0};
        sound = (map && command_from_map(map, &command, err) && command.kind == CMD_POLICY) ||
                DAMAGED(err, "its policy makes no sense");
        if (sound)
            take_stored_policy(&config->policy, &command);
        command_free(&command);
        json_decref(map);
    }
    buffer_free(&packed);
    return sound && rows_get_idle(timeline_store(timeline), &config->idle, err) &&
           rows_visit_labels(timeline_store(timeline), MAX_LABELS, add_label, config->labels,
                             err) &&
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
                room_config_save_labels(first, NULL, timeline, err) &&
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
