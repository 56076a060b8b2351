// Works out what an `undo` or a `revert` comes to, at the playhead. It changes nothing.
//
// Undo cannot be a rewind, for other people have edited since and the animals have lived on. It is
// a new edit, a `restore`, which makes the world what it would be without the chosen edits. undo.c
// chooses them from the log. undo_plan.c then takes the ground and the settings from the recording
// before them, and makes again every later edit that still stands and touches the same part.
// Animals cannot be run again, so those that the edits added are removed with their young, and
// those that they erased are put back. The restore holds only the outcome, so replaying it needs
// none of this.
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
