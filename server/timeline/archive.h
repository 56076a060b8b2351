// Reads a room's file as last committed, without writing to it. It works on any thread, whether or
// not a timeline has the file open.
#pragma once

#include "timeline/timeline.h"

// Appends the state's JSON. It is exact, with a hash, where the rules allow and that is quick, and
// else as recorded. `place` gives the fields that the moment does not. ERROR_NOT_FOUND if its tick
// has been trimmed.
bool archive_state(const char *path, Moment moment, StatePlace place, Buffer *out, Error *err);

// The world at a moment, which the caller frees: exact where the rules allow.
bool archive_world(const char *path, Moment moment, World *out, Error *err);

// The same, but soon: if that is not enough to be exact, the world is made from the recording.
// ERROR_NOT_FOUND if the branch lacks the tick.
typedef struct {
    World world;
    Moment at;
    bool exact;
} ArchivedWorld;
bool archive_read(const char *path, Moment moment, ArchivedWorld *out, Error *err);

// Whether it is a room's file that this release can read, from a quick look.
bool archive_identify(const char *path, Error *err);

// Whether all the signs say that release 1, which stored no link, made one room as a group of the
// other: it is the younger, and begins paused, with the other's seed, ground that the other has
// had, and things already placed. In any doubt, or on any failure, it is not.
bool archive_is_group_of(const char *path, const char *parent_path);

// Writes a consistent copy, as one file, to a path that does not exist.
bool archive_backup(const char *path, const char *copy, Error *err);

typedef struct {
    int64_t branches, ticks, edits, checkpoints;
    int64_t ticks_of_other_rules; // Decoded, but not simulated again.
} Verified;

// Checks the file, and simulates it again against its recording. The error says where they part.
bool archive_verify(const char *path, Verified *out, Error *err);
