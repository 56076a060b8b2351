#include "room/activity.h"

#include <string.h>

#include "proto/pack.h"
#include "room/message.h"
#include "store/class_rows.h"

enum {
    MAX_COMMANDS_READ = 3000, // At once. Those before them would not stay in the list for long.
    REPEAT_SECONDS = 3,       // Within which another seek or step is the same scrubbing.
};

void activity_free(Activity *activity) {
    json_decref(activity->entries);
    *activity = (Activity){0};
}

static json_int_t integer_at(const json_t *map, const char *key) {
    return json_integer_value(json_object_get(map, key));
}

static bool is_command(const json_t *map, const char *name) {
    const char *text = json_string_value(json_object_get(map, "cmd"));
    return text && strcmp(text, name) == 0;
}

// Whether it only goes on with its member's last entry.
static bool continues(const Activity *activity, const json_t *entry) {
    for (size_t i = json_array_size(activity->entries); i-- > 0;) {
        const json_t *last = json_array_get(activity->entries, i);
        if (integer_at(last, "member") != integer_at(entry, "member"))
            continue;
        bool scrubs = (is_command(entry, "seek") || is_command(entry, "step")) &&
                      integer_at(entry, "time") <= integer_at(last, "time") + REPEAT_SECONDS;
        return json_equal(json_object_get(last, "cmd"), json_object_get(entry, "cmd")) &&
               (scrubs ||
                json_equal(json_object_get(last, "gesture"), json_object_get(entry, "gesture")));
    }
    return false;
}

// Keeps what can be put in a sentence, and clears the way for the entry's own fields.
static void summarise(json_t *entry) {
    json_t *start = json_array_get(json_object_get(entry, "points"), 0);
    if (json_array_size(start) == 2) {
        json_object_set(entry, "x", json_array_get(start, 0));
        json_object_set(entry, "y", json_array_get(start, 1));
    }
    if (is_command(entry, "restore")) {
        json_t *whose = json_incref(json_object_get(entry, "member"));
        json_object_clear(entry);
        json_object_update_new(
            entry, json_pack("{ss so*}", "cmd", whose ? "revert" : "undo", "whose", whose));
    }
    json_object_del(entry, "points");
    json_object_del(entry, "epoch");
}

static void add_entry(void *context, const CommandRow *row, int64_t time) {
    Activity *activity = context;
    json_t *entry = unpack_message(row->command, NULL, &(Error){0});
    if (!entry)
        return;
    summarise(entry);
    json_object_update_new(
        entry, json_pack("{sI sI sI sI sI}", "seq", (json_int_t)row->at.seq, "branch",
                         (json_int_t)row->branch, "tick", (json_int_t)row->at.tick, "member",
                         (json_int_t)row->member, "time", (json_int_t)MIN(time, MAX_SERIAL)));
    if (continues(activity, entry)) {
        json_decref(entry);
        return;
    }
    json_array_append_new(activity->entries, entry);
    if (json_array_size(activity->entries) > ACTIVITY_ENTRIES)
        json_array_remove(activity->entries, 0);
    activity->fresh++;
}

bool activity_read(Activity *activity, Timeline *timeline, Error *err) {
    if (!activity->entries)
        activity->entries = json_array();
    int64_t last = timeline_playhead(timeline).last_seq,
            after = MAX(activity->seq, last - MAX_COMMANDS_READ);
    activity->seq = last;
    activity->fresh = 0;
    return after >= last ||
           rows_visit_commands(timeline_store(timeline), after, add_entry, activity, err);
}

Blob *activity_message(const Activity *activity, int count) {
    json_t *latest = json_array();
    int size = (int)json_array_size(activity->entries);
    for (int i = MAX(size - count, 0); i < size; i++)
        json_array_append(latest, json_array_get(activity->entries, (size_t)i));
    return message_seal(json_pack("{ss so}", "type", "activity", "entries", latest), NULL);
}
