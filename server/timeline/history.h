// The branches of a room's file, and how to find a moment among them.
//
// A branch's recording runs from its `first` to its `head`. If it is joined, the history of its
// parent leads up to that, and so on upwards: together these are its lineage.
#pragma once

#include "store/rows.h"
#include "timeline/moment.h"
#include "timeline/sample.h"

// Owns its store and branches.
typedef struct {
    Store *store;
    RoomRow room;
    Branch *branches; // In rising order of id.
    int count;
} History;

// A mark in one branch's own recording.
typedef struct {
    int64_t owner;
    Mark mark;
} HistoryPosition;

// Close the history after a failure too.
bool history_open(History *history, const char *path, StoreMode mode, Error *err);
void history_close(History *history);

// Reads the bookmarks. The caller frees the array, also after a failure.
bool history_bookmarks(const History *history, Bookmark **out, int *count, Error *err);

// Puts the name of the room's file in front of an error, and returns false.
bool history_blame(const char *path, Error *err);

// The pointers last until a branch is added or removed.
Branch *history_branch(const History *history, int64_t id);              // Or NULL.
Branch *history_visible(const History *history, int64_t id, Error *err); // Or NULL, and not found.
Branch *history_add(History *history, const Branch *branch);

// The parent, if its history leads up to this branch; or else NULL.
Branch *history_joined_parent(const History *history, const Branch *branch);

// The earliest mark in the lineage.
Mark history_first(const History *history, const Branch *branch);

// Where rewinding ends: at that tick, once a scenario has set it up, and before any member's edit.
bool history_start(const History *history, const Branch *branch, Mark *out, Error *err);

// Where to read a mark of the lineage. A fork is in two recordings, and this gives the later one,
// which starts with a checkpoint.
HistoryPosition history_position(const History *history, const Branch *branch, Mark mark);

// The eldest in the lineage whose recording has the mark.
const Branch *history_origin(const History *history, const Branch *branch, Mark mark);

// The nearest mark that the lineage has. An ABSENT tick is the head's; an ABSENT seq, the last.
bool history_nearest(const History *history, const Branch *branch, int64_t tick, int64_t seq,
                     Mark *out, Error *err);

// Moves a position on by one edit, which the caller then frees, or else by one tick. `edit` may be
// NULL.
bool history_next(const History *history, HistoryPosition *position, Command *edit, Error *err);

// The measures of the position's tick, which must be one that is sampled.
bool history_sample(const History *history, HistoryPosition position, Sample *out, Error *err);

// Commands as they are stored.
void history_pack(const Command *command, Buffer *out);
bool history_unpack(Bytes packed, Command *out, Error *err);
