// The room's one order: each accepted command gets the next seq and a line in the log. Edits are
// made here too.
#include <inttypes.h>
#include <time.h>

#include "common/clock.h"
#include "common/log.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/pack.h"
#include "sim/players.h"
#include "sim/spawn.h"
#include "timeline/change.h"
#include "timeline/share.h"
#include "timeline/timeline_internal.h"
#include "timeline/undo.h"

static CommandKind kind_given(const Command *logged, Bytes takes_back) {
    if (takes_back.size == 0)
        return logged->kind;
    return logged->member == ABSENT ? CMD_UNDO : CMD_REVERT;
}

static bool log_command(Timeline *timeline, const Command *command, int64_t member, Footprint reach,
                        Bytes takes_back, Error *err) {
    RoomRow *room = &timeline->history.room;
    bool edit = command_is_edit(command->kind);
    Buffer packed = {0};
    json_t *map = command_to_map(command);
    pack_message(map, NULL, &packed);
    CommandRow row = {
        .branch = room->branch,
        .at = {room->at.tick, ++room->last_seq},
        .edit = edit,
        .member = member,
        .gesture = edit ? command->gesture : ABSENT,
        .rules = RULES_VERSION,
        .command = buffer_bytes(&packed),
        .reach = reach,
        .takes_back = takes_back,
        .kind = command_info[kind_given(command, takes_back)].word.name,
    };
    timeline->changed = true;
    bool spared = timeline->sparing && !edit;
    int64_t now = time(NULL); // Read once, so that the live feed and the log agree.
    bool ok = spared || rows_put_command(timeline->history.store, &row, now, err);
    if (ok && !spared && timeline->watcher)
        timeline->watcher(timeline->watcher_context, &(LoggedRow){row, now, timeline->begins}, map);
    timeline->begins = false;
    json_decref(map);
    buffer_free(&packed);
    return ok || timeline_spoil(timeline, err);
}

static bool keep_reversal(Timeline *timeline, const Reversal *reversal, Footprint *reach,
                          Error *err) {
    Buffer data = {0};
    reversal_write(reversal, &data);
    bool ok = data.size == 0 ||
              rows_put_reversal(timeline->history.store, timeline->history.room.last_seq + 1,
                                buffer_bytes(&data), err);
    reach->aspects |= data.size ? CHANGES_THINGS : 0;
    buffer_free(&data);
    return ok;
}

// Changes the live world, and keeps what will be needed to take that back.
static bool change_reversibly(Timeline *timeline, const Command *edit, Footprint *reach,
                              Error *err) {
    World *world = &timeline->world;
    *reach = undo_stack_footprint(&world->ground, edit);
    if (change_spares_things(edit->kind)) {
        change_apply(world, edit);
        return true;
    }
    World before = world_copy(world);
    change_apply(world, edit);
    if (edit->kind == CMD_ERASE &&
        before.features.lists[FEATURE_FENCES] == world->features.lists[FEATURE_FENCES])
        *reach = (Footprint){0}; // It has cut no fence.
    Reversal reversal = {0};
    reversal_of_animals(&before.animals, &world->animals, &reversal);
    reversal_of_obstacles(&before.obstacles, &world->obstacles, &reversal);
    reversal_of_sites(&before, world, &reversal);
    reversal_of_histograms(&before, world, &reversal);
    bool ok = keep_reversal(timeline, &reversal, reach, err);
    reversal_free(&reversal);
    world_free(&before);
    return ok;
}

// For an edit that has just changed the live world, having been begun at `start`.
static bool record_edit(Timeline *timeline, const Command *edit, Footprint reach, Bytes takes_back,
                        double start, Error *err) {
    RoomRow *room = &timeline->history.room;
    room->at.seq = timeline_branch(timeline)->head.seq = room->last_seq + 1;
    return recorder_edit(&timeline->recorder, &timeline->world, edit->kind, room->at.seq,
                         clock_seconds() - start, err) &&
           log_command(timeline, edit, edit->owner, reach, takes_back, err);
}

