// An edit in the past starts a branch. That needs the exact world there, which may be seconds of
// simulating from a checkpoint, and so can be prepared a tick at a time.
#include <inttypes.h>
#include <stdio.h>

#include "common/assert.h"
#include "proto/command_table.h"
#include "timeline/timeline_internal.h"

bool fork_check_aim(const Timeline *timeline, const Command *edit, int64_t member, Error *err) {
    const RoomRow *room = &timeline->history.room;
    bool own_fork = timeline->forked && member == room->moved_by && edit->epoch == room->epoch - 1;
    if (edit->epoch != ABSENT && edit->epoch != room->epoch && !own_fork)
        return FAIL(err, ERROR_IN_PAST, "The playhead has jumped since this edit was made.");
    if (timeline_in_past(timeline) && !edit->fork)
        return FAIL(err, ERROR_IN_PAST,
                    "The playhead is in the past. An edit here starts a new branch, and must say "
                    "\"branch\":true.");
    return true;
}

static HistoryPosition playhead_position(const Timeline *timeline) {
    return history_position(&timeline->history, timeline_branch(timeline),
                            timeline->history.room.at);
}

static bool has_begun(const Timeline *timeline) {
    HistoryPosition here = playhead_position(timeline), target = timeline->ahead.target;
    return target.owner == here.owner && mark_same(target.mark, here.mark);
}

static bool begin(Timeline *timeline, Error *err) {
    Rebuilder rebuilder = timeline_rebuilder(timeline);
    fork_forget(timeline);
    return recorder_flush(&timeline->recorder, err) &&
           rebuild_begin(&rebuilder, playhead_position(timeline), &timeline->ahead, err);
}

void fork_forget(Timeline *timeline) {
    world_free(&timeline->ahead.world);
    timeline->ahead = (Rebuild){0};
}

bool timeline_fork_is_prepared(const Timeline *timeline) {
    return !timeline_in_past(timeline) || (has_begun(timeline) && !timeline->ahead.simulating);
}

bool timeline_would_fork(const Timeline *timeline, const Command *command, int64_t member) {
    return command_is_edit(command->kind) && timeline_in_past(timeline) &&
           fork_check_aim(timeline, command, member, &(Error){0});
}

bool timeline_prepare_fork(Timeline *timeline, const atomic_bool *abandon) {
    ASSERT(!timeline_fork_is_prepared(timeline));
    Rebuilder rebuilder = timeline_rebuilder(timeline);
    if (has_begun(timeline))
        return rebuild_go_on(&rebuilder, &timeline->ahead, abandon);
    if (!begin(timeline, &(Error){0})) // An edit will fail in the same way, and can say so.
        timeline->ahead = (Rebuild){playhead_position(timeline)};
    return true;
}

bool fork_rebuild(Timeline *timeline, Rebuilt *start, Error *err) {
    if (timeline->history.count >= MAX_BRANCHES)
        return FAIL(err, ERROR_FULL,
                    "A room holds at most %d branches. Delete some, or trim old history.",
                    MAX_BRANCHES);
    Rebuilder rebuilder = timeline_rebuilder(timeline);
    bool has_world = has_begun(timeline) && timeline->ahead.world.ground.tiles;
    bool ok = (has_world || begin(timeline, err)) &&
              rebuild_end(&rebuilder, &timeline->ahead, start, err);
    fork_forget(timeline);
    return ok;
}

bool fork_start(Timeline *timeline, Rebuilt *start, int64_t member, Error *err) {
    History *history = &timeline->history;
    RoomRow *room = &history->room;
    if (!timeline_pack_up(timeline, err)) {
        world_free(&start->world);
        return false;
    }
    Branch branch = {
        .id = ++room->last_branch,
        .parent = history_origin(history, timeline_branch(timeline), room->at)->id,
        .fork = room->at,
        .first = room->at,
        .head = room->at,
        .joined = true,
    };
    snprintf(branch.name, sizeof branch.name, "Branch %" PRId64, branch.id);
    timeline_turn(timeline, history_add(history, &branch), start);
    playback_jump(timeline, room->at, member);
    timeline->forked = timeline->begins = true;
    timeline->revision++;
    room->speed = 1;
    return (recorder_start_branch(&timeline->recorder, &timeline->world, err) &&
            recorder_anchor(&timeline->recorder, &timeline->world, !start->exact, err) &&
            rows_put_branch(history->store, timeline_branch(timeline), err)) ||
           timeline_spoil(timeline, err);
}
