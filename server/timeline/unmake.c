// What the world would be without some edits.
//
// The ground and the settings are taken from the recording before those edits, and the edits that
// still stand are made again. Animals cannot be run again, so for them and for obstacles the
// edits' reversals are joined into one.
#include <inttypes.h>

#include "common/clock.h"
#include "timeline/change.h"
#include "timeline/parts.h"
#include "timeline/share.h"
#include "timeline/undo.h"
#include "timeline/world_scene.h"

typedef struct {
    Unmaking job;
    double deadline;

    Ground ground; // As they are to be.
    Settings settings;
    Reversal things;
    Reach reach;

    // What is not to come back, because the edit that made it has been taken back too.
    IdSet unmade_animals, unmade_obstacles;
} Work;

static bool in_time(const Work *work, Error *err) {
    return clock_worked() < work->deadline ||
           FAIL(err, ERROR_LIMIT,
                "Too much has happened since to take that back within %d seconds. Take back less, "
                "or rewind.",
                work->job.seconds);
}

static const Deed *chosen_deed(const Work *work, int i) {
    return &work->job.ledger->deeds[work->job.chosen[i]];
}

static bool show_before(const Work *work, const Deed *deed, Recorded *out, Error *err) {
    Timeline *timeline = work->job.timeline;
    Mark before;
    return history_nearest(&timeline->history, timeline_branch(timeline), deed->row.at.tick,
                           deed->row.at.seq - 1, &before, err) &&
           timeline_recorded(timeline, before, out, err);
}

// ---- The ground and the settings

// The part of history that is made again, for one aspect.
typedef struct {
    Reach reach;
    int oldest; // An index into the ledger.
} Span;

static bool touches(const Deed *deed, Reach reach) {
    return (deed->row.reach.aspects & reach.aspects) && (deed->row.reach.zones & reach.zones);
}

// A span must start before any edit that an undo within it took back, or that edit would be in the
// ground that it starts from. It must also cover all that a smoothing within it read.
static bool widen(const Work *work, Span *span, Error *err) {
    Ledger *ledger = work->job.ledger;
    int64_t seq = ledger->deeds[span->oldest].row.at.seq;
    for (int i = 0;; i++) {
        if (!ledger_read(ledger, i, err))
            return false;
        if (i == ledger->count)
            return FAIL(err, ERROR_NOT_FOUND,
                        "That cannot be taken back: the history that it needs has been trimmed.");
        const Deed *deed = &ledger->deeds[i];
        if (deed->oldest && touches(deed, span->reach))
            seq = MIN(seq, deed->oldest);
        if (deed_stands(deed) && touches(deed, span->reach) &&
            (deed->row.reach.aspects & ASPECT_SPREADS) &&
            (deed->row.reach.zones & ~span->reach.zones)) {
            span->reach.zones |= deed->row.reach.zones;
            i = -1; // Later edits may touch the zones that were added.
        } else if (deed->row.at.seq <= seq) {
            span->oldest = i;
            return true;
        }
    }
}

static void adopt(Ground *ground, const Ground *from, Reach reach) {
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        if ((reach.aspects & 1U << ground_slot_layer(ground, slot)) &&
            (reach.zones & ledger_zone(ground, slot)))
            ground_adopt(ground, slot, from);
}

// A fill keeps the shape that it had, so it follows the heights as they really were.
static bool redo(const Work *work, const Deed *deed, World *bare, bool *heights_moved, Error *err) {
    Command edit;
    Recorded then;
    bool ok = in_time(work, err) && ledger_command(work->job.ledger, deed, &edit, err);
    if (!ok)
        return false;
    if (edit.kind == CMD_FILL && *heights_moved && (ok = show_before(work, deed, &then, err))) {
        adopt(&bare->ground, then.ground, (Reach){ASPECT_HEIGHTS, ALL_ZONES});
        *heights_moved = false;
    }
    ok = ok && (change_check(bare, &edit, err) ||
                DAMAGED(err, "edit %" PRId64 " does not fit its world", deed->row.at.seq));
    if (ok)
        change_apply(bare, &edit);
    command_free(&edit);
    return ok;
}

static bool redo_span(Work *work, Span span, Error *err) {
    const Deed *deeds = work->job.ledger->deeds;
    Recorded start;
    if (!show_before(work, &deeds[span.oldest], &start, err))
        return false;
    World bare = world_new(0, ground_share(start.ground));
    bare.settings = start.scene->settings;
    bool ok = true, heights_moved = false;
    for (int i = span.oldest; ok && i >= 0; i--) {
        if (deed_stands(&deeds[i]) && touches(&deeds[i], span.reach))
            ok = redo(work, &deeds[i], &bare, &heights_moved, err);
        heights_moved |= (deeds[i].row.reach.aspects & ASPECT_HEIGHTS) != 0;
    }
    if (span.reach.aspects == ASPECT_SETTINGS)
        work->settings = bare.settings;
    adopt(&work->ground, &bare.ground, span.reach);
    world_free(&bare);
    return ok;
}

