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

bool rebuild_next(const History *history, Stepper *stepper, World *world, HistoryPosition *position,
                  Error *err) {
    Command edit = {0};
    if (!history_next(history, position, &edit, err))
        return false;
    if (position->mark.tick > world->tick)
        return stepper_step(stepper, world, NULL);
    Error cause;
    bool ok = change_check(world, &edit, &cause);
    if (ok)
        change_apply(world, &edit);
    command_free(&edit);
    return ok || DAMAGED(err, "edit %" PRId64 " does not fit its world", position->mark.seq);
}

// Returns whether the world has become the one that was recorded at `target`.
static bool simulate(const Rebuilder *rebuilder, World *world, HistoryPosition position,
                     Mark target, const Recorded *recorded) {
    double deadline = clock_seconds() + rebuilder->patience;
    Error err;
    bool ok = true;
    for (int steps = 0; ok && mark_before(position.mark, target); steps++) {
        if (steps == MAX_REPLAY || clock_seconds() > deadline)
            return false;
        ok = rebuild_next(rebuilder->history, rebuilder->stepper, world, &position, &err);
    }
    if (ok && mark_same(position.mark, target) &&
        world_scene_matches(world, recorded->scene, recorded->ground))
        return true;
    log_line("The log of branch %" PRId64 " does not lead to its frame of tick %" PRId64
             ", so the frame is used.",
             position.owner, target.tick);
    return false;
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

static bool take_from_recording(const Rebuilder *rebuilder, World *world, HistoryPosition position,
                                Mark target, Error *err) {
    Recorded recorded;
    for (int steps = 0; steps < MAX_REPLAY && mark_before(position.mark, target); steps++) {
        if (!replayer_show(rebuilder->replayer, position, rebuilder->like, &recorded, err) ||
            !history_next(rebuilder->history, &position, NULL, err))
            return false;
        note_ids(world, recorded.scene);
    }
    position.mark = target;
    if (!replayer_show(rebuilder->replayer, position, rebuilder->like, &recorded, err))
        return false;
    scene_sort(recorded.scene);
    world_scene_impose(world, recorded.scene, recorded.ground);
    world->tick = target.tick;
    world_complete(world);
    return checkpoint_check(world, position.owner, err);
}

bool rebuild_world(const Rebuilder *rebuilder, HistoryPosition position, Rebuilt *out, Error *err) {
    Recorded recorded;
    CheckpointRow row;
    *out = (Rebuilt){0};
    if (!replayer_show(rebuilder->replayer, position, rebuilder->like, &recorded, err) ||
        !checkpoint_load(rebuilder->history, position, recorded.ground, &row, &out->world, err))
        return false;
    scene_sort(recorded.scene);
    bool same_rules = row.rules == RULES_VERSION;
    if (mark_same(row.at, position.mark) &&
        world_scene_matches(&out->world, recorded.scene, recorded.ground)) {
        out->current = same_rules;
        out->exact = same_rules && !row.rebuilt;
        return true;
    }

    HistoryPosition start = {position.owner, row.at};
    if (same_rules && !mark_same(row.at, position.mark)) {
        World world = world_copy(&out->world);
        out->exact = simulate(rebuilder, &world, start, position.mark, &recorded);
        if (out->exact)
            SWAP(world, out->world);
        world_free(&world);
    }
    if (out->exact || take_from_recording(rebuilder, &out->world, start, position.mark, err))
        return true;
    world_free(&out->world);
    return false;
}

Rebuilder rebuilder_new(const History *history, double patience) {
    return (Rebuilder){history, replayer_new(history), stepper_new(1, PATH_BEST), NULL, patience};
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
