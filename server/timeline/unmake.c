// What the world would be without some edits.
//
// The ground and the settings are taken from the recording before those edits, and the edits that
// still stand are made again. Animals cannot be run again, so for them and for obstacles it is the
// difference that each edit made to its frame.
#include <inttypes.h>
#include <string.h>

#include "common/clock.h"
#include "common/ids.h"
#include "common/memory.h"
#include "timeline/change.h"
#include "timeline/parts.h"
#include "timeline/undo.h"

typedef struct {
    Timeline *timeline;
    Ledger *ledger;
    const Chosen *chosen;
    int seconds;
    double deadline;

    Ground ground; // As they are to be.
    Settings settings;
    Ids gone_animals, gone_obstacles;
    Scene returns;
    Reach reach;
} Work;

static bool in_time(const Work *work, Error *err) {
    return clock_worked() < work->deadline ||
           FAIL(err, ERROR_LIMIT,
                "Too much has happened since to take that back within %d seconds. Take back less, "
                "or rewind.",
                work->seconds);
}

static const Deed *chosen_deed(const Work *work, int i) {
    return &work->ledger->deeds[work->chosen->items[i]];
}

static bool show_before(const Work *work, const Deed *deed, Recorded *out, Error *err) {
    Timeline *timeline = work->timeline;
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
    Ledger *ledger = work->ledger;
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
    bool ok = in_time(work, err) && ledger_command(work->ledger, deed, &edit, err);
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
    const Deed *deeds = work->ledger->deeds;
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
    for (int i = 0; i < work->chosen->count; i++) {
        Reach reach = chosen_deed(work, i)->row.reach;
        if (reach.aspects & aspect)
            span = (Span){{aspect, span.reach.zones | reach.zones}, work->chosen->items[i]};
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

static void add_id(Ids *ids, uint32_t id) {
    RESERVE(ids->items, ids->capacity, ids->count + 1);
    ids->items[ids->count++] = id;
}

static void compare_animals(Work *work, const Scene *before, const Scene *after) {
    Scene *returns = &work->returns;
    for (int i = 0, j = 0; i < before->count || j < after->count;) {
        uint64_t was = i < before->count ? before->animals[i].id : UINT64_MAX;
        uint64_t is = j < after->count ? after->animals[j].id : UINT64_MAX;
        if (was < is) {
            scene_resize(returns, returns->count + 1);
            returns->animals[returns->count - 1] = before->animals[i];
        } else if (is < was) {
            add_id(&work->gone_animals, (uint32_t)is);
        }
        i += was <= is;
        j += is <= was;
    }
}

static void compare_obstacles(Work *work, const Obstacles *before, const Obstacles *after) {
    for (int i = 0, j = 0; i < before->count || j < after->count;) {
        uint64_t was = i < before->count ? before->items[i].id : UINT64_MAX;
        uint64_t is = j < after->count ? after->items[j].id : UINT64_MAX;
        if (was < is)
            obstacles_append(&work->returns.obstacles, before->items[i]);
        else if (is < was)
            add_id(&work->gone_obstacles, (uint32_t)is);
        i += was <= is;
        j += is <= was;
    }
}

static bool compare_frames(Work *work, const Deed *deed, Scene *before, Error *err) {
    Recorded frame;
    if (!in_time(work, err) || !show_before(work, deed, &frame, err))
        return false;
    scene_sort(frame.scene);
    scene_resize(before, frame.scene->count);
    for (int i = 0; i < before->count; i++)
        before->animals[i] = frame.scene->animals[i];
    obstacles_copy(&before->obstacles, &frame.scene->obstacles);
    if (!timeline_recorded(work->timeline, deed->row.at, &frame, err))
        return false;
    scene_sort(frame.scene);
    compare_animals(work, before, frame.scene);
    compare_obstacles(work, &before->obstacles, &frame.scene->obstacles);
    return true;
}

// Sorts ids, sightings or obstacles, and drops those whose id comes again.
static void tidy(void *items, int *count, size_t size) {
    if (*count == 0)
        return;
    qsort(items, (size_t)*count, size, ids_compare);
    char *first = items, *last = first;
    for (const char *item = first; item < first + *count * size; item += size)
        if (ids_compare(item, last) != 0)
            memmove(last += size, item, size);
    *count = (int)((size_t)(last - first) / size) + 1;
}

// What was erased stays away if the edit that made it has been taken back since.
static bool withhold(Work *work, int oldest, Error *err) {
    bool ok = true;
    for (int i = 0; ok && i < oldest && work->returns.count + work->returns.obstacles.count; i++) {
        const Deed *deed = &work->ledger->deeds[i];
        if (!deed->oldest || !(deed->row.reach.aspects & ASPECT_THINGS))
            continue;
        Command restore = {0};
        ok = in_time(work, err) && ledger_command(work->ledger, deed, &restore, err);
        restore_withhold(buffer_bytes(&restore.effect), &work->returns);
        command_free(&restore);
    }
    return ok;
}

static bool unmake_things(Work *work, Error *err) {
    Scene before = {0}, *returns = &work->returns;
    bool ok = true;
    for (int i = work->chosen->count - 1; ok && i >= 0; i--) { // Frames decode forwards.
        if (!(chosen_deed(work, i)->row.reach.aspects & ASPECT_THINGS))
            continue;
        work->reach.aspects |= ASPECT_THINGS;
        ok = compare_frames(work, chosen_deed(work, i), &before, err);
    }
    scene_free(&before);
    tidy(work->gone_animals.items, &work->gone_animals.count, sizeof(uint32_t));
    tidy(work->gone_obstacles.items, &work->gone_obstacles.count, sizeof(uint32_t));
    tidy(returns->animals, &returns->count, sizeof(Sighting));
    tidy(returns->obstacles.items, &returns->obstacles.count, sizeof(Obstacle));
    return ok && withhold(work, work->chosen->items[work->chosen->count - 1], err);
}

bool unmake(Timeline *timeline, Ledger *ledger, const Chosen *chosen, int seconds, Undoing *out,
            Error *err) {
    Recorded now = {&timeline->recorder.scene, &timeline->world.ground};
    if (timeline_in_past(timeline) &&
        !timeline_recorded(timeline, timeline->history.room.at, &now, err))
        return false;
    Ground ground = ground_share(now.ground);
    Settings settings = now.scene->settings;
    Work work = {timeline, ledger, chosen, seconds, clock_worked() + seconds, ground_share(&ground),
                 settings};
    Restoration restoration = {&ground,        &work.ground,       &settings,
                               &work.settings, &work.gone_animals, &work.gone_obstacles,
                               &work.returns};
    bool ok = unmake_aspect(&work, ASPECT_HEIGHTS, err) &&
              unmake_aspect(&work, ASPECT_BIOMES, err) &&
              unmake_aspect(&work, ASPECT_SETTINGS, err) && unmake_things(&work, err) &&
              restore_write(&restoration, &out->restore.effect, err);
    out->reach = work.reach;
    ground_free(&ground);
    ground_free(&work.ground);
    free(work.gone_animals.items);
    free(work.gone_obstacles.items);
    scene_free(&work.returns);
    return ok;
}
