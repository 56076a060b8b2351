// What the world would be without some edits.
//
// The ground, the settings and the layout are taken from the recording before those
// edits, and the edits that still stand are made again. Animals cannot be run again, so for them,
// and for obstacles, sites and scent, the edits' reversals are joined into one.
//
// A species whose invention is taken back is invented again all the same, and removed only at the
// end. So others' edits that name it, and their species that began as copies of it, still stand.
#include <inttypes.h>

#include "common/assert.h"
#include "common/clock.h"
#include "common/memory.h"
#include "timeline/change.h"
#include "timeline/share.h"
#include "timeline/timeline_internal.h"
#include "timeline/undo.h"
#include "timeline/world_scene.h"

typedef struct {
    UndoPlan job;
    double deadline;

    Ground ground; // As they are to be.
    Settings settings;
    Features features;
    Reversal things;
    Footprint reach;

    // What is not to come back, because the edit that made it has been taken back too.
    IdSet unmade_animals, unmade_obstacles;
    SpeciesSet unmade_species; // While the settings are made again.
} Work;

static bool in_time(const Work *work, Error *err) {
    return clock_worked() < work->deadline ||
           FAIL(err, ERROR_LIMIT,
                "Too much has happened since to take that back within %d seconds. Take back less, "
                "or rewind.",
                work->job.seconds);
}

static const UndoEntry *chosen_entry(const Work *work, int i) {
    return &work->job.stack->entries[work->job.chosen[i]];
}

static bool show_before(const Work *work, const UndoEntry *entry, Recorded *out, Error *err) {
    Timeline *timeline = work->job.timeline;
    Mark before;
    return history_nearest(&timeline->history, timeline_branch(timeline), entry->row.at.tick,
                           entry->row.at.seq - 1, &before, err) &&
           timeline_recorded(timeline, before, out, err);
}

// ---- The ground, the settings and the layout

// The part of history that is made again, for one aspect.
typedef struct {
    Footprint reach;
    int oldest; // An index into the undo stack.
} Span;

static bool touches(const UndoEntry *entry, Footprint reach) {
    return (entry->row.reach.aspects & reach.aspects) && (entry->row.reach.sectors & reach.sectors);
}

// A span must start before any edit that an undo within it took back, or that edit would be in the
// ground that it starts from. It must also cover all that a smoothing within it read.
static bool widen(const Work *work, Span *span, Error *err) {
    UndoStack *stack = work->job.stack;
    int64_t seq = stack->entries[span->oldest].row.at.seq;
    for (int i = 0;; i++) {
        if (!undo_stack_read(stack, i, err))
            return false;
        if (i == stack->count)
            return FAIL(err, ERROR_NOT_FOUND,
                        "That cannot be taken back: the history that it needs has been trimmed.");
        const UndoEntry *entry = &stack->entries[i];
        if (entry->oldest && touches(entry, span->reach))
            seq = MIN(seq, entry->oldest);
        if (undo_entry_stands(entry) && touches(entry, span->reach) &&
            (entry->row.reach.aspects & CHANGES_SPREAD) &&
            (entry->row.reach.sectors & ~span->reach.sectors)) {
            span->reach.sectors |= entry->row.reach.sectors;
            i = -1; // Later edits may touch the sectors that were added.
        } else if (entry->row.at.seq <= seq) {
            span->oldest = i;
            return true;
        }
    }
}

static void adopt(Ground *ground, const Ground *from, Footprint reach) {
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        if ((reach.aspects & 1U << ground_slot_layer(ground, slot)) &&
            (reach.sectors & undo_stack_sector(ground, slot)))
            ground_adopt(ground, slot, from);
}

static void drop_unmade(Work *work, Settings *settings, SpeciesSet which) {
    for (SpeciesSet left = work->unmade_species & which; left; left &= left - 1)
        settings_remove_species(settings, species_first(left));
    work->unmade_species &= ~which;
}

// Those that were taken back give up their names and their places to it.
static bool reinvent(Work *work, const Command *edit, bool stands, World *bare, Error *err) {
    Settings *settings = &bare->settings;
    Species namesake = settings_find_species(settings, edit->species);
    Species original = settings_find_species(settings, edit->other);
    if (namesake >= 0)
        drop_unmade(work, settings, species_bit(namesake));
    if (settings_free_place(settings) < 0)
        drop_unmade(work, settings, original < 0 ? UINT64_MAX : ~species_bit(original));
    if (!edit_check(bare, edit, err)) {
        error_prefix(err, "That cannot be taken back, because of the %s", edit->species);
        return !stands;
    }
    edit_apply(bare, edit);
    species_set_put(&work->unmade_species, settings_find_species(settings, edit->species), !stands);
    return true;
}

