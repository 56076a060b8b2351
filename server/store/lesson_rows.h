// The rows that say how a class is getting on with its lesson. See docs/room-file.md.
#pragma once

#include "store/rows.h"

enum { MAX_RESPONSE_ROW_BYTES = 16 << 10 };

// Steps are numbered from 1, and times are seconds since 1970.

typedef enum { COPIES_OFF, COPIES_SAME, COPIES_DIFFERENT } Copies; // And their luck.

typedef struct {
    int held, shown; // Steps, or 0.
    bool named;      // The answers on show have their names.
    Copies copies;
    int64_t time; // Of the last change.
} PaceRow;

bool rows_get_pace(Store *store, PaceRow *out, Error *err); // With no row, zeros.
bool rows_put_pace(Store *store, const PaceRow *pace, Error *err);

// How much of which world a student could have seen.
typedef struct {
    char room[MAX_SLUG_LENGTH + 1];
    int64_t lived; // Ticks, on all its branches.
} Exposure;

typedef struct {
    int64_t member;
    int step, furthest;
    bool stuck;
    int64_t time;      // When they last moved on, or answered.
    Exposure exposure; // When they reached the furthest,
    bool seen;         // and whether they have seen a run since.
} ProgressRow;

// One member's, or with NO_MEMBER everyone's. The caller frees the array, also after a failure.
bool rows_get_progress(Store *store, int64_t member, ProgressRow **out, int *count, Error *err);
bool rows_put_progress(Store *store, const ProgressRow *progress, Error *err);

typedef struct {
    int64_t member;
    int step;
    Bytes value; // A MessagePack map. It lasts for the visit.
    Exposure exposure;
} ResponseRow;

// Visits one member's, in order. With a `step` of 0, all of them.
typedef void ResponseVisitor(void *context, const ResponseRow *response);
bool rows_each_response(Store *store, int64_t member, int step, ResponseVisitor *visit,
                        void *context, Error *err);

// An empty value deletes the row.
bool rows_put_response(Store *store, const ResponseRow *response, Error *err);

// A round of the lesson's game.
typedef struct {
    int64_t branch;
    int number, setup; // Both from 1.
    int64_t start;     // The `seq`, at tick 0, that "again" goes back to.
    bool dealt;        // The players have been given their animals.
    int64_t ticks;     // That it lasted, or 0 until it is over.
    Bytes scores;      // A MessagePack map. It lasts for the visit.
} RoundRow;

// That of the branch, or else of its nearest ancestor that has one, without its scores. Where that
// is not the branch's own, its `number` is the next free one. With none, the rest is zeros.
bool rows_find_round(Store *store, int64_t branch, RoundRow *out, Error *err);

// Visits up to `most` that are over: that of the branch first, and then from the latest back.
typedef void RoundVisitor(void *context, const RoundRow *round);
bool rows_each_round(Store *store, int64_t branch, int most, RoundVisitor *visit, void *context,
                     Error *err);
bool rows_put_round(Store *store, const RoundRow *round, Error *err);
