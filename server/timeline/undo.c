#include "timeline/undo.h"

#include <time.h>

#include "common/memory.h"
#include "proto/command_table.h"
#include "timeline/timeline_internal.h"

enum {
    // The room waits meanwhile, and a teacher may keep it waiting for longer.
    UNDO_SECONDS = 2,
    REVERT_SECONDS = 10,

    // A client that restarts may use a gesture's number again. So edits are of one gesture only
    // while they are close: by the clock, and closer still if another window's edits come between.
    GESTURE_PAUSE_SECONDS = 30,
    GESTURE_OVERLAP_SECONDS = 2,
};

// Goes back through one member's edits.
typedef struct {
    UndoStack stack;
    int *chosen;
    int count, capacity;
    int64_t member;
    int64_t seq, tick, time; // It stops at an edit, anyone's, from before any of these.
    int next;
} Search;

// Finds the member's next edit that stands, or NULL. It lasts until the next call.
static bool search_on(Search *search, const EditRow **found, Error *err) {
    *found = NULL;
    while (!*found) {
        if (!undo_stack_read(&search->stack, search->next, err))
            return false;
        if (search->next == search->stack.count)
            break;
        const UndoEntry *entry = &search->stack.entries[search->next++];
        const EditRow *row = &entry->row;
        if (row->at.seq < search->seq || row->at.tick < search->tick || row->time < search->time)
            break;
        if (row->member == search->member && undo_entry_stands(entry))
            *found = row;
    }
    return true;
}

static void choose_found(Search *search) {
    RESERVE(search->chosen, search->capacity, search->count + 1);
    search->chosen[search->count++] = search->next - 1;
    search->stack.entries[search->next - 1].undone = true;
}

static bool choose_gesture(Search *search, Error *err) {
    const EditRow *edit;
    if (!search_on(search, &edit, err))
        return false;
    if (!edit)
        return FAIL(err, ERROR_NOT_FOUND, "You have nothing to undo.");
    int64_t gesture = edit->gesture, other = gesture, time = edit->time;
    while (edit) {
        if (edit->gesture == gesture) {
            choose_found(search);
            time = edit->time;
            search->time = time - GESTURE_PAUSE_SECONDS;
        } else if (other == gesture || other == edit->gesture) {
            other = edit->gesture;
            search->time = time - GESTURE_OVERLAP_SECONDS;
        } else {
            break;
        }
        if (gesture == ABSENT)
            break;
        if (!search_on(search, &edit, err))
            return false;
    }
    return true;
}

static bool choose_all(Search *search, const Command *revert, Error *err) {
    search->seq = MAX(search->seq, revert->seq);
    search->tick = revert->tick;
    if (revert->seconds != ABSENT)
        search->time = time(NULL) - revert->seconds;
    const EditRow *edit;
    bool ok;
    while ((ok = search_on(search, &edit, err)) && edit)
        choose_found(search);
    return ok;
}

static const EditRow *chosen_row(const Search *search, int i) {
    return &search->stack.entries[search->chosen[i]].row;
}

static unsigned needs_of(const World *world, const Command *edit, int64_t member,
                         const Policy *policy) {
    Species species = settings_find_species(&world->settings, edit->species);
    return species >= 0 && world_species(world, species)->owner == member
               ? command_least_needs(edit, policy)
               : command_needs(edit);
}

// To take an edit back is to use its tool again.
static bool check_allowed(const Search *search, const World *world, const Policy *policy,
                          Error *err) {
    bool ok = true;
    for (int i = 0; ok && i < search->count; i++) {
        Command edit;
        ok = undo_stack_command(&search->stack, &search->stack.entries[search->chosen[i]], &edit,
                                err) &&
             (command_info[edit.kind].role < ROLE_TEACHER ||
              FAIL(err, ERROR_FORBIDDEN, "Only a teacher can change that.")) &&
             policy_check_actions(policy, needs_of(world, &edit, search->member, policy), err);
        command_free(&edit);
    }
    if (!ok && err->code == ERROR_FORBIDDEN)
        error_prefix(err, "That cannot be undone now");
    return ok;
}

// Follows the room back through the branches that it has left, to the first that it left because of
// an edit of the member's. That need not be the new branch's parent.
static bool find_way_back(const Search *search, int64_t *way_back, Error *err) {
    const History *history = search->stack.history;
    for (const Branch *branch = history_branch(history, history->room.branch); branch->joined;) {
        EditRow first;
        int64_t left;
        if (!rows_first_edit(history->store, branch->id, &first, &left, err))
            return false;
        if (first.at.seq < search->seq || first.at.tick < search->tick || first.time < search->time)
            break;
        const Branch *before = left < branch->id ? history_branch(history, left) : NULL;
        branch = before ? before : history_joined_parent(history, branch);
        if (first.member == search->member && !branch->hidden)
            *way_back = branch->id;
    }
    return true;
}