// An edit of a species may no longer fit it: say, once it has stopped hunting. And a gate may have
// no fence left to cut.
static bool pass_over(const UndoEntry *entry, const Command *edit, Error *err) {
    if (entry->row.reach.aspects != CHANGES_LAYOUT)
        return edit->species[0] ||
               DAMAGED(err, "edit %" PRId64 " does not fit its world", entry->row.at.seq);
    error_prefix(err, "That cannot be taken back");
    return err->code != ERROR_FULL;
}

static bool redo_edit(Work *work, const UndoEntry *entry, const Command *edit, World *bare,
                      Error *err) {
    if (command_invents(edit))
        return reinvent(work, edit, undo_entry_stands(entry), bare, err);
    if (!undo_entry_stands(entry))
        return true;
    if (!change_check(bare, edit, err))
        return pass_over(entry, edit, err);
    change_apply(bare, edit);
    for (SpeciesSet left = work->unmade_species; left; left &= left - 1)
        if (!species_exists(world_species(bare, species_first(left))))
            species_set_put(&work->unmade_species, species_first(left), false);
    return true;
}

// A fill keeps the shape that it had, so it follows the heights as they really were.
static bool redo(Work *work, const UndoEntry *entry, World *bare, bool *heights_moved, Error *err) {
    Command edit;
    Recorded then;
    bool ok = in_time(work, err) && undo_stack_command(work->job.stack, entry, &edit, err);
    if (!ok)
        return false;
    edit.owner = entry->row.member;
    if (edit.kind == CMD_FILL && *heights_moved && (ok = show_before(work, entry, &then, err))) {
        adopt(&bare->ground, then.ground, (Footprint){CHANGES_HEIGHTS, ALL_SECTORS});
        *heights_moved = false;
    }
    ok = ok && redo_edit(work, entry, &edit, bare, err);
    command_free(&edit);
    return ok;
}

// Any edit may have brought a built-in species in, and it stays.
static void admit_builtins(Settings *settings, const Settings *now) {
    for (Species species = FIRST_SPECIES; species < now->species_count; species++)
        settings_admit_species(settings, now->species[species].name);
}

// Living animals know their species by its place, so each keeps the one that it has now.
// Empty places at the end go, if they are new since there were `listed` and no animal has had them.
static void keep_settings(Work *work, Settings *settings, int listed) {
    const World *now = work->job.world;
    drop_unmade(work, settings, UINT64_MAX);
    admit_builtins(settings, &now->settings);
    settings_arrange(settings, &now->settings);
    for (int *count = &settings->species_count; *count > listed &&
                                                !species_exists(&settings->species[*count - 1]) &&
                                                now->spawned[*count - 1] == 0;)
        --*count;
    work->settings = *settings;
}

static bool redo_span(Work *work, Span span, Error *err) {
    const UndoEntry *entries = work->job.stack->entries;
    Recorded start;
    if (!show_before(work, &entries[span.oldest], &start, err))
        return false;
    World bare = world_new(0, ground_share(start.ground));
    bool of_layout = span.reach.aspects == CHANGES_LAYOUT;
    // An own waypoint needs only that its species be there now.
    bare.settings = of_layout ? work->job.world->settings : start.scene->settings;
    for (FeatureList list = 0; of_layout && list < LAYOUT_LISTS; list++)
        bare.features.lists[list] = blob_retain(start.scene->features.lists[list]);
    int listed = bare.settings.species_count;
    admit_builtins(&bare.settings, &work->settings);
    bool ok = true, heights_moved = false, of_settings = span.reach.aspects == CHANGES_SETTINGS;
    for (int i = span.oldest; ok && i >= 0; i--) {
        bool may_invent = of_settings && !entries[i].oldest;
        if ((undo_entry_stands(&entries[i]) || may_invent) && touches(&entries[i], span.reach))
            ok = redo(work, &entries[i], &bare, &heights_moved, err);
        heights_moved |= (entries[i].row.reach.aspects & CHANGES_HEIGHTS) != 0;
    }
    if (of_settings)
        keep_settings(work, &bare.settings, listed);
    if (of_layout)
        features_set(&work->features, &bare.features);
    adopt(&work->ground, &bare.ground, span.reach);
    world_free(&bare);
    return ok;
}

