// Works out what an `undo` or a `revert` comes to, at the playhead. It changes nothing.
//
// No effect is stored with an edit, since the recording has it already. undo.c chooses the edits,
// and unmake.c finds what the world would be without them.
#pragma once

#include "timeline/ledger.h"

// Owns its parts.
typedef struct {
    Command restore;
    Reach reach;
    Buffer takes_back; // As the log holds it.
} Undoing;

// Free it after a failure too.
bool undo_resolve(Timeline *timeline, const Command *command, int64_t member, Undoing *out,
                  Error *err);
void undo_free(Undoing *undoing);

// The edits to take back, as rising indexes into the ledger, where they are marked as undone.
typedef struct {
    int *items;
    int count, capacity;
} Chosen;

// Fills in the restore's effect and its reach, or gives up after so many seconds of computing.
bool unmake(Timeline *timeline, Ledger *ledger, const Chosen *chosen, int seconds, Undoing *out,
            Error *err);