static bool unmake_aspect(Work *work, unsigned aspect, Error *err) {
    Span span = {{aspect}};
    for (int i = 0; i < work->job.count; i++) {
        Reach reach = chosen_deed(work, i)->row.reach;
        if (reach.aspects & aspect)
            span = (Span){{aspect, span.reach.zones | reach.zones}, work->job.chosen[i]};
    }
    if (!span.reach.zones)
        return true;
    if (!widen(work, &span, err))
        return false;
    work->reach.aspects |= aspect;
    work->reach.zones |= span.reach.zones;
    return redo_span(work, span, err);
}

// ---- Animals and obstacles

static bool copy_things(const Recorded *frame, World *out) {
    scene_sort(frame->scene);
    for (int i = 0; i < frame->scene->count; i++)
        world_scene_append(&out->animals, &frame->scene->animals[i]);
    obstacles_copy(&out->obstacles, &frame->scene->obstacles);
    return true;
}

// Release 1 stored no reversals, so for its edits the frames before and after are compared.
static bool compare_frames(const Work *work, const Deed *deed, Reversal *out, Error *err) {
    Timeline *timeline = work->job.timeline;
    World before = {0}, after = {0};
    Recorded frame;
    bool ok = show_before(work, deed, &frame, err) && copy_things(&frame, &before) &&
              timeline_recorded(timeline, deed->row.at, &frame, err) && copy_things(&frame, &after);
    if (ok) {
        reversal_of_animals(&before.animals, &after.animals, out);
        reversal_of_obstacles(&before.obstacles, &after.obstacles, out);
    }
    world_free(&before);
    world_free(&after);
    const History *history = &timeline->history;
    Spot spot = history_spot(history, timeline_branch(timeline), deed->row.at);
    return ok && share_credit_litters(history, spot, &out->animals, err);
}

static bool changed_things(const Deed *deed) {
    return deed->row.reach.aspects & ASPECT_THINGS;
}

// The caller frees it, also after a failure.
static bool read_reversal(const Work *work, const Deed *deed, Reversal *out, Error *err) {
    Buffer data = {0};
    bool ok = in_time(work, err) &&
              rows_get_reversal(work->job.timeline->history.store, deed->row.at.seq, &data, err);
    if (ok && data.size == 0)
        ok = compare_frames(work, deed, out, err);
    else if (ok && !reversal_read(buffer_bytes(&data), out))
        ok = DAMAGED(err, "what edit %" PRId64 " changed makes no sense", deed->row.at.seq);
    buffer_free(&data);
    return ok;
}

// From the undos since the oldest edit that is being taken back.
static bool list_unmade(Work *work, Error *err) {
    bool ok = true;
    for (int i = work->job.chosen[work->job.count - 1]; ok && i >= 0; i--) {
        const Deed *deed = &work->job.ledger->deeds[i];
        if (!deed->oldest || !changed_things(deed))
            continue;
        Command restore = {0};
        ok = in_time(work, err) && ledger_command(work->job.ledger, deed, &restore, err);
        restore_list_gone(buffer_bytes(&restore.effect), &work->unmade_animals,
                          &work->unmade_obstacles);
        command_free(&restore);
    }
    return ok;
}

static bool descends_from(const IdSet *founders, const Animals *animals, int i) {
    return id_set_has(founders, animals->founder[i] ? animals->founder[i] : animals->id[i]);
}

// Animals are gathered in `returns`, in no order.
static void join(Work *work, const Reversal *one, Animals *returns) {
    id_set_add_all(&work->things.gone_animals, &one->gone_animals);
    id_set_add_all(&work->things.gone_obstacles, &one->gone_obstacles);
    id_set_add_all(&work->unmade_animals, &one->gone_animals);
    id_set_add_all(&work->unmade_obstacles, &one->gone_obstacles);
    for (int i = 0; i < one->animals.count; i++)
        if (!id_set_has(&work->unmade_animals, one->animals.id[i]) &&
            !descends_from(&work->unmade_animals, &one->animals, i) &&
            animals_find(&work->job.world->animals, one->animals.id[i]) < 0)
            animals_append(returns, &one->animals, i);
    for (int i = 0; i < one->obstacles.count; i++)
        if (!id_set_has(&work->unmade_obstacles, one->obstacles.items[i].id))
            obstacles_insert(&work->things.obstacles, one->obstacles.items[i]);
}