static bool undo_aspect(Work *work, unsigned aspect, Error *err) {
    Span span = {{aspect}};
    for (int i = 0; i < work->job.count; i++) {
        Footprint reach = chosen_entry(work, i)->row.reach;
        if (reach.aspects & aspect)
            span = (Span){{aspect, span.reach.sectors | reach.sectors}, work->job.chosen[i]};
    }
    if (!span.reach.sectors)
        return true;
    if (!widen(work, &span, err))
        return false;
    work->reach.aspects |= aspect;
    work->reach.sectors |= span.reach.sectors;
    return redo_span(work, span, err);
}

// ---- Animals, obstacles, sites and scent

static bool copy_things(const Recorded *frame, World *out) {
    scene_sort(frame->scene);
    for (int i = 0; i < frame->scene->count; i++)
        world_scene_append(&out->animals, &frame->scene->animals[i]);
    obstacles_copy(&out->obstacles, &frame->scene->obstacles);
    return true;
}

// Release 1 stored no reversals, so for its edits the frames before and after are compared.
static bool compare_frames(const Work *work, const UndoEntry *entry, Reversal *out, Error *err) {
    Timeline *timeline = work->job.timeline;
    World before = {0}, after = {0};
    Recorded frame;
    bool ok = show_before(work, entry, &frame, err) && copy_things(&frame, &before) &&
              timeline_recorded(timeline, entry->row.at, &frame, err) &&
              copy_things(&frame, &after);
    if (ok) {
        reversal_of_animals(&before.animals, &after.animals, out);
        reversal_of_obstacles(&before.obstacles, &after.obstacles, out);
    }
    world_free(&before);
    world_free(&after);
    const History *history = &timeline->history;
    HistoryPosition position = history_position(history, timeline_branch(timeline), entry->row.at);
    return ok && share_credit_births(history, position, &out->animals, err);
}

static bool changed_things(const UndoEntry *entry) {
    return entry->row.reach.aspects & CHANGES_THINGS;
}

// The caller frees it, also after a failure.
static bool read_reversal(const Work *work, const UndoEntry *entry, Reversal *out, Error *err) {
    Buffer data = {0};
    bool ok = in_time(work, err) &&
              rows_get_reversal(work->job.timeline->history.store, entry->row.at.seq, &data, err);
    if (ok && data.size == 0)
        ok = compare_frames(work, entry, out, err);
    else if (ok && !reversal_read(buffer_bytes(&data), work->ground.size, out))
        ok = DAMAGED(err, "what edit %" PRId64 " changed makes no sense", entry->row.at.seq);
    buffer_free(&data);
    return ok;
}

// From the undos since the oldest edit that is being taken back.
static bool list_unmade(Work *work, Error *err) {
    bool ok = true;
    for (int i = work->job.chosen[work->job.count - 1]; ok && i >= 0; i--) {
        const UndoEntry *entry = &work->job.stack->entries[i];
        if (!entry->oldest || !changed_things(entry))
            continue;
        Command restore = {0};
        ok = in_time(work, err) && undo_stack_command(work->job.stack, entry, &restore, err);
        restore_list_gone(buffer_bytes(&restore.effect), &work->unmade_animals,
                          &work->unmade_obstacles);
        command_free(&restore);
    }
    return ok;
}

static bool descends_from(const IdSet *founders, const Animals *animals, int i) {
    return id_set_has(founders, animals->founder[i] ? animals->founder[i] : animals->id[i]);
}

// Since they were erased, their species may have gone, or gone and come back in another place.
static bool find_species_again(const Work *work, const UndoEntry *entry, Animals *animals,
                               Error *err) {
    bool any = false;
    for (int i = 0; i < animals->count; i++)
        any |= animals->species[i] >= FIRST_SPECIES;
    Recorded then;
    if (!any || !show_before(work, entry, &then, err))
        return !any;
    int *lost = NEW(int, animals->count);
    int count = 0;
    for (int i = 0; i < animals->count; i++) {
        Species species = settings_find_species(
            &work->settings, then.scene->settings.species[animals->species[i]].name);
        animals->species[i] = (uint8_t)species;
        if (species < 0)
            lost[count++] = i;
    }
    animals_remove(animals, lost, count);
    free(lost);
    return true;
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
    const ListType *type = &feature_types[FEATURE_SITES];
    Buffer sites = {0};
    for (int i = 0; i < list_count(type, one->sites); i++) {
        const Site *site = list_at(type, one->sites, i);
        if (!id_set_has(&work->unmade_obstacles, site->id))
            buffer_put(&sites, site, sizeof *site);
    }
    list_change(type, &work->things.sites, NULL, &sites);
    buffer_put(&work->things.scent, one->scent.data, one->scent.size);
    blob_replace(&work->things.histograms, list_with(&feature_types[FEATURE_HISTOGRAMS],
                                                     work->things.histograms, one->histograms));
    for (int i = 0; i < one->change_count; i++)
        reversal_add_change(&work->things, one->changes[i]);
}

