// A sweep that is asked for by a form, as experiment_form_read() gives one, and keeps to the limits
// of a server that a class shares.
#pragma once

#include "lab/sweep.h"

// Work is counted in animal-ticks: what it takes to move one animal on by one tick.
#define MAX_RUN_WORK 1e9
#define MAX_EXPERIMENT_WORK 1e10

// Reads only the axes and the seeds, which is enough to tell the runs apart. The sweep is large, so
// it is new, and the caller frees it.
Sweep *experiment_axes(const json_t *form, Error *err);

// The whole sweep, checked, but for its `start`. Its ticks count from the scenario's first.
Sweep *experiment_sweep(const json_t *form, const Scenario *scenario, Error *err);

// Of an average run, going by the animals that the scenario starts with or adds.
double experiment_run_work(const Sweep *sweep);

// Writes the form's axes in the one way that a shell can take, and two requests can be compared in.
void experiment_tidy_form(json_t *form, const Sweep *sweep);

// Whether each experiment of a scenario's lesson can be run from its start.
bool experiment_check_lesson(const Scenario *scenario, Error *err);
