// What a teacher has laid down for a whole room, as its file keeps it.
#pragma once

#include "timeline/timeline.h"

// Owns its lesson and its labels. Starts as {0}.
typedef struct {
    Policy policy;
    char announcement[ANNOUNCEMENT_BYTES];
    bool idle;      // It has paused itself, and anyone with a key may play it again.
    json_t *lesson; // From lesson_plan_read(), or NULL. It is set when the room is made.
    json_t *labels; // See proto/labels.h.
} RoomConfig;

void room_config_free(RoomConfig *config);

// A file with none gives the sandbox. Saving is part of the timeline's next commit.
bool room_config_load(RoomConfig *config, Timeline *timeline, Error *err);
bool room_config_save(const RoomConfig *config, Timeline *timeline, Error *err);

// That leaves out the labels. This saves them all, or with a name, only that species'.
bool room_config_save_labels(const RoomConfig *config, const char *only, Timeline *timeline,
                             Error *err);

// Opens a file that no room has open, which checks it, and gives it `first` unless that is NULL.
bool room_config_stamp(const char *path, const RoomConfig *first, Error *err);

// The "policy" message, which the caller owns. `join_code` may be NULL.
Blob *room_config_message(const RoomConfig *config, int64_t announcements, const char *join_code);
