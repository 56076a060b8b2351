// A timeline's life: making, opening, committing and closing.
#include <string.h>

#include "common/clock.h"
#include "common/memory.h"
#include "timeline/timeline_internal.h"

enum {
    // Clients may have seen epochs that a crash then lost. An opening leaps over them.
    EPOCHS_PER_OPENING = 1000,

    // A larger file would take too long to read through on opening. Whatever is read of any file
    // is checked against its hash.
    MAX_CHECKED_BYTES = 256 << 20,

    SHRINK_SECONDS = 1, // At one commit. The next goes on.
};

bool timeline_spoil(Timeline *timeline, Error *err) {
    store_spoil(timeline->history.store);
    err->code = ERROR_STORAGE;
    return false;
}

Rebuilder timeline_rebuilder(const Timeline *timeline) {
    const Ground *live = timeline->world.ground.tiles ? &timeline->world.ground : NULL;
    return (Rebuilder){&timeline->history, timeline->replayer, timeline->stepper, live,
                       REBUILD_SECONDS};
}

bool timeline_rebuild(Timeline *timeline, const Branch *branch, Mark mark, Rebuilt *out,
                      Error *err) {
    Rebuilder rebuilder = timeline_rebuilder(timeline);
    return recorder_flush(&timeline->recorder, err) &&
           rebuild_world(&rebuilder, history_position(&timeline->history, branch, mark), out, err);
}

bool timeline_recorded(Timeline *timeline, Mark mark, Recorded *out, Error *err) {
    HistoryPosition position =
        history_position(&timeline->history, timeline_branch(timeline), mark);
    return recorder_flush(&timeline->recorder, err) &&
           replayer_show(timeline->replayer, position, &timeline->world.ground, out, err);
}

bool timeline_pack_up(Timeline *timeline, Error *err) {
    return (recorder_checkpoint(&timeline->recorder, &timeline->world, err) &&
            recorder_sample(&timeline->recorder, &timeline->world, err) &&
            recorder_finish_chunk(&timeline->recorder, err) &&
            rows_put_branch(timeline->history.store, timeline_branch(timeline), err)) ||
           timeline_spoil(timeline, err);
}

void timeline_turn(Timeline *timeline, const Branch *branch, const Rebuilt *head) {
    world_free(&timeline->world);
    timeline->world = head->world;
    timeline->history.room.branch = branch->id;
    timeline->history.room.at = branch->head;
    recorder_turn(&timeline->recorder, &timeline->world,
                  (HistoryPosition){branch->id, branch->head});
}

static bool write_start(Timeline *timeline, const World *world, const Cue *cues, int cue_count,
                        Error *err) {
    History *history = &timeline->history;
    Mark start = {world->tick, 0};
    history->room = (RoomRow){world->ground.size, world->ground.relief, .last_branch = 1,
                              .speed = 1, .step_to = ABSENT};
    timeline->recorder = recorder_new(history, NULL);
    timeline->replayer = replayer_new(history, NULL);
    timeline->resumed = timeline->changed = true;
    const Branch *trunk =
        history_add(history, &(Branch){1, .first = start, .head = start, .name = "Main"});
    timeline_turn(timeline, trunk, &(Rebuilt){world_copy(world)});
    bool ok = recorder_start_branch(&timeline->recorder, world, err) &&
              recorder_anchor(&timeline->recorder, world, false, err);
    for (int i = 0; ok && i < cue_count; i++) {
        Buffer packed = {0};
        history_pack(&cues[i].command, &packed);
        ok = rows_put_cue(history->store, cues[i].tick, buffer_bytes(&packed), err);
        buffer_free(&packed);
    }
    return ok && commands_cue(timeline, true, err);
}

bool timeline_create(const char *path, const World *world, const Cue *cues, int cue_count,
                     Error *err) {
    Timeline *timeline = NEW(Timeline, 1);
    Store *store = timeline->history.store = store_create(path, &room_schema, err);
    bool ok = store && write_start(timeline, world, cues, cue_count, err) &&
              timeline_settle(timeline, err) && store_publish(store, err);
    timeline_close(timeline);
    return ok;
}

// Only reads.
static bool load(Timeline *timeline, const char *path, Error *err) {
    History *history = &timeline->history;
    if (!history_open(history, path, STORE_WRITE, err) ||
        !history_bookmarks(history, &timeline->bookmarks, &timeline->bookmark_count, err) ||
        (store_bytes(history->store) <= MAX_CHECKED_BYTES &&
         !store_check(history->store, false, err)))
        return false;
    timeline->recorder = recorder_new(history, stepper_pool(timeline->stepper));
    timeline->replayer = replayer_new(history, stepper_pool(timeline->stepper));
    const Branch *branch = timeline_branch(timeline);
    Rebuilt head;
    if (!timeline_rebuild(timeline, branch, branch->head, &head, err))
        return false;
    Mark at = history->room.at;
    timeline_turn(timeline, branch, &head);
    timeline->needs_anchor = !head.current;
    timeline->rebuilt = !head.exact;
    history->room.at = at;
    history->room.epoch += EPOCHS_PER_OPENING;
    if (history->room.step_to <= branch->head.tick)
        history->room.step_to = ABSENT;
    if (history->room.play_to <= at.tick)
        history->room.play_to = 0;
    return true;
}

