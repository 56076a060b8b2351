// The room's playhead: the commands that move it, and the passing of time.
#include <inttypes.h>

#include "common/clock.h"
#include "timeline/timeline_internal.h"

Playhead timeline_playhead(const Timeline *timeline) {
    const RoomRow *room = &timeline->history.room;
    return (Playhead){
        .at = {room->branch, room->at.tick, room->at.seq},
        .head = timeline_branch(timeline)->head.tick,
        .epoch = room->epoch,
        .last_seq = room->last_seq,
        .step_to = room->step_to,
        .has_end = room->play_to > 0,
        .speed = room->speed,
        .paused = room->paused,
        .past = timeline_in_past(timeline),
    };
}

void playback_jump(Timeline *timeline, Mark to, int64_t member) {
    RoomRow *room = &timeline->history.room;
    timeline->revision += member != room->moved_by;
    timeline->forked = false;
    timeline->changed = true;
    room->at = to;
    room->moved_by = member;
    room->epoch++;
}

// The mark some ticks from the playhead, after all the edits at that tick, within the branch.
// One step back from its first tick leads to its start.
static bool look_along(const Timeline *timeline, int64_t ticks, Mark *out, Error *err) {
    const History *history = &timeline->history;
    const Branch *branch = timeline_branch(timeline);
    Mark at = history->room.at;
    if (!(ticks < 0 && at.tick == history_first(history, branch).tick
              ? history_start(history, branch, out, err)
              : history_nearest(history, branch, MAX(at.tick + ticks, 0), ABSENT, out, err)))
        return false;
    if (ticks <= 0 && mark_before(at, *out))
        *out = at;
    return true;
}

static bool step(Timeline *timeline, int64_t ticks, int64_t member, int64_t *step_to, Error *err) {
    RoomRow *room = &timeline->history.room;
    int64_t target = room->at.tick + ticks;
    if (target > MAX_TICK)
        return FAIL(err, ERROR_FULL, "A branch cannot go beyond tick %d.", MAX_TICK);
    if (target > timeline_branch(timeline)->head.tick) {
        *step_to = target;
        return true;
    }
    Mark to;
    if (!look_along(timeline, ticks, &to, err))
        return false;
    if (ticks < 0)
        playback_jump(timeline, to, member);
    room->at = to;
    return true;
}

static bool change_branch(Timeline *timeline, const Branch *branch, Error *err) {
    Rebuilt head;
    if (!timeline_rebuild(timeline, branch, branch->head, &head, err))
        return false;
    if (!timeline_pack_up(timeline, err)) {
        world_free(&head.world);
        return false;
    }
    timeline_turn(timeline, branch, &head);
    timeline->revision++;
    return head.current ||
           recorder_anchor(&timeline->recorder, &timeline->world, !head.exact, err) ||
           timeline_spoil(timeline, err);
}

static bool go_to(Timeline *timeline, int64_t id, const Command *place, int64_t member,
                  Error *err) {
    const Branch *branch = history_visible(&timeline->history, id, err);
    Mark to;
    if (!branch ||
        !history_nearest(&timeline->history, branch, place->tick, place->seq, &to, err) ||
        (branch != timeline_branch(timeline) && !change_branch(timeline, branch, err)))
        return false;
    playback_jump(timeline, to, member);
    return true;
}

bool playback_check_until(const Command *command, int64_t tick, Error *err) {
    if (command->until == ABSENT)
        return true;
    if (command->speed <= 0)
        return FAIL(err, ERROR_INVALID, "\"until\" needs a forward speed.");
    if (command->until - tick > MAX_UNTIL_TICKS)
        return FAIL(err, ERROR_LIMIT, "\"until\" can be at most an hour ahead, which is %d ticks.",
                    MAX_UNTIL_TICKS);
    return command->until > tick ||
           FAIL(err, ERROR_INVALID,
                "That time has come already: \"until\" must be later than tick %" PRId64 ".", tick);
}

