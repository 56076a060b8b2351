// What a teacher has laid down for a whole room, as its file keeps it.
#pragma once

#include "timeline/timeline.h"

typedef struct {
    Policy policy;
    char announcement[ANNOUNCEMENT_BYTES];
} Charter;

// A file with none gives the sandbox. Saving is part of the timeline's next commit.
bool charter_load(Charter *charter, Timeline *timeline, Error *err);
bool charter_save(const Charter *charter, Timeline *timeline, Error *err);

// Opens a file that no room has open, which checks it, and unless `policy` is NULL sets that.
bool charter_stamp(const char *path, const Policy *policy, Error *err);

// The "policy" message, which the caller owns. `join_code` may be NULL.
Blob *charter_message(const Charter *charter, const char *join_code);
