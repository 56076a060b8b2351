// Who did what lately, as read from the room's log. Private to this folder.
#pragma once

#include "common/bytes.h"
#include "timeline/timeline.h"

enum { ACTIVITY_ENTRIES = 100 };

// Starts as {0}.
typedef struct {
    json_t *entries;
    int64_t seq; // The last command read.
    int fresh;   // How many entries the last reading added.
} Activity;

void activity_free(Activity *activity);
bool activity_read(Activity *activity, Timeline *timeline, Error *err);

// The "activity" message with the latest `count` entries, which the caller owns.
Blob *activity_message(const Activity *activity, int count);
