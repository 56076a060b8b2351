// Works out what an `undo` or a `revert` comes to, at the playhead. It changes nothing.
//
// undo.c chooses the edits, and undo_plan.c finds what the world would be without them.
#pragma once

#include "timeline/restore.h"
#include "timeline/timeline.h"
#include "timeline/undo_stack.h"

// Owns its parts. Starts as {0}.
typedef struct {
    Effects effects; // Of the restores, which the world can take.
    Footprint reach;
    Buffer takes_back; // As the log holds it.
    Buffer oldest;     // Only the first of those edits, for any restore that follows.
    UndoRemainder left;
} Undoing;

// `world` is the one at the playhead, and the command's `owner` its sender. There may be no bounds.
// Free the outcome after a failure too.
bool undo_resolve(Timeline *timeline, const World *world, const Command *command,
                  const Bounds *bounds, Undoing *out, Error *err);
void undo_free(Undoing *undoing);

// The edits to take back. It only borrows.
typedef struct {
    Timeline *timeline;
    const World *world;
    const Bounds *bounds;
    UndoStack *stack;
    const int *chosen; // Rising indexes into the undo stack, where they are marked as undone.
    int count;
    int seconds; // Of computing, after which it gives up.
} UndoPlan;

// Fills in the effects and their reach. `*takes_hunters` is whether it removes any.
bool undo_plan(const UndoPlan *job, Undoing *out, bool *takes_hunters, Error *err);
