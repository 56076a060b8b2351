// What a teacher has laid down for a whole room, as its file keeps it.
#pragma once

#include "timeline/timeline.h"

// Owns its lesson. Starts as {0}.
typedef struct {
    Policy policy;
    char announcement[ANNOUNCEMENT_BYTES];
    bool idle;      // It has paused itself, and anyone with a key may play it again.
    json_t *lesson; // From lesson_plan_read(), or NULL. It is set when the room is made.
} Charter;

void charter_free(Charter *charter);

// A file with none gives the sandbox. Saving is part of the timeline's next commit.
bool charter_load(Charter *charter, Timeline *timeline, Error *err);
bool charter_save(const Charter *charter, Timeline *timeline, Error *err);

// Opens a file that no room has open, which checks it, and gives it `first` unless that is NULL.
bool charter_stamp(const char *path, const Charter *first, Error *err);

// The "policy" message, which the caller owns. `join_code` may be NULL.
Blob *charter_message(const Charter *charter, int64_t announcements, const char *join_code);
