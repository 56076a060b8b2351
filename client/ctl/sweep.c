#include "lab/sweep.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/pool.h"
#include "common/text.h"
#include "ctl.h"
#include "proto/field.h"

enum { BAR_WIDTH = 30 };

#define REDRAW_SECONDS 0.1

// Where the rows and the progress bar go.
typedef struct {
    int status;
    double started, drawn; // By the clock. `drawn` is 0 while no bar is showing.
} Console;

static void wipe_bar(Console *console) {
    if (console->drawn > 0)
        fputs("\r\033[K", stderr);
    console->drawn = 0;
}

static void draw_bar(void *context, double share) {
    Console *console = context;
    double now = clock_seconds();
    if (now - console->drawn < REDRAW_SECONDS)
        return;
    console->drawn = now;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', (size_t)(share * BAR_WIDTH));
    long long left = (long long)((now - console->started) * (1 - share) / share);
    fprintf(stderr, "\r[%-*s] %3d%%, %lld:%02lld left\033[K", BAR_WIDTH, bar, (int)(share * 100),
            left / 60, left % 60);
}

static bool print_rows(void *context, Buffer *csv) {
    Console *console = context;
    wipe_bar(console); // The rows may be going to the same terminal.
    return ctl_print(csv, &console->status);
}

// The flags as they were typed.
typedef struct {
    const char *ticks, *vary[MAX_AXES], *seeds, *seed, *every, *shard, *threads;
} Typed;

typedef struct {
    Sweep sweep;
    long long seed, threads; // `seed` is ABSENT unless given.
} Plan;

static bool read_shard(const Usage *usage, const char *text, Sweep *sweep) {
    char *slash;
    long long shard = strtoll(text, &slash, 10), shards;
    if (*slash != '/' || !text_to_integer(slash + 1, 1, MAX_RUNS, &shards) || shard < 1 ||
        shard > shards) {
        flags_mistake(usage, "--shard must be I/N, with I from 1 to N and N up to %d, not \"%s\"",
                      MAX_RUNS, text);
        return false;
    }
    sweep->shard = (int)shard - 1;
    sweep->shards = (int)shards;
    return true;
}

static bool read_axes(const Usage *usage, const Typed *typed, Sweep *sweep) {
    for (int i = 0; i < MAX_AXES && typed->vary[i]; i++) {
        Error err;
        if (!sweep_axis_read(typed->vary[i], &sweep->axes[sweep->axis_count++], &err)) {
            flags_mistake(usage, "--vary: %s", err.message);
            return false;
        }
    }
    return true;
}

static bool read_plan(const Usage *usage, const Typed *typed, Plan *plan) {
    long long ticks = 0, every = 0, seeds = 1;
    *plan = (Plan){.seed = ABSENT, .threads = pool_processors()};
    if (!typed->ticks)
        flags_mistake(usage, "--ticks is needed");
    bool sound = typed->ticks && flags_integer(usage, "ticks", typed->ticks, 0, MAX_TICK, &ticks) &&
                 flags_integer(usage, "every", typed->every, 1, MAX_TICK, &every) &&
                 flags_integer(usage, "seeds", typed->seeds, 1, MAX_RUNS, &seeds) &&
                 flags_integer(usage, "seed", typed->seed, 0, (long long)MAX_WHOLE, &plan->seed) &&
                 flags_integer(usage, "threads", typed->threads, 1, MAX_THREADS, &plan->threads);
    plan->sweep.ticks = ticks;
    plan->sweep.every = every;
    plan->sweep.seeds = (int)seeds;
    return sound && read_shard(usage, typed->shard, &plan->sweep) &&
           read_axes(usage, typed, &plan->sweep);
}

static int carry_out(const Usage *usage, Sweep sweep, int threads) {
    Error err;
    if (!sweep_check(&sweep, &err))
        return flags_mistake(usage, "%s", err.message);
    World start;
    if (!scenario_world(sweep.scenario, NULL, &start, &err))
        return ctl_fail(&err);
    sweep.start = &start;
    Console console = {EXIT_SUCCESS, clock_seconds()};
    SweepOutput output = {print_rows, isatty(STDERR_FILENO) ? draw_bar : NULL, &console};
    bool done = sweep_run(&sweep, threads, output, &err);
    wipe_bar(&console);
    world_free(&start);
    if (done)
        return console.status;
    error_prefix(&err, "%s", usage->operands[0]);
    return ctl_fail(&err);
}

int sweep_main(int argc, char **argv) {
    Typed typed = {.shard = "1/1"};
    Usage usage = {
        "herdctl sweep",
        "SCENARIO --ticks N [--vary NAME=VALUES]... [FLAGS]",
        "Runs a scenario for each seed and each mix of values, with no server, and prints the\n"
        "measures at tick N as CSV: a row for each run and species. For example:\n\n"
        "  --vary sheep.view-angle=20:180:20 --vary sheep.count=10,30,100 --seeds 10",
        {{"ticks", "N", "How long each run is. There are 30 ticks to a second.", &typed.ticks},
         {"vary", "NAME=VALUES", "A species' parameter or count, with numbers or FROM:TO:STEP.",
          typed.vary, .repeats = MAX_AXES},
         {"seeds", "K", "How many seeds to try each mix with. By default, 1.", &typed.seeds},
         {"seed", "S", "The first of them, in place of the scenario's.", &typed.seed},
         {"every", "K", "Also measure at ticks 0, K, 2K and so on.", &typed.every},
         {"shard", "I/N", "Do only part I of N, counting from 1.", &typed.shard},
         {"threads", "T", "By default, one for each processor. The rows are the same.",
          &typed.threads}},
        .least = 1,
        .most = 1,
    };
    int status;
    Plan plan;
    if (!flags_read(&usage, argc, argv, &status))
        return status;
    if (!read_plan(&usage, &typed, &plan))
        return EXIT_USAGE;
    Scenario scenario;
    Error err;
    if (!ctl_read_scenario(usage.operands[0], &scenario, &err))
        return ctl_fail(&err);
    if (plan.seed != ABSENT)
        scenario.seed = (uint64_t)plan.seed;
    plan.sweep.scenario = &scenario;
    scenario_measures(&scenario, &plan.sweep.set);
    status = carry_out(&usage, plan.sweep, (int)plan.threads);
    scenario_free(&scenario);
    return status;
}
