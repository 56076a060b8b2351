// A room's history and its one playhead, kept in the room's file.
//
// It has no thread and no pace of its own: one caller gives it commands and ticks, and says when to
// commit. What it is told shows at once, and is safe from a crash once timeline_commit() has
// passed.
//
// After a failure with ERROR_STORAGE from any call, memory is ahead of the file: close the
// timeline, which drops all that was not committed, and open it again.
#pragma once

#include <jansson.h>

#include "proto/state.h"
#include "sim/step.h"
#include "timeline/moment.h"

typedef struct Timeline Timeline;

// Makes a room's file, whole or not at all, playing at speed 1. The cues are in order of tick, and
// those at tick 0 are applied now: one that is refused fails the call. ERROR_CONFLICT if it exists.
bool timeline_create(const char *path, const World *world, const Cue *cues, int cue_count,
                     Error *err);

// A file that is damaged, foreign or newer is refused by name, and left as it is. One that cannot
// be written to still opens, and fails at the first change. The timeline borrows the stepper.
Timeline *timeline_open(const char *path, Stepper *stepper, Error *err);

// Makes the next opening quick, with a checkpoint at the head, and commits.
bool timeline_settle(Timeline *timeline, Error *err);

// Drops what was not committed. Close its reviews first.
void timeline_close(Timeline *timeline);

// Takes an edit, a playback or a history command, whose sender is allowed to give it. A refusal
// changes nothing. A step into new ticks only sets `step_to`, which any later playback command
// clears or replaces; its receipt has the tick that it will reach. An undo or a revert is made,
// and logged, as the restore that it comes to: or as several, if it is very large. The steers of
// one tick are logged together, before whatever comes next; the receipt of each has that seq.
bool timeline_apply(Timeline *timeline, const Command *command, int64_t member, Receipt *receipt,
                    Error *err);

// The same for a student, whose edits must keep to the shares, and whose undo to the actions that
// are allowed. With no bounds, it is timeline_apply().
bool timeline_apply_within(Timeline *timeline, const Command *command, int64_t member,
                           const Bounds *bounds, Receipt *receipt, Error *err);

// An edit in the past first simulates from a checkpoint to the playhead. To stay free for other
// work, prepare for it until that is done: each call takes one tick or edit, and returns false if
// it was abandoned (see stepper_step). Nothing that can be seen changes.
bool timeline_would_fork(const Timeline *timeline, const Command *command, int64_t member);
bool timeline_fork_is_prepared(const Timeline *timeline);
bool timeline_prepare_fork(Timeline *timeline, const atomic_bool *abandon);

// Has `logged` called with each command as it takes its seq. It may change the map, which is the
// command's.
struct LoggedRow;
typedef void LogWatcher(void *context, const struct LoggedRow *row, json_t *map);
void timeline_watch_log(Timeline *timeline, LogWatcher *logged, void *context);

// Lets time pass, in the direction of play or of the step: up to `ticks` in the recording, or else
// one new tick. `*done` is how many: 0 if paused, or abandoned (see stepper_step).
bool timeline_advance(Timeline *timeline, int ticks, const atomic_bool *abandon, int *done,
                      Error *err);

// Whether a play or a review from this tick could stop at its `until`, if it has one.
bool playback_check_until(const Command *command, int64_t tick, Error *err);

bool timeline_commit(Timeline *timeline, Error *err);

// Commits a write big enough to show that a disk which failed has room again.
bool timeline_probe(Timeline *timeline, Error *err);

// Bytes of the file that are in use, which trimming and deleting bring down.
int64_t timeline_bytes(Timeline *timeline);

// Whether dropped history still has pages to give back to the disk, as each commit does for a
// while.
bool timeline_is_shrinking(const Timeline *timeline);

// While there is no room for them, commands that are not edits can be left out of the log.
void timeline_spare_log(Timeline *timeline, bool sparing);

Playhead timeline_playhead(const Timeline *timeline);

// At the playhead. If the recording is damaged there, this fails, and pauses at the branch's head.
bool timeline_picture(Timeline *timeline, Picture *out, Error *err);

// The live world, at the head of the current branch.
const World *timeline_world(const Timeline *timeline);

// The "timeline" message of docs/protocol.md, which the caller owns. Its revision rises whenever
// it changes, the growth of the current branch aside.
json_t *timeline_outline(Timeline *timeline, Error *err);
int64_t timeline_outline_revision(const Timeline *timeline);

// Where rewinding the current branch ends.
bool timeline_start(const Timeline *timeline, Moment *out, Error *err);

// How many more the room can hold.
int timeline_spare_branches(const Timeline *timeline);
int timeline_spare_bookmarks(const Timeline *timeline);

// How many ticks have been simulated, on all the branches that there are.
int64_t timeline_ticks_lived(const Timeline *timeline);

// The file, for what a room keeps beside its history. That is committed with the rest.
struct Store *timeline_store(Timeline *timeline);

// Nicknames are stored once, apart from history. An unknown member's is "".
bool timeline_set_name(Timeline *timeline, int64_t member, const char *name, Error *err);
bool timeline_get_name(Timeline *timeline, int64_t member, char name[NAME_BYTES], Error *err);

// The answers to the latest MAX_ANSWERS commands, under the caller's keys, committed with what they
// answer. Putting replaces; getting appends nothing if there is none.
enum { MAX_ANSWERS = 50000 };
bool timeline_put_answer(Timeline *timeline, const char *key, Bytes answer, Error *err);
bool timeline_get_answer(Timeline *timeline, const char *key, Buffer *answer, Error *err);