bool timeline_resume(Timeline *timeline, Error *err) {
    if (timeline->resumed)
        return true;
    const Branch *branch = timeline_branch(timeline);
    timeline->resumed = timeline->changed = true;
    return chunk_finish_at(timeline->history.store, (HistoryPosition){branch->id, branch->head},
                           err) &&
           (!timeline->needs_anchor ||
            recorder_anchor(&timeline->recorder, &timeline->world, timeline->rebuilt, err));
}

Timeline *timeline_open(const char *path, Stepper *stepper, Error *err) {
    Timeline *timeline = NEW(Timeline, 1);
    timeline->stepper = stepper;
    bool ok = load(timeline, path, err) && store_claim(timeline->history.store, err);
    if (ok && !timeline_commit(timeline, err)) {
        // A room on a full disk can still be watched and reviewed.
        ok = err->code == ERROR_STORAGE;
        store_rollback(timeline->history.store);
        const Branch *branch = timeline_branch(timeline);
        recorder_turn(&timeline->recorder, &timeline->world,
                      (HistoryPosition){branch->id, branch->head});
        timeline->resumed = false;
    }
    if (ok)
        return timeline;
    history_blame(path, err);
    timeline_close(timeline);
    return NULL;
}

bool timeline_commit(Timeline *timeline, Error *err) {
    Store *store = timeline->history.store;
    if (!timeline_resume(timeline, err) || !commands_log_steering(timeline, err) ||
        !recorder_flush(&timeline->recorder, err) ||
        !recorder_sample(&timeline->recorder, &timeline->world, err))
        return false;
    if (timeline->changed && (!rows_put_branch(store, timeline_branch(timeline), err) ||
                              !rows_put_room(store, &timeline->history.room, err)))
        return false;
    timeline->changed = false;
    if (!store_commit(store, err))
        return false;
    for (double end = clock_seconds() + SHRINK_SECONDS;
         timeline->shrinking && clock_seconds() < end;)
        timeline->shrinking = store_shrink(store);
    return true;
}

bool timeline_settle(Timeline *timeline, Error *err) {
    return timeline_resume(timeline, err) && commands_log_steering(timeline, err) &&
           timeline_pack_up(timeline, err) && timeline_commit(timeline, err);
}

bool timeline_probe(Timeline *timeline, Error *err) {
    return timeline_commit(timeline, err) && store_probe(timeline->history.store, err);
}

void timeline_close(Timeline *timeline) {
    if (!timeline)
        return;
    fork_forget(timeline);
    replayer_free(timeline->replayer);
    recorder_free(&timeline->recorder);
    world_free(&timeline->world);
    blob_release(timeline->logged_aims);
    free(timeline->bookmarks);
    history_close(&timeline->history);
    free(timeline);
}

int64_t timeline_bytes(Timeline *timeline) {
    return store_bytes(timeline->history.store);
}

bool timeline_is_shrinking(const Timeline *timeline) {
    return timeline->shrinking;
}

void timeline_spare_log(Timeline *timeline, bool sparing) {
    timeline->sparing = sparing;
}

const World *timeline_world(const Timeline *timeline) {
    return &timeline->world;
}

Store *timeline_store(Timeline *timeline) {
    return timeline->history.store;
}

bool timeline_set_name(Timeline *timeline, int64_t member, const char *name, Error *err) {
    char old[NAME_BYTES];
    if (!timeline_get_name(timeline, member, old, err))
        return false;
    if (strcmp(old, name) == 0)
        return true;
    timeline->revision += member == timeline->history.room.moved_by;
    return rows_put_name(timeline->history.store, member, name, err);
}

bool timeline_get_name(Timeline *timeline, int64_t member, char name[NAME_BYTES], Error *err) {
    return rows_get_name(timeline->history.store, member, name, err);
}

bool timeline_put_answer(Timeline *timeline, const char *key, Bytes answer, Error *err) {
    return rows_put_answer(timeline->history.store, key, answer, MAX_ANSWERS, err);
}

bool timeline_get_answer(Timeline *timeline, const char *key, Buffer *answer, Error *err) {
    return rows_get_answer(timeline->history.store, key, answer, err);
}
