// A child process that does the runs of one experiment, at low priority, as it is asked for them.
//
// The two exchange JSON. The child is sent a form and a scenario, and then an order for each run:
// {"run": 3}, perhaps with a path to "record" it in as a room's file. It answers each with its
// "seconds", and either an "error" or "measures": a map of values by species and then by measure.
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "common/bytes.h"
#include "common/child.h"

#define RUNNER_FLAG "--run-experiment"

enum {
    RUN_SECONDS = 15 * 60, // By the clock on the wall.
    RUNNER_MEGABYTES = 4096,
    MAX_REPLAY_BYTES = 256 << 20,
};

// Starts as {0}.
typedef struct {
    Child child;
    FILE *answers; // NULL unless it is running.
} Runner;

// Quick. The running program must call runner_main() when its one argument is RUNNER_FLAG.
bool runner_start(Runner *runner, Error *err);
void runner_stop(Runner *runner);

// These wait for the child. The first comes once: a form, followed by a scenario.
void runner_set_up(Runner *runner, Bytes texts);

// `record` may be NULL. The caller owns the answer, which is NULL after a failure.
json_t *runner_run(Runner *runner, int run, const char *record, Error *err);

// From any thread, makes a wait end in failure.
void runner_interrupt(const Runner *runner);

// The child's whole life. Returns its exit status.
int runner_main(void);
