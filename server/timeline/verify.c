// Goes through every frame of every branch, and holds the recording, the checkpoints, the
// samples and the command log to one another.
#include <inttypes.h>

#include "common/memory.h"
#include "timeline/archive.h"
#include "timeline/checkpoint.h"
#include "timeline/rebuild.h"
#include "timeline/world_scene.h"

typedef struct {
    History history;
    Replayer *replayer;
    Stepper *stepper;
    Verified *counts;

    HistoryPosition position;
    Recorded recorded; // At the position.
    World world;       // At the position too, if simulating.
    bool simulating;
} Audit;

static bool parted(const Audit *audit, const char *how, Error *err) {
    return FAIL(err, ERROR_DAMAGED,
                "On branch %" PRId64 ", at tick %" PRId64 ", seq %" PRId64 ": %s.",
                audit->position.owner, audit->position.mark.tick, audit->position.mark.seq, how);
}

static bool check_checkpoint(const Audit *audit, const CheckpointRow *row, const World *stored,
                             Error *err) {
    if (row->rebuilt || row->rules != RULES_VERSION)
        return true; // Completing a world may have moved or regrouped its animals.
    if (!world_scene_matches(stored, audit->recorded.scene, audit->recorded.ground))
        return parted(audit, "a checkpoint differs from the recording", err);
    return !audit->simulating || world_hash(stored) == world_hash(&audit->world) ||
           parted(audit, "a checkpoint differs from the simulation", err);
}

// If the branch has a checkpoint at the position, goes on from that.
static bool pass_checkpoint(Audit *audit, bool required, Error *err) {
    CheckpointRow row;
    World stored;
    if (!rows_get_checkpoint(audit->history.store, audit->position.owner, audit->position.mark,
                             &row, NULL, err))
        return false;
    if (!mark_same(row.at, audit->position.mark))
        return !required || parted(audit, "the branch does not start with a checkpoint", err);
    if (!checkpoint_load(&audit->history, audit->position, audit->recorded.ground, &row, &stored,
                         err))
        return false;
    bool ok = check_checkpoint(audit, &row, &stored, err);
    SWAP(audit->world, stored);
    world_free(&stored);
    audit->simulating = row.rules == RULES_VERSION;
    audit->counts->checkpoints++;
    return ok;
}

// A branch must start from the very world that its parent had.
static bool pass_forks(const Audit *audit, Error *err) {
    bool ok = true;
    for (int i = 0; ok && i < audit->history.count; i++) {
        const Branch *child = &audit->history.branches[i];
        if (!child->joined || child->parent != audit->position.owner ||
            !mark_same(child->fork, audit->position.mark))
            continue;
        CheckpointRow row;
        World start;
        ok = checkpoint_load(&audit->history, (HistoryPosition){child->id, child->fork},
                             audit->recorded.ground, &row, &start, err) &&
             check_checkpoint(audit, &row, &start, err);
        world_free(&start);
    }
    return ok;
}

static bool has_populations(const Sample *sample, const Scene *scene) {
    int counts[MAX_SPECIES] = {0};
    for (int i = 0; i < scene->count; i++)
        counts[scene->animals[i].species]++;
    for (Species species = 0; species < MAX_SPECIES; species++)
        if (sample->measures.values[species][MEASURE_POPULATION] != counts[species])
            return false;
    return true;
}

// A sample follows its tick's last edit. A deleted branch may have been cut back to before that,
// but then its last tick is read from a descendant.
static bool pass_sample(const Audit *audit, const Branch *branch, Error *err) {
    Mark at = audit->position.mark, last;
    if (at.tick % SAMPLE_TICKS != 0 || (branch->hidden && at.tick == branch->head.tick))
        return true;
    if (!history_nearest(&audit->history, branch, at.tick, ABSENT, &last, err))
        return false;
    if (!mark_same(at, last))
        return true;
    Sample sample;
    if (!history_sample(&audit->history, audit->position, &sample, err))
        return false;
    if (!has_populations(&sample, audit->recorded.scene))
        return parted(audit, "the measures differ from the recording", err);
    return !audit->simulating || sample_matches(&sample, &audit->world) ||
           parted(audit, "the measures differ from the simulation", err);
}

static bool pass_position(Audit *audit, const Branch *branch, Error *err) {
    if (!replayer_show(audit->replayer, audit->position, NULL, &audit->recorded, err))
        return false;
    scene_sort(audit->recorded.scene);
    if (audit->simulating &&
        !world_scene_matches(&audit->world, audit->recorded.scene, audit->recorded.ground))
        return parted(audit, "the simulation differs from the recording", err);
    return pass_checkpoint(audit, mark_same(audit->position.mark, branch->first), err) &&
           pass_forks(audit, err) && pass_sample(audit, branch, err);
}

static bool audit_branch(Audit *audit, const Branch *branch, Error *err) {
    audit->position = (HistoryPosition){branch->id, branch->first};
    audit->simulating = false;
    if (!pass_position(audit, branch, err))
        return false;
    while (mark_before(audit->position.mark, branch->head)) {
        int64_t tick = audit->position.mark.tick;
        if (!(audit->simulating ? rebuild_next(&audit->history, audit->stepper, &audit->world,
                                               &audit->position, err)
                                : history_next(&audit->history, &audit->position, NULL, err)))
            return false;
        bool ticked = audit->position.mark.tick > tick;
        audit->counts->ticks += ticked;
        audit->counts->edits += !ticked;
        audit->counts->ticks_of_other_rules += ticked && !audit->simulating;
        if (!pass_position(audit, branch, err))
            return false;
    }
    audit->counts->branches += !branch->hidden;
    return mark_same(audit->position.mark, branch->head) ||
           parted(audit, "the log has passed the branch's head", err);
}

static bool audit_file(Audit *audit, Error *err) {
    Bookmark *bookmarks = NULL;
    int count;
    bool ok = store_check(audit->history.store, true, err) &&
              history_bookmarks(&audit->history, &bookmarks, &count, err);
    free(bookmarks);
    audit->replayer = replayer_new(&audit->history, NULL);
    for (int i = 0; ok && i < audit->history.count; i++)
        ok = audit_branch(audit, &audit->history.branches[i], err);
    return ok;
}

bool archive_verify(const char *path, Verified *out, Error *err) {
    *out = (Verified){0};
    Audit audit = {.stepper = stepper_new(1, PATH_BEST), .counts = out};
    bool ok = history_open(&audit.history, path, STORE_READ, err) && audit_file(&audit, err);
    world_free(&audit.world);
    replayer_free(audit.replayer);
    stepper_free(audit.stepper);
    history_close(&audit.history);
    return ok || history_blame(path, err);
}
