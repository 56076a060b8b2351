// A stretch of one branch's lineage, read from a room's file as last committed. It works on any
// thread, whether or not a timeline has the file open.
//
// Each visit goes in order of time. A visitor returns false to fail it, having filled in the error.
#pragma once

#include "timeline/sample.h"
#include "timeline/timeline.h"

// To ask, ABSENT means the room's current branch, or that end of it.
typedef struct {
    int64_t branch;
    int64_t from, to;    // Ticks, both included. There are none if `from` is the later.
    int64_t first, head; // The ends of the whole lineage. Not for asking.
} Span;

typedef struct Excerpt Excerpt;

// ERROR_NOT_FOUND if there is no such branch. Closing accepts NULL.
Excerpt *excerpt_open(const char *path, Span wanted, Error *err);
void excerpt_close(Excerpt *excerpt);

// What was wanted, cut to what there is.
Span excerpt_span(const Excerpt *excerpt);

bool excerpt_check_span(const Excerpt *excerpt, Error *err); // That it has any ticks.

// How many of the span's ticks are multiples of `every`.
int64_t span_count(Span span, int64_t every);

// At each multiple of `every`, which must itself be one of SAMPLE_TICKS.
typedef bool SampleVisitor(void *context, int64_t tick, const Sample *sample, Error *err);
bool excerpt_samples(Excerpt *excerpt, int64_t every, SampleVisitor *visit, void *context,
                     Error *err);

// The frame at each multiple of `every`, with that tick's edits made. A visitor may sort it.
typedef bool SceneVisitor(void *context, int64_t tick, Scene *scene, Error *err);
bool excerpt_scenes(Excerpt *excerpt, int64_t every, SceneVisitor *visit, void *context,
                    Error *err);

// Its pointers last for the visit.
typedef struct {
    Moment at; // With the branch that it was made on.
    int64_t member, gesture;
    int64_t time;     // Seconds since 1970.
    CommandKind kind; // As it was given: an undo is not called a restore.
    const Command *command;
    const char *name; // The member's nickname.
} LoggedEdit;

typedef bool EditVisitor(void *context, const LoggedEdit *edit, Error *err);

// Unless `in_full`, which takes far longer, `command` and `name` are NULL.
bool excerpt_edits(Excerpt *excerpt, bool in_full, EditVisitor *visit, void *context, Error *err);

// In full, up to a `seq` unless that is ABSENT, and without the undos and the edits that they took
// back. Only `at`, `member`, `kind` and `command` are set.
bool excerpt_standing_edits(Excerpt *excerpt, int64_t seq, EditVisitor *visit, void *context,
                            Error *err);

// The commands that the room's scenario has timed for later than the span, as edits of nobody's.
// Play and pause are among them.
bool excerpt_later_cues(Excerpt *excerpt, EditVisitor *visit, void *context, Error *err);

// The world that the span starts with, which the caller frees. The edits that it includes are left
// out of later visits, so that the rest lead from it to the span's end exactly. ERROR_CONFLICT if
// they would not, because the rules have changed.
bool excerpt_start(Excerpt *excerpt, World *out, Error *err);