// Oldest first, so that what an edit made is known before any later one that erased it.
static bool join_reversals(Work *work, bool *this_tick, Error *err) {
    Animals returns = {0};
    bool ok = true;
    for (int i = work->job.count - 1; ok && i >= 0; i--) {
        const Deed *deed = chosen_deed(work, i);
        if (!changed_things(deed))
            continue;
        Reversal one = {0};
        ok = read_reversal(work, deed, &one, err);
        if (ok)
            join(work, &one, &returns);
        *this_tick |= one.animals.count > 0 && deed->row.at.tick == work->job.world->tick;
        reversal_free(&one);
        ok = ok && restore_check_count(work->ground.size, returns.count, err);
    }
    animals_merge(&work->things.animals, &returns);
    animals_free(&returns);
    return ok;
}

static void add_young(Work *work, bool *takes_hunters) {
    const Animals *animals = &work->job.world->animals;
    IdSet *gone = &work->things.gone_animals, young = {0};
    for (int i = 0; i < animals->count; i++) {
        if (!descends_from(gone, animals, i))
            continue;
        id_set_add_one(&young, animals->id[i]);
        *takes_hunters |= species_is(animals->species[i], TRAIT_HUNTS);
    }
    id_set_add_all(gone, &young);
    id_set_free(&young);
}

// Keeps the first ties that it is given for each animal that there will be.
static void keep_ties(Work *work, const Reversal *one, IdSet *tied) {
    Reversal *things = &work->things;
    for (const Ties *ties = one->ties; ties < one->ties + one->tie_count; ties++) {
        if (id_set_has(tied, ties->id) || (animals_find(&work->job.world->animals, ties->id) < 0 &&
                                           animals_find(&things->animals, ties->id) < 0))
            continue;
        id_set_add_one(tied, ties->id);
        reversal_add_ties(things, *ties);
    }
}

// While no time has passed, herds and hunts go back to what they were before anything was erased at
// this tick. The world then mends them for whatever is still missing, just as erasing only that
// would have. So it does not matter in what order the erases are taken back.
static bool retie(Work *work, Error *err) {
    Ledger *ledger = work->job.ledger;
    int count = 0;
    for (;; count++) {
        if (!ledger_read(ledger, count, err))
            return false;
        if (count == ledger->count || ledger->deeds[count].row.at.tick < work->job.world->tick)
            break;
    }
    IdSet tied = {0};
    bool ok = true;
    for (int i = count - 1; ok && i >= 0; i--) {
        if (ledger->deeds[i].oldest || !changed_things(&ledger->deeds[i]))
            continue;
        Reversal one = {0};
        ok = read_reversal(work, &ledger->deeds[i], &one, err);
        for (int erased = 0; erased < one.animals.count; erased++)
            reversal_add_ties(&one, ties_of(&one.animals, erased));
        if (ok && one.tie_count > 0)
            keep_ties(work, &one, &tied);
        reversal_free(&one);
    }
    id_set_free(&tied);
    return ok;
}

static bool unmake_things(Work *work, Leftovers *left, bool *takes_hunters, Error *err) {
    for (int i = 0; i < work->job.count; i++)
        work->reach.aspects |= chosen_deed(work, i)->row.reach.aspects & ASPECT_THINGS;
    if (!(work->reach.aspects & ASPECT_THINGS))
        return true;
    bool this_tick = false;
    if (!list_unmade(work, err) || !join_reversals(work, &this_tick, err))
        return false;
    add_young(work, takes_hunters);
    if (work->job.bounds)
        left->over_share = share_withhold(work->job.world, work->job.bounds, &work->things);
    for (int i = 0; i < work->things.animals.count; i++)
        left->afresh += work->things.animals.luck[i] == 0;
    return !this_tick || retie(work, err);
}

bool unmake(const Unmaking *job, Undoing *out, bool *takes_hunters, Error *err) {
    const World *now = job->world;
    Work work = {*job, clock_worked() + job->seconds, ground_share(&now->ground), now->settings};
    bool ok = unmake_aspect(&work, ASPECT_HEIGHTS, err) &&
              unmake_aspect(&work, ASPECT_BIOMES, err) &&
              unmake_aspect(&work, ASPECT_SETTINGS, err) &&
              unmake_things(&work, &out->left, takes_hunters, err);
    if (ok)
        restore_write(&(Restoration){&now->ground, &work.ground, &now->settings, &work.settings,
                                     &work.things},
                      &out->effects);
    out->reach = work.reach;
    ground_free(&work.ground);
    reversal_free(&work.things);
    id_set_free(&work.unmade_animals);
    id_set_free(&work.unmade_obstacles);
    return ok;
}
