// What a timeline is made of, for the files that implement timeline.h.
#pragma once

#include "timeline/rebuild.h"
#include "timeline/recorder.h"
#include "timeline/timeline.h"

struct Timeline {
    History history; // Its `room` holds the playhead.
    Stepper *stepper;
    World world; // At the head of the current branch.
    Recorder recorder;
    Replayer *replayer;
    Rebuild
        ahead; // Of the world at the playhead, for a branch. Its target is {0} if there is none.
    Bookmark *bookmarks; // In rising order of id.
    int bookmark_count;
    int64_t revision; // Of the outline.

    LogWatcher *watcher; // Or NULL.
    void *watcher_context;

    // Steering changes the world at once, and is logged as one edit before anything else happens.
    bool steered;
    Blob *logged_aims; // The world's before that.

    bool begins;    // The next edit is the first of its branch.
    bool forked;    // The last jump was a fork by `moved_by`.
    bool changed;   // The playhead or the head, since the last commit.
    bool sparing;   // Only edits are logged.
    bool shrinking; // History has been dropped, and its pages are still in the file.

    // Opening has some things to write. If the disk is full, they wait for the first change.
    bool resumed, needs_anchor, rebuilt;
};

static inline Branch *timeline_branch(const Timeline *timeline) {
    return history_branch(&timeline->history, timeline->history.room.branch);
}

static inline bool timeline_in_past(const Timeline *timeline) {
    return mark_before(timeline->history.room.at, timeline_branch(timeline)->head);
}

// ---- timeline.c

// Must come before any change.
bool timeline_resume(Timeline *timeline, Error *err);

// For a change that has failed half-way, whatever the cause: nothing more can be committed, and the
// error becomes ERROR_STORAGE. Returns false.
bool timeline_spoil(Timeline *timeline, Error *err);

Rebuilder timeline_rebuilder(const Timeline *timeline);

// The world at a mark in a branch's lineage. Changes nothing.
bool timeline_rebuild(Timeline *timeline, const Branch *branch, Mark mark, Rebuilt *out,
                      Error *err);

// The recording at a mark in the current branch's lineage.
bool timeline_recorded(Timeline *timeline, Mark mark, Recorded *out, Error *err);

// Leaves the current branch with a checkpoint at its head, and all of it in the store.
bool timeline_pack_up(Timeline *timeline, Error *err);

// Makes a branch the current one, with the playhead at its head, and takes over its world.
void timeline_turn(Timeline *timeline, const Branch *branch, const Rebuilt *head);

// ---- fork.c

// Whether the edit is meant for the playhead as it is.
bool fork_check_aim(const Timeline *timeline, const Command *edit, int64_t member, Error *err);

// The world that a new branch at the playhead would start with.
bool fork_rebuild(Timeline *timeline, Rebuilt *start, Error *err);

// Takes over that world, whatever comes of it.
bool fork_start(Timeline *timeline, Rebuilt *start, int64_t member, Error *err);

// Drops what has been prepared.
void fork_forget(Timeline *timeline);

// ---- commands.c

bool commands_log_steering(Timeline *timeline, Error *err);

// Gives the cues of the live world's tick. If `strict`, a refusal fails the call.
bool commands_cue(Timeline *timeline, bool strict, Error *err);

// ---- playback.c

bool playback_apply(Timeline *timeline, const Command *command, int64_t member, Error *err);

// Moves the playhead in a way that edits in flight must not survive.
void playback_jump(Timeline *timeline, Mark to, int64_t member);

// ---- outline.c

bool outline_name_branch(Timeline *timeline, const Command *command, Error *err);
bool outline_add_bookmark(Timeline *timeline, const Command *command, Error *err);
bool outline_delete_bookmark(Timeline *timeline, int64_t id, Error *err);

// ---- prune.c

bool prune_branch(Timeline *timeline, int64_t id, Error *err);
bool prune_before(Timeline *timeline, const Command *trim, int64_t member, Error *err);