// Oldest first, so that what an edit made is known before any later one that erased it.
static bool join_reversals(Work *work, bool *this_tick, Error *err) {
    Animals returns = {0};
    bool ok = true;
    for (int i = work->job.count - 1; ok && i >= 0; i--) {
        const UndoEntry *entry = chosen_entry(work, i);
        if (!changed_things(entry))
            continue;
        Reversal one = {0};
        ok = read_reversal(work, entry, &one, err) &&
             find_species_again(work, entry, &one.animals, err);
        if (ok)
            join(work, &one, &returns);
        *this_tick |= one.animals.count > 0 && entry->row.at.tick == work->job.world->tick;
        reversal_free(&one);
        ok = ok && restore_check_count(work->ground.size, returns.count, err);
    }
    for (int i = 0, j = work->things.change_count - 1; i < j;
         i++, j--) // The latest goes back first.
        SWAP(work->things.changes[i], work->things.changes[j]);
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
        *takes_hunters |=
            species_is(world_species(work->job.world, animals->species[i]), TRAIT_HUNTS);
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
    UndoStack *stack = work->job.stack;
    int count = 0;
    for (;; count++) {
        if (!undo_stack_read(stack, count, err))
            return false;
        if (count == stack->count || stack->entries[count].row.at.tick < work->job.world->tick)
            break;
    }
    IdSet tied = {0};
    bool ok = true;
    for (int i = count - 1; ok && i >= 0; i--) {
        if (stack->entries[i].oldest || !changed_things(&stack->entries[i]))
            continue;
        Reversal one = {0};
        ok = read_reversal(work, &stack->entries[i], &one, err);
        for (int erased = 0; erased < one.animals.count; erased++)
            reversal_add_ties(&one, ties_of(&one.animals, erased));
        if (ok && one.tie_count > 0)
            keep_ties(work, &one, &tied);
        reversal_free(&one);
    }
    id_set_free(&tied);
    return ok;
}

static bool undo_things(Work *work, UndoRemainder *left, bool *takes_hunters, Error *err) {
    for (int i = 0; i < work->job.count; i++)
        work->reach.aspects |= chosen_entry(work, i)->row.reach.aspects & CHANGES_THINGS;
    if (!(work->reach.aspects & CHANGES_THINGS))
        return true;
    bool this_tick = false;
    if (!list_unmade(work, err) || !join_reversals(work, &this_tick, err))
        return false;
    add_young(work, takes_hunters);
    if (work->job.bounds)
        left->over_share = share_withhold(work->job.world, work->job.bounds, &work->things);
    for (int i = 0; i < work->things.animals.count; i++)
        left->afresh += work->things.animals.random_key[i] == 0;
    return !this_tick || retie(work, err);
}

static bool check_features(Work *work, Error *err) {
    const Features *now = &work->job.world->features;
    blob_replace(
        &work->features.lists[FEATURE_SITES],
        list_with(&feature_types[FEATURE_SITES], now->lists[FEATURE_SITES], work->things.sites));
    return share_check_features(now, &work->features, work->job.bounds, err);
}

bool undo_plan(const UndoPlan *job, Undoing *out, bool *takes_hunters, Error *err) {
    ASSERT(job->count > 0 && job->chosen[0] <= job->chosen[job->count - 1]);
    const World *now = job->world;
    Work work = {*job, clock_worked() + job->seconds, ground_share(&now->ground), now->settings,
                 features_share(&now->features)};
    bool ok =
        undo_aspect(&work, CHANGES_HEIGHTS, err) && undo_aspect(&work, CHANGES_BIOMES, err) &&
        undo_aspect(&work, CHANGES_SETTINGS, err) && undo_aspect(&work, CHANGES_LAYOUT, err) &&
        (!job->bounds || share_check_return(&now->settings, &work.settings, job->bounds, err)) &&
        undo_things(&work, &out->left, takes_hunters, err) &&
        (!job->bounds || check_features(&work, err));
    if (ok)
        restore_write(&(Restoration){&now->ground, &work.ground, &now->settings, &work.settings,
                                     &work.things, &now->features, &work.features},
                      &out->effects);
    out->reach = work.reach;
    ground_free(&work.ground);
    features_free(&work.features);
    reversal_free(&work.things);
    id_set_free(&work.unmade_animals);
    id_set_free(&work.unmade_obstacles);
    return ok;
}
