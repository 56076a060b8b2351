#include "timeline/undo.h"

#include <time.h>

#include "common/memory.h"
#include "proto/command_form.h"
#include "timeline/parts.h"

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
    Ledger ledger;
    Chosen chosen;
    int64_t member;
    int64_t seq, tick, time; // It stops at an edit, anyone's, from before any of these.
    int next;
} Search;

// Finds the member's next edit that stands, or NULL. It lasts until the next call.
static bool search_on(Search *search, const EditRow **found, Error *err) {
    *found = NULL;
    while (!*found) {
        if (!ledger_read(&search->ledger, search->next, err))
            return false;
        if (search->next == search->ledger.count)
            break;
        const Deed *deed = &search->ledger.deeds[search->next++];
        const EditRow *row = &deed->row;
        if (row->at.seq < search->seq || row->at.tick < search->tick || row->time < search->time)
            break;
        if (row->member == search->member && deed_stands(deed))
            *found = row;
    }
    return true;
}

static void choose_found(Search *search) {
    Chosen *chosen = &search->chosen;
    RESERVE(chosen->items, chosen->capacity, chosen->count + 1);
    chosen->items[chosen->count++] = search->next - 1;
    search->ledger.deeds[search->next - 1].undone = true;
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
    return ok && (search->chosen.count > 0 ||
                  FAIL(err, ERROR_NOT_FOUND, "That member has no edits to take back."));
}

bool undo_resolve(Timeline *timeline, const Command *command, int64_t member, Undoing *out,
                  Error *err) {
    bool own = command->kind == CMD_UNDO;
    *out = (Undoing){command_new(CMD_RESTORE)};
    out->restore.fork = command->fork;
    out->restore.member = own ? ABSENT : command->member;

    Search search = {ledger_new(&timeline->history), .member = own ? member : command->member};
    bool ok = rows_first_edit_by(timeline->history.store, search.member, &search.seq, err);
    if (search.seq == 0)
        search.seq = INT64_MAX;
    ok = ok && (own ? choose_gesture(&search, err) : choose_all(&search, command, err)) &&
         unmake(timeline, &search.ledger, &search.chosen, own ? UNDO_SECONDS : REVERT_SECONDS, out,
                err);
    int64_t last = 0;
    for (int i = 0; ok && i < search.chosen.count; i++)
        ledger_put_taken(&out->takes_back, &last,
                         search.ledger.deeds[search.chosen.items[i]].row.at.seq);
    free(search.chosen.items);
    ledger_free(&search.ledger);
    return ok;
}

void undo_free(Undoing *undoing) {
    command_free(&undoing->restore);
    buffer_free(&undoing->takes_back);
}
