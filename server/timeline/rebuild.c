#include "timeline/rebuild.h"

#include <inttypes.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "timeline/change.h"
#include "timeline/checkpoint.h"
#include "timeline/recorder.h"
#include "timeline/world_scene.h"

// The ticks and edits between two checkpoints, with much to spare.
enum { MAX_REPLAY = 4 * (CHECKPOINT_TICKS + CHECKPOINT_EDITS) };

// An abandoned tick leaves the world and the position as they were.
static bool take_next(const History *history, Stepper *stepper, World *world,
                      HistoryPosition *position, const atomic_bool *abandon, Error *err) {
    Command edit = {0};
    HistoryPosition before = *position;
    if (!history_next(history, position, &edit, err))
        return false;
    if (position->mark.tick > world->tick) {
        if (!stepper_step(stepper, world, abandon))
            *position = before;
        return true;
    }
    Error cause;
    bool ok = change_check(world, &edit, &cause);
    if (ok)
        change_apply(world, &edit);
    command_free(&edit);
    return ok || DAMAGED(err, "edit %" PRId64 " does not fit its world", position->mark.seq);
}

bool rebuild_next(const History *history, Stepper *stepper, World *world, HistoryPosition *position,
                  Error *err) {
    return take_next(history, stepper, world, position, NULL, err);
}

// What came and went between the checkpoint and the frame has used up its ids too.
static void note_ids(World *world, const Scene *scene) {
    for (int i = 0; i < scene->count; i++)
        world->last_animal = MAX(world->last_animal, scene->animals[i].id);
    for (int i = 0; i < scene->obstacles.count; i++)
        world->last_obstacle = MAX(world->last_obstacle, scene->obstacles.items[i].id);
    for (int i = 0; i < features_count(&scene->features, FEATURE_SITES); i++)
        world->last_obstacle = MAX(world->last_obstacle, features_site(&scene->features, i)->id);
}

// From the checkpoint afresh, since simulating may have led anywhere.
static bool take_from_recording(const Rebuilder *rebuilder, HistoryPosition target, World *world,
                                Error *err) {
    CheckpointRow row;
    if (!checkpoint_load(rebuilder->history, target, rebuilder->like, &row, world, err))
        return false;
    HistoryPosition position = {target.owner, row.at};
    Recorded recorded;
    for (int steps = 0; steps < MAX_REPLAY && mark_before(position.mark, target.mark); steps++) {
        if (!replayer_show(rebuilder->replayer, position, rebuilder->like, &recorded, err) ||
            !history_next(rebuilder->history, &position, NULL, err))
            return false;
        note_ids(world, recorded.scene);
    }
    if (!replayer_show(rebuilder->replayer, target, rebuilder->like, &recorded, err))
        return false;
    scene_sort(recorded.scene);
    world_scene_impose(world, recorded.scene, recorded.ground);
    world->tick = target.mark.tick;
    world_complete(world);
    return checkpoint_check(world, target.owner, err);
}

bool rebuild_begin(const Rebuilder *rebuilder, HistoryPosition position, Rebuild *out, Error *err) {
    Recorded recorded;
    *out = (Rebuild){position};
    if (!replayer_show(rebuilder->replayer, position, rebuilder->like, &recorded, err) ||
        !checkpoint_load(rebuilder->history, position, recorded.ground, &out->start, &out->world,
                         err))
        return false;
    out->at = (HistoryPosition){position.owner, out->start.at};
    out->simulating = out->start.rules == RULES_VERSION && !mark_same(out->at.mark, position.mark);
    return true;
}

static void log_mismatch(HistoryPosition target) {
    log_line("The log of branch %" PRId64 " does not lead to its frame of tick %" PRId64
             ", so the frame is used.",
             target.owner, target.mark.tick);
}

bool rebuild_go_on(const Rebuilder *rebuilder, Rebuild *rebuild, const atomic_bool *abandon) {
    double start = clock_seconds();
    Mark before = rebuild->at.mark;
    if (!take_next(rebuilder->history, rebuilder->stepper, &rebuild->world, &rebuild->at, abandon,
                   &(Error){0})) {
        log_mismatch(rebuild->target);
        rebuild->at.mark = before;
        rebuild->simulating = false;
        return true;
    }
    if (mark_same(rebuild->at.mark, before))
        return false;
    rebuild->seconds += clock_seconds() - start;
    rebuild->simulating = mark_before(rebuild->at.mark, rebuild->target.mark) &&
                          ++rebuild->steps < MAX_REPLAY && rebuild->seconds <= rebuilder->patience;
    return true;
}

static bool is_as_recorded(const Rebuild *rebuild, const Recorded *recorded) {
    if (mark_before(rebuild->at.mark, rebuild->target.mark))
        return false;
    scene_sort(recorded->scene);
    bool same = mark_same(rebuild->at.mark, rebuild->target.mark) &&
                world_scene_matches(&rebuild->world, recorded->scene, recorded->ground);
    if (!same)
        log_mismatch(rebuild->target);
    return same;
}

bool rebuild_end(const Rebuilder *rebuilder, Rebuild *rebuild, Rebuilt *out, Error *err) {
    while (rebuild->simulating)
        rebuild_go_on(rebuilder, rebuild, NULL);
    *out = (Rebuilt){0};
    Recorded recorded;
    bool ok = replayer_show(rebuilder->replayer, rebuild->target, rebuilder->like, &recorded, err);
    if (ok && is_as_recorded(rebuild, &recorded)) {
        bool same_rules = rebuild->start.rules == RULES_VERSION;
        SWAP(out->world, rebuild->world);
        out->current = same_rules && mark_same(rebuild->start.at, rebuild->target.mark);
        out->exact = same_rules && !(out->current && rebuild->start.rebuilt);
        return true;
    }
    world_free(&rebuild->world);
    if (ok && take_from_recording(rebuilder, rebuild->target, &out->world, err))
        return true;
    world_free(&out->world);
    return false;
}

bool rebuild_world(const Rebuilder *rebuilder, HistoryPosition position, Rebuilt *out, Error *err) {
    Rebuild rebuild;
    *out = (Rebuilt){0};
    return rebuild_begin(rebuilder, position, &rebuild, err) &&
           rebuild_end(rebuilder, &rebuild, out, err);
}

Rebuilder rebuilder_new(const History *history, double patience) {
    return (Rebuilder){history, replayer_new(history, NULL), stepper_new(1, PATH_BEST), NULL,
                       patience};
}

void rebuilder_free(Rebuilder *rebuilder) {
    replayer_free(rebuilder->replayer);
    stepper_free(rebuilder->stepper);
}

bool rebuild_alone(const History *history, HistoryPosition position, double patience, Rebuilt *out,
                   Error *err) {
    Rebuilder rebuilder = rebuilder_new(history, patience);
    bool ok = rebuild_world(&rebuilder, position, out, err);
    rebuilder_free(&rebuilder);
    return ok;
}
