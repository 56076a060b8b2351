// The whole world at a position in history, hidden state included.
#pragma once

#include "sim/step.h"
#include "timeline/replayer.h"

enum { REBUILD_SECONDS = 30 }; // Many times what checkpoints are spaced for.

// What rebuilding works with. It borrows them all.
typedef struct {
    const History *history;
    Replayer *replayer;
    Stepper *stepper;
    const Ground *like; // To share tiles with, or NULL.
    double patience;    // The seconds that it may simulate for.
} Rebuilder;

typedef struct {
    World world;  // The caller frees it.
    bool exact;   // It is the world that was, and not one made from the recording.
    bool current; // The file has it as a checkpoint under these rules.
} Rebuilt;

// Simulates from the last checkpoint. If that was made under other rules, or is too far back, or
// does not lead to the recorded frame, takes the frame instead, with the checkpoint's hidden state.
bool rebuild_world(const Rebuilder *rebuilder, HistoryPosition position, Rebuilt *out, Error *err);

// The same a little at a time, for a caller who has more to do: begin it, go on while it is
// `simulating`, and end it, which does whatever is left. It owns its world, which only a failure or
// the end gives up.
typedef struct {
    HistoryPosition target, at;
    CheckpointRow start;
    World world; // As of `at`.
    bool simulating;
    int steps;
    double seconds;
} Rebuild;

bool rebuild_begin(const Rebuilder *rebuilder, HistoryPosition position, Rebuild *out, Error *err);

// One tick or one edit. Returns false if that was abandoned: see stepper_step().
bool rebuild_go_on(const Rebuilder *rebuilder, Rebuild *rebuild, const atomic_bool *abandon);
bool rebuild_end(const Rebuilder *rebuilder, Rebuild *rebuild, Rebuilt *out, Error *err);

// For a reader with no timeline: a rebuilder that owns its replayer and its stepper, and a world
// from one.
Rebuilder rebuilder_new(const History *history, double patience);
void rebuilder_free(Rebuilder *rebuilder);
bool rebuild_alone(const History *history, HistoryPosition position, double patience, Rebuilt *out,
                   Error *err);

// Takes a world, which stands at the position, through the next edit or tick of the log.
bool rebuild_next(const History *history, Stepper *stepper, World *world, HistoryPosition *position,
                  Error *err);