bool playback_apply(Timeline *timeline, const Command *command, int64_t member, Error *err) {
    RoomRow *room = &timeline->history.room;
    int64_t step_to = ABSENT;
    bool done = true;
    switch ((PlaybackKind)command->kind) {
    case PLAYBACK_PLAY:
        if (!playback_check_until(command, room->at.tick, err))
            return false;
        room->speed = (int)command->speed;
        if (room->speed < 0)
            playback_jump(timeline, room->at, member);
        break;
    case PLAYBACK_PAUSE:
        break;
    case PLAYBACK_SEEK:
        done = go_to(timeline, room->branch, command, member, err);
        break;
    case PLAYBACK_STEP:
        done = step(timeline, command->ticks, member, &step_to, err);
        break;
    case PLAYBACK_CHECKOUT:
        done = go_to(timeline, command->branch, command, member, err);
        break;
    }
    if (!done)
        return false;
    room->paused = command->kind != CMD_PLAY;
    room->step_to = step_to;
    room->play_to = command->kind == CMD_PLAY ? MAX(command->until, 0) : 0;
    return true;
}

static bool replay(Timeline *timeline, int ticks, int *done, Error *err) {
    RoomRow *room = &timeline->history.room;
    int64_t first = history_first(&timeline->history, timeline_branch(timeline)).tick;
    Mark to;
    if (!look_along(timeline, ticks, &to, err))
        return false;
    *done = (int)llabs(to.tick - room->at.tick);
    room->at = to;
    if (ticks < 0 && to.tick == first) {
        room->paused = true;
        return look_along(timeline, -1, &room->at, err);
    }
    if (ticks > 0 && !room->paused && !room->play_to && !timeline_in_past(timeline))
        room->speed = 1;
    return true;
}

static bool live_one_tick(Timeline *timeline, const atomic_bool *abandon, int *done, Error *err) {
    RoomRow *room = &timeline->history.room;
    World *world = &timeline->world;
    if (!recorder_sample(&timeline->recorder, world, err))
        return timeline_spoil(timeline, err);
    fork_forget(timeline);
    double start = clock_seconds();
    if (world->tick == MAX_TICK)
        room->paused = true;
    if (world->tick == MAX_TICK || !stepper_step(timeline->stepper, world, abandon))
        return true;
    *done = 1;
    room->at.tick = timeline_branch(timeline)->head.tick = world->tick;
    if (!recorder_tick(&timeline->recorder, world, clock_seconds() - start, err))
        return timeline_spoil(timeline, err);
    bool ok = commands_cue(timeline, false, err);
    if (room->step_to == world->tick)
        room->step_to = ABSENT;
    return ok;
}

bool timeline_advance(Timeline *timeline, int ticks, const atomic_bool *abandon, int *done,
                      Error *err) {
    RoomRow *room = &timeline->history.room;
    *done = 0;
    if (ticks < 1 || (room->paused && room->step_to == ABSENT))
        return true;
    if (!timeline_resume(timeline, err) || !commands_log_steering(timeline, err))
        return false;
    timeline->changed = true;
    if (!room->paused && room->speed < 0)
        return replay(timeline, -ticks, done, err);
    if (room->play_to)
        ticks = (int)MIN(ticks, room->play_to - room->at.tick);
    if (timeline_in_past(timeline) && !replay(timeline, ticks, done, err))
        return false;
    // If only the edits of the head's own tick were left, no time has passed yet.
    bool ok = *done > 0 || live_one_tick(timeline, abandon, done, err);
    if (room->play_to && room->at.tick >= room->play_to) {
        room->paused = true;
        room->play_to = 0;
        room->speed = 1;
    }
    return ok;
}

bool timeline_start(const Timeline *timeline, Moment *out, Error *err) {
    const Branch *branch = timeline_branch(timeline);
    Mark start = {0};
    bool ok = history_start(&timeline->history, branch, &start, err);
    *out = (Moment){branch->id, start.tick, start.seq};
    return ok;
}
