// The plain values that pass between a timeline, its parts and its users.
#pragma once

#include "common/command.h"
#include "proto/scene.h"
#include "sim/world.h"

// A point in history. `seq` is the last edit that it includes; to ask for a point, ABSENT means all
// the edits at its tick.
typedef struct {
    int64_t branch, tick, seq;
} Moment;

typedef struct {
    Moment at;
    int64_t head;     // The branch's last tick.
    int64_t epoch;    // Rises with each jump, and with each opening.
    int64_t last_seq; // Of any command in the room.
    int64_t step_to;  // The tick that a step is making for, or ABSENT. It outlives a restart.
    int speed;
    bool paused; // Also true during a step.
    bool past;
    bool has_end; // It plays until a tick.
} Playhead;

// What a moment looks like. Borrowed, until its source is next used.
typedef struct {
    Moment at;
    const Scene *scene;
    const Ground *ground;
} Picture;

// What an undo or a revert could not take back. All zeros if there is nothing.
typedef struct {
    bool deaths;      // Animals have died meanwhile, perhaps because of those edits.
    int over_share;   // Erased animals that would take a student past their share.
    int afresh;       // Animals that came back with no more than the recording shows of them.
    bool trimmed;     // It was asked to reach back to before the history that is left.
    int64_t way_back; // The branch that the room was on, if the member began another.
} UndoRemainder;

// What an accepted command is acknowledged with.
typedef struct {
    int64_t seq, tick, epoch, branch;
    int64_t bookmark; // The one that it made, or ABSENT.
    UndoRemainder left;
    uint32_t first, count; // The ids of the animals that it added, if any.
} Receipt;

enum { NO_MEMBER = 0 }; // The sender of a scenario's commands, and of the server's own.

// A scenario's command, to be given whenever the live world reaches its tick.
typedef struct {
    int64_t tick;
    Command command; // An edit, play or pause.
} Cue;

// What holds a student back, where that depends on the world or on its history. It only borrows.
typedef struct {
    const Policy *policy;
    const void *people;
    bool (*is_student)(const void *people, int64_t member);
} Bounds;
