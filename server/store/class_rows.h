// The rows that a room keeps beside its history: who may do what, and the lesson. See
// docs/room-file.md.
#pragma once

#include "store/rows.h"

// Where a member stands with the teacher.
typedef struct {
    int64_t number; // In order of first arrival, from 1.
    int64_t member;
    bool has_key; // The teacher's.
    bool promoted, muted, removed;
    bool named; // By a teacher, so the member cannot change it.
} MemberRow;

// The first `limit`, in order of number. The caller frees the array, also after a failure.
bool rows_get_members(Store *store, int limit, MemberRow **out, int *count, Error *err);
bool rows_put_member(Store *store, const MemberRow *standing, Error *err);
bool rows_delete_member(Store *store, int64_t member, Error *err);

// See proto/labels.h. Its text is borrowed.
typedef struct {
    const char *species, *label;
    bool hidden, fixed;
} LabelRow;

// The first `limit`, oldest first.
typedef void LabelVisitor(void *context, const LabelRow *row);
bool rows_visit_labels(Store *store, int limit, LabelVisitor *visit, void *context, Error *err);
bool rows_put_label(Store *store, const LabelRow *row, Error *err);
bool rows_delete_label(Store *store, const char *species, Error *err);

// Overwrites every nickname and label in the file's pages. Call store_shrink() after the commit,
// for its log.
bool rows_wipe_names(Store *store, Error *err);

// With no row, nothing is appended and the announcement is empty.
bool rows_get_class(Store *store, Buffer *policy, char announcement[ANNOUNCEMENT_BYTES],
                    Error *err);
bool rows_put_class(Store *store, Bytes policy, const char *announcement, Error *err);

// Whether the room has paused itself because nobody was using it.
bool rows_get_idle(Store *store, bool *idle, Error *err);
bool rows_put_idle(Store *store, bool idle, Error *err);

// With no row, nothing is appended.
bool rows_get_lesson(Store *store, Buffer *plan, Error *err);
bool rows_put_lesson(Store *store, Bytes plan, Error *err);
