// The edits that lead up to the playhead, newest first, and which of them still stand. The log is
// read only as far back as is asked for.
#pragma once

#include "proto/command_table.h"
#include "timeline/history.h"

enum { MAX_STACK_EDITS = 500000 };

// The world is cut into 8 by 8 sectors, along the edges of tiles, with a bit for each.
#define ALL_SECTORS UINT64_MAX
uint64_t undo_stack_sector(const Ground *ground, int slot);

// Where an edit reaches, leaving out CHANGES_THINGS: that shows only once it is applied.
Footprint undo_stack_footprint(const Ground *ground, const Command *edit);

typedef struct {
    EditRow row;    // Without its bytes.
    int64_t oldest; // For an undo, the seq of the first edit that it took back; otherwise 0.
    bool undone;
} UndoEntry;

// Borrows the history, which must not change meanwhile.
typedef struct {
    const History *history;
    const Branch *branch; // Whose log is being read. NULL once there is no more.
    Mark until;           // The latest mark that is still unread.
    UndoEntry *entries;
    int count, capacity;
    int64_t *taken; // The seqs that the undos so far took back.
    size_t taken_count, taken_capacity;
} UndoStack;

UndoStack undo_stack_new(const History *history);
void undo_stack_free(UndoStack *stack);

// Reads on until there is an entry at this index, or no more. That may move the entries.
bool undo_stack_read(UndoStack *stack, int index, Error *err);

// The caller frees the command, also after a failure.
bool undo_stack_command(const UndoStack *stack, const UndoEntry *entry, Command *out, Error *err);

// Adds a seq to an undo's list of what it takes back. They must fall; `*last` starts as 0.
void undo_stack_put_taken(Buffer *takes_back, int64_t *last, int64_t seq);

static inline bool undo_entry_stands(const UndoEntry *entry) {
    return !entry->undone && !entry->oldest;
}