static bool make_edit(Timeline *timeline, const Command *edit, Error *err) {
    double start = clock_seconds();
    Footprint reach;
    return change_reversibly(timeline, edit, &reach, err) &&
           record_edit(timeline, edit, reach, (Bytes){0}, start, err);
}

static bool make_restores(Timeline *timeline, const Command *undo, const Undoing *undoing,
                          Error *err) {
    Command restore = command_new(CMD_RESTORE);
    restore.fork = undo->fork;
    restore.member = undo->kind == CMD_UNDO ? ABSENT : undo->member;
    restore.owner = undo->owner;
    for (int i = 0; i < undoing->effects.count; i++) {
        double start = clock_seconds();
        restore.effect = undoing->effects.items[i];
        change_apply(&timeline->world, &restore);
        const Buffer *takes_back = i == 0 ? &undoing->takes_back : &undoing->oldest;
        if (!record_edit(timeline, &restore, undoing->reach, buffer_bytes(takes_back), start, err))
            return false;
    }
    return true;
}

bool commands_log_steering(Timeline *timeline, Error *err) {
    if (!timeline->steered)
        return true;
    Command batch = command_new(CMD_STEERING);
    Blob *changed = list_unlike(&aim_type, timeline->world.aims, timeline->logged_aims);
    players_write_aims(changed ? changed : timeline->world.aims,
                       &batch.effect); // It has a seq to fill.
    timeline->steered = false;
    blob_replace(&timeline->logged_aims, NULL);
    bool ok = record_edit(timeline, &batch, (Footprint){CHANGES_PLAYERS}, (Bytes){0},
                          clock_seconds(), err);
    blob_release(changed);
    command_free(&batch);
    return ok || timeline_spoil(timeline, err);
}

static bool steer(Timeline *timeline, const Command *edit, Error *err) {
    if (!fork_check_aim(timeline, edit, edit->owner, err) ||
        !change_check(&timeline->world, edit, err))
        return false;
    if (!timeline->steered)
        timeline->logged_aims = blob_retain(timeline->world.aims);
    timeline->steered = true;
    change_apply(&timeline->world, edit);
    return true;
}

// The edit's `owner` is its sender.
static bool apply_edit(Timeline *timeline, const Command *edit, const Bounds *bounds,
                       UndoRemainder *left, Error *err) {
    bool forks = timeline_in_past(timeline);
    Rebuilt start = {0};
    if (!fork_check_aim(timeline, edit, edit->owner, err) ||
        (forks && !fork_rebuild(timeline, &start, err)))
        return false;
    const World *world = forks ? &start.world : &timeline->world;
    bool undoes = edit->kind == CMD_UNDO || edit->kind == CMD_REVERT;
    Undoing undoing = {0};
    bool ok = undoes ? undo_resolve(timeline, world, edit, bounds, &undoing, err)
                     : (!bounds || share_check(world, edit, bounds->policy, err)) &&
                           change_check(world, edit, err);
    if (ok && forks)
        ok = fork_start(timeline, &start, edit->owner, err);
    else
        world_free(&start.world);
    if (ok &&
        !(undoes ? make_restores(timeline, edit, &undoing, err) : make_edit(timeline, edit, err)))
        ok = timeline_spoil(timeline, err);
    *left = undoing.left;
    undo_free(&undoing);
    return ok;
}

static bool carry_out(Timeline *timeline, const Command *command, int64_t member, Error *err) {
    if (command_is_playback(command->kind))
        return playback_apply(timeline, command, member, err);
    switch ((HistoryKind)command->kind) {
    case HISTORY_NAME_BRANCH:
        return outline_name_branch(timeline, command, err);
    case HISTORY_DELETE_BRANCH:
        return prune_branch(timeline, command->branch, err);
    case HISTORY_BOOKMARK:
        return outline_add_bookmark(timeline, command, err);
    case HISTORY_DELETE_BOOKMARK:
        return outline_delete_bookmark(timeline, command->bookmark, err);
    case HISTORY_TRIM:
        return prune_before(timeline, command, member, err);
    }
    return FAIL(err, ERROR_INVALID, "That command has no place in a room's history.");
}

