// An experiment: one scenario, run for each seed and each mix of some values, and measured. It is
// described in docs/herdctl.md.
//
// Runs are numbered by seed, then by the first axis, and so on to the last.
#pragma once

#include "lab/scenario.h"
#include "lab/sweep_axis.h"
#include "lab/table.h"

enum { MAX_AXES = 8, MAX_RUNS = 1000000, MAX_MEASURINGS = 100000 };

// Borrows its scenario and its world.
typedef struct {
    const Scenario *scenario;
    const World *start; // From scenario_world().
    SweepAxis axes[MAX_AXES];
    int axis_count;
    int seeds;         // From the scenario's own, upwards.
    int64_t ticks;     // Of each run.
    int64_t every;     // If not 0, ticks 0, `every`, 2 × `every`... get rows too.
    MeasureSet set;    // From scenario_measures().
    int shard, shards; // Which part of the runs to do, counting from 0, and of how many.
} Sweep;

// Whether the sweep is within the limits, and each value would be in force as its row says. This
// needs no `start`. The error has no full stop.
bool sweep_check(const Sweep *sweep, Error *err);

// One run, for a caller that steps it itself. Owns its world, and borrows the sweep.
typedef struct {
    const Sweep *sweep;
    float values[MAX_AXES];
    World world;
    int next_cue;
} Trial;

Trial trial_new(const Sweep *sweep, int run);
void trial_free(Trial *trial);

// Call it at each tick, before the step: it is scenario_give_cues() with the trial's values.
bool trial_give_cues(Trial *trial, Error *err);

// Steps it to that tick, with the cues of that tick given, unless it is abandoned first.
bool trial_run_to(Trial *trial, int64_t tick, Stepper *stepper, const atomic_bool *abandon,
                  Error *err);

// One of the scenario's cues, as this run has it. It borrows from the scenario.
Cue trial_cue(const Trial *trial, int index);

// What is said of one species in one run. Borrows its pointers.
typedef struct {
    uint64_t seed;
    const float *values; // For each axis.
    int64_t tick;
    const char *species;
    const double *measures; // For each of measures_count().
    const MeasureSet *set;
} SweepRow;

// Calls `visit` with each of the run's rows as it now is.
typedef void SweepRowVisitor(void *context, const SweepRow *row);
void trial_measure(const Trial *trial, SweepRowVisitor *visit, void *context);

// These use only the sweep's axes, zones and `every`.
void sweep_put_headings(const Sweep *sweep, Table *out);
void sweep_put_row(const Sweep *sweep, const SweepRow *row, Table *out);

// Gives the run's value for each axis, and returns how many seeds come before its own.
int sweep_values_of(const Sweep *sweep, int run, float values[MAX_AXES]);

// Both are called on any thread, but never two calls at once.
typedef struct {
    bool (*write)(void *context, Buffer *csv);     // Returns false to end the sweep early.
    void (*progress)(void *context, double share); // From 0 to 1. May be NULL.
    void *context;
} SweepOutput;

// Writes the header, and then each run's rows in order, as soon as they are known. It fails at the
// first run in which a cue is refused.
bool sweep_run(const Sweep *sweep, int threads, SweepOutput output, Error *err);

int sweep_count_runs(const Sweep *sweep); // In all the shards. Above MAX_RUNS, it is not exact.