// Only to the second, as the samples have it.
static bool find_deaths(const History *history, const World *world, int64_t since, bool *any,
                        Error *err) {
    const Branch *branch = history_branch(history, history->room.branch);
    Mark mark = {since - since % SAMPLE_TICKS, INT64_MAX};
    Sample then = {0};
    if (since == world->tick)
        return true;
    if (mark.tick >= history_first(history, branch).tick &&
        !history_sample(history, history_position(history, branch, mark), &then, err))
        return false;
    for (Species species = 0; species < world->settings.species_count; species++) {
        if (!species_exists(world_species(world, species)))
            continue;
        const uint32_t *now = world->tallies[species].deaths;
        const double *was = then.measures.values[species];
        double before = was[MEASURE_EATEN] + was[MEASURE_STARVED] + was[MEASURE_FALLEN];
        *any |= (double)now[DEATH_EATEN] + now[DEATH_STARVED] + now[DEATH_FALLEN] >
                (then.present[species] ? before : 0);
    }
    return true;
}

// Whether a revert asks for more than the log still has.
static bool reaches_trim(Search *search, const Command *revert, bool *trimmed, Error *err) {
    UndoStack *stack = &search->stack;
    const History *history = stack->history;
    Mark first = history_first(history, history_branch(history, history->room.branch));
    if (first.seq == 0 || revert->seq > first.seq || revert->tick > first.tick)
        return true;
    int index = 0;
    for (; revert->seconds != ABSENT; index++) {
        if (!undo_stack_read(stack, index, err))
            return false;
        if (index == stack->count)
            break;
        if (stack->entries[index].row.time < search->time)
            return true;
    }
    *trimmed = true;
    return true;
}

static bool refuse_empty_revert(const Search *search, const UndoRemainder *left, Error *err) {
    const Branch *other = history_branch(search->stack.history, left->way_back);
    if (other)
        return FAIL(err, ERROR_NOT_FOUND,
                    "That member has no edits to take back, but led the room off the branch "
                    "\"%s\", which is still in the history.",
                    other->name);
    return FAIL(err, ERROR_NOT_FOUND,
                left->trimmed ? "That member has no edits to take back in the history that is left "
                                "since it was trimmed."
                              : "That member has no edits to take back.");
}

static bool choose(Search *search, const Command *command, UndoRemainder *left, Error *err) {
    if (!rows_first_edit_by(search->stack.history->store, search->member, &search->seq, err))
        return false;
    if (search->seq == 0)
        search->seq = INT64_MAX;
    if (command->kind == CMD_REVERT)
        return choose_all(search, command, err) && find_way_back(search, &left->way_back, err) &&
               reaches_trim(search, command, &left->trimmed, err) &&
               (search->count > 0 || refuse_empty_revert(search, left, err));
    if (!choose_gesture(search, err))
        return false;
    search->seq = chosen_row(search, search->count - 1)->at.seq;
    return find_way_back(search, &left->way_back, err);
}

// Each restore must fit the world that those before it leave.
static bool check_effects(const World *world, const Effects *effects, Error *err) {
    if (effects->count == 1)
        return restore_check(world, buffer_bytes(effects->items), err);
    World trial = world_copy(world);
    bool ok = true;
    for (int i = 0; ok && i < effects->count; i++)
        if ((ok = restore_check(&trial, buffer_bytes(&effects->items[i]), err)))
            restore_apply(&trial, buffer_bytes(&effects->items[i]));
    world_free(&trial);
    return ok;
}

static bool take_back(UndoPlan job, Search *search, bool own, Undoing *out, Error *err) {
    job.stack = &search->stack;
    job.chosen = search->chosen;
    job.count = search->count;
    job.seconds = own ? UNDO_SECONDS : REVERT_SECONDS;
    bool takes_hunters = false;
    if (!undo_plan(&job, out, &takes_hunters, err) || !check_effects(job.world, &out->effects, err))
        return false;
    int64_t last = 0;
    for (int i = 0; i < search->count; i++)
        undo_stack_put_taken(&out->takes_back, &last, chosen_row(search, i)->at.seq);
    undo_stack_put_taken(&out->oldest, &(int64_t){0}, last);
    // In a living world something has always died, and that is no news after every stroke.
    return (own && !takes_hunters) ||
           find_deaths(search->stack.history, job.world,
                       chosen_row(search, search->count - 1)->at.tick, &out->left.deaths, err);
}

bool undo_resolve(Timeline *timeline, const World *world, const Command *command,
                  const Bounds *bounds, Undoing *out, Error *err) {
    bool own = command->kind == CMD_UNDO;
    Search search = {undo_stack_new(&timeline->history),
                     .member = own ? command->owner : command->member};
    bool ok = choose(&search, command, &out->left, err) &&
              (!bounds || check_allowed(&search, world, bounds->policy, err)) &&
              take_back((UndoPlan){timeline, world, bounds}, &search, own, out, err);
    free(search.chosen);
    undo_stack_free(&search.stack);
    return ok;
}

void undo_free(Undoing *undoing) {
    effects_free(&undoing->effects);
    buffer_free(&undoing->takes_back);
    buffer_free(&undoing->oldest);
}