static bool apply_other(Timeline *timeline, const Command *command, int64_t member, Error *err) {
    return carry_out(timeline, command, member, err) &&
           log_command(timeline, command, member, (Footprint){0}, (Bytes){0}, err);
}

void timeline_watch_log(Timeline *timeline, LogWatcher *logged, void *context) {
    timeline->watcher = logged;
    timeline->watcher_context = context;
}

bool timeline_apply(Timeline *timeline, const Command *command, int64_t member, Receipt *receipt,
                    Error *err) {
    return timeline_apply_within(timeline, command, member, NULL, receipt, err);
}

bool timeline_apply_within(Timeline *timeline, const Command *command, int64_t member,
                           const Bounds *bounds, Receipt *receipt, Error *err) {
    enum { MOST_SEQS = 100 }; // Many more than the largest undo takes.
    const RoomRow *room = &timeline->history.room;
    if (room->last_seq > MAX_SERIAL - MOST_SEQS)
        return FAIL(err, ERROR_FULL, "This room has used up its numbers for commands.");
    Command signed_edit = *command;
    signed_edit.owner = member;
    signed_edit.label[0] = '\0';
    if (bounds) { // In the log, so that it replays under any policy.
        signed_edit.keep_fences |= !bounds->policy->allows[ACTION_FENCES];
        signed_edit.keep_nests |= !bounds->policy->allows[ACTION_NESTS];
    }
    UndoRemainder left = {0};
    bool joins_batch = command->kind == CMD_STEER && !timeline_in_past(timeline);
    if (!timeline_resume(timeline, err) || !(joins_batch || commands_log_steering(timeline, err)) ||
        !(joins_batch                      ? steer(timeline, &signed_edit, err)
          : command_is_edit(command->kind) ? apply_edit(timeline, &signed_edit, bounds, &left, err)
                                           : apply_other(timeline, command, member, err)))
        return false;
    uint32_t added =
        command_info[command->kind].cost == COST_ANIMALS ? (uint32_t)spawn_count(command) : 0;
    *receipt = (Receipt){
        .seq = room->last_seq + joins_batch,
        .tick =
            command->kind == CMD_STEP && room->step_to != ABSENT ? room->step_to : room->at.tick,
        .epoch = room->epoch,
        .branch = room->branch,
        .bookmark = command->kind == CMD_BOOKMARK ? room->last_bookmark : ABSENT,
        .left = left,
        .first = timeline->world.last_animal - added + 1,
        .count = added,
    };
    return true;
}

static bool give_cue(Timeline *timeline, Bytes packed, Error *err) {
    Command cue;
    if (!history_unpack(packed, &cue, err))
        return false;
    RoomRow *room = &timeline->history.room;
    RoomRow before = *room;
    Receipt receipt;
    cue.epoch = ABSENT;
    bool ok = command_is_edit(cue.kind) || cue.kind == CMD_PLAY || cue.kind == CMD_PAUSE
                  ? timeline_apply(timeline, &cue, NO_MEMBER, &receipt, err)
                  : FAIL(err, ERROR_INVALID, "A scenario may only edit, play and pause.");
    if (before.step_to != ABSENT || before.play_to) { // Only a person interrupts either.
        room->step_to = before.step_to;
        room->play_to = before.play_to;
        room->paused = before.paused;
        room->speed = before.speed;
    }
    command_free(&cue);
    return ok;
}

bool commands_cue(Timeline *timeline, bool strict, Error *err) {
    int64_t tick = timeline->world.tick;
    CuePlace place = {tick};
    Buffer packed = {0};
    bool ok;
    while ((ok = rows_next_cue(timeline->history.store, &place, tick, &packed, err)) && place.id) {
        ok = give_cue(timeline, buffer_bytes(&packed), err);
        packed.size = 0;
        if (ok)
            continue;
        if (err->code == ERROR_STORAGE)
            break;
        error_prefix(err, "The scenario's command at tick %" PRId64, tick);
        if (strict)
            break;
        log_line("%s", err->message);
    }
    buffer_free(&packed);
    return ok;
}
