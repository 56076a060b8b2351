// Who did what lately, as read from the room's log. Private to this folder.
#pragma once

#include "common/bytes.h"
#include "timeline/timeline.h"

enum { ACTIVITY_ENTRIES = 100 };

// Starts as {0}.
typedef struct {
    json_t *entries;
    int64_t seq;  // The last command taken in.
    int64_t told; // The last that the class has heard of.
} Activity;

void activity_free(Activity *activity);

// Takes in a command as it is made. It is a LogWatcher, and its context is the activity.
void activity_note(void *context, const struct LoggedRow *row, json_t *map);

// Catches up from the log, with whatever was made while the file was closed or opening.
bool activity_read(Activity *activity, Timeline *timeline, Error *err);

// The "activity" message, which the caller owns, with the entries that have begun or grown since a
// seq.
Blob *activity_message(const Activity *activity, int64_t since);

// The latest `entries` that began before a seq, and if there may be earlier ones, the `before` that
// asks for them. Either number may be ABSENT. The caller owns the map.
json_t *activity_page(Timeline *timeline, int64_t member, int64_t before, Error *err);

bool activity_has_news(const Activity *activity, int64_t since);
