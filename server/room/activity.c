#include "room/activity.h"

#include <string.h>

#include "proto/command_table.h"
#include "proto/pack.h"
#include "room/message.h"
#include "sim/space.h"
#include "store/class_rows.h"

enum {
    MAX_COMMANDS_READ = 3000, // At once. Those before them would not stay in the list for long.
    REPEAT_SECONDS = 3,       // Within which another seek, step or restore is of the same action.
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

// An entry's last edit, which is its first unless it has grown.
static const json_t *end_of(const json_t *entry) {
    const json_t *until = json_object_get(entry, "until");
    return until ? until : entry;
}

static bool have_same(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

// Its member's last entry, if it only goes on with that; or else NULL.
static json_t *find_beginning(const json_t *entries, const json_t *entry) {
    for (size_t i = json_array_size(entries); i-- > 0;) {
        json_t *last = json_array_get(entries, i);
        if (!have_same(last, entry, "member"))
            continue;
        bool repeats = is_command(entry, "seek") || is_command(entry, "step") ||
                       (is_command(entry, "revert") && have_same(last, entry, "whose"));
        bool goes_on = repeats
                           ? integer_at(entry, "time") <= integer_at(last, "time") + REPEAT_SECONDS
                           : have_same(last, entry, "gesture");
        return goes_on && have_same(last, entry, "cmd") && !json_object_get(entry, "began") ? last
                                                                                            : NULL;
    }
    return NULL;
}

static Point point_at(const json_t *list, size_t index) {
    return (Point){(float)json_number_value(json_array_get(list, index)),
                   (float)json_number_value(json_array_get(list, index + 1))};
}

static void set_box(json_t *entry, Aabb box) {
    json_object_set_new(entry, "box",
                        json_pack("[iiii]", (int)floorf(box.left), (int)floorf(box.top),
                                  (int)ceilf(box.right), (int)ceilf(box.bottom)));
}

static void grow(json_t *entry, const json_t *more) {
    json_object_set_new(entry, "until",
                        json_pack("{sO sO}", "tick", json_object_get(more, "tick"), "seq",
                                  json_object_get(more, "seq")));
    json_object_set_new(entry, "edits", json_integer(MAX(integer_at(entry, "edits"), 1) + 1));
    const json_t *own = json_object_get(entry, "box"), *other = json_object_get(more, "box");
    if (own && other) {
        Aabb box = aabb_including(aabb_at(point_at(own, 0)), point_at(own, 2));
        set_box(entry, aabb_including(aabb_including(box, point_at(other, 0)), point_at(other, 2)));
    }
}

// What a stroke or a click covers.
static void add_box(json_t *entry) {
    const json_t *points = json_object_get(entry, "points");
    const json_t *x = json_object_get(entry, "x"), *y = json_object_get(entry, "y");
    if (!x || !y)
        return;
    Aabb box = aabb_at((Point){(float)json_number_value(x), (float)json_number_value(y)});
    for (size_t i = 1; i < json_array_size(points); i++)
        box = aabb_including(box, point_at(json_array_get(points, i), 0));
    box = aabb_grown(box, (float)json_number_value(json_object_get(entry, "size")) / 2);
    if (fabsf(box.left) + fabsf(box.top) + fabsf(box.right) + fabsf(box.bottom) < 1e6F)
        set_box(entry, box); // The log is a file's, and may hold anything.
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
    add_box(entry);
    json_object_del(entry, "points");
    json_object_del(entry, "epoch");
}

typedef struct {
    json_t *entries;
    int64_t before; // Later commands only add to the entries that there are.
    bool dropped;   // There were more than a list holds.
} Reading;

// The command's map becomes the entry.
static void add_entry(Reading *reading, const LoggedRow *logged, json_t *entry) {
    const CommandRow *row = &logged->row;
    const char *name = json_string_value(json_object_get(entry, "cmd"));
    int kind = name ? vocabulary_find(&command_words, name) : -1;
    if (kind >= 0 && command_is_of_players(kind) && !logged->begins)
        return;
    summarise(entry);
    json_object_update_new(
        entry, json_pack("{sI sI sI sI sI so*}", "seq", (json_int_t)row->at.seq, "branch",
                         (json_int_t)row->branch, "tick", (json_int_t)row->at.tick, "member",
                         (json_int_t)row->member, "time", (json_int_t)MIN(logged->time, MAX_SERIAL),
                         "began", message_if_true(logged->begins)));
    json_t *beginning = find_beginning(reading->entries, entry);
    if (beginning)
        grow(beginning, entry);
    else if (row->at.seq < reading->before)
        json_array_append(reading->entries, entry);
    if (json_array_size(reading->entries) > ACTIVITY_ENTRIES) {
        json_array_remove(reading->entries, 0);
        reading->dropped = true;
    }
}

void activity_note(void *context, const LoggedRow *row, json_t *map) {
    Activity *activity = context;
    if (!activity->entries || activity->seq != row->row.at.seq - 1)
        return;
    activity->seq++;
    add_entry(&(Reading){activity->entries, INT64_MAX}, row, map);
}

static void read_entry(void *reading, const LoggedRow *logged) {
    json_t *map = unpack_message(logged->row.command, NULL, &(Error){0});
    if (map)
        add_entry(reading, logged, map);
    json_decref(map);
}

bool activity_read(Activity *activity, Timeline *timeline, Error *err) {
    if (!activity->entries)
        activity->entries = json_array();
    Store *store = timeline_store(timeline);
    LogRange unread = {activity->seq, timeline_playhead(timeline).last_seq, ABSENT};
    int64_t skipped;
    activity->seq = unread.until;
    return unread.after >= unread.until ||
           (rows_count_back(store, unread, MAX_COMMANDS_READ, &skipped, err) &&
            rows_visit_commands(store, (LogRange){MAX(unread.after, skipped), unread.until, ABSENT},
                                MAX_COMMANDS_READ, read_entry,
                                &(Reading){activity->entries, INT64_MAX}, err));
}

bool activity_has_news(const Activity *activity, int64_t since) {
    for (size_t i = json_array_size(activity->entries); i-- > 0;)
        if (integer_at(end_of(json_array_get(activity->entries, i)), "seq") > since)
            return true;
    return false;
}

Blob *activity_message(const Activity *activity, int64_t since) {
    json_t *news = json_array(), *entry;
    size_t i;
    json_array_foreach (activity->entries, i, entry)
        if (integer_at(end_of(entry), "seq") > since)
            json_array_append(news, entry);
    return message_seal(json_pack("{ss so}", "type", "activity", "entries", news), NULL);
}

json_t *activity_page(Timeline *timeline, int64_t member, int64_t before, Error *err) {
    Store *store = timeline_store(timeline);
    Reading reading = {json_array(), before == ABSENT ? INT64_MAX : before};
    int64_t after;
    // It reads on past the page, for the ends of the strokes that began on it.
    bool ok = rows_count_back(store, (LogRange){0, reading.before - 1, member}, MAX_COMMANDS_READ,
                              &after, err) &&
              rows_visit_commands(store, (LogRange){after, INT64_MAX, member},
                                  MAX_COMMANDS_READ * 3 / 2, read_entry, &reading, err);
    json_t *earlier = json_object_get(json_array_get(reading.entries, 0), "seq");
    json_t *page = ok ? json_pack("{sO sO*}", "entries", reading.entries, "before",
                                  reading.dropped || after > 0 ? earlier : NULL)
                      : NULL;
    json_decref(reading.entries);
    return page;
}
