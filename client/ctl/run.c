#include "common/pool.h"
#include "ctl.h"
#include "lab/scenario.h"
#include "proto/field.h"
#include "sim/step.h"
#include "timeline/world_scene.h"

static const Word paths[] = {
    [PATH_BEST] = {"best"}, [PATH_SCALAR] = {"scalar"}, [PATH_PORTABLE] = {"portable"},
    [PATH_AVX2] = {"avx2"}, [PATH_AVX512] = {"avx512"},
};
static const Vocabulary path_words = VOCABULARY("StepPath", paths);

typedef struct {
    const char *file;
    long long ticks, every, seed, threads; // `every` is 0 and `seed` is ABSENT unless given.
    int path;
} Plan;

static bool read_plan(int argc, char **argv, Plan *plan, int *status) {
    const char *ticks = NULL, *every = NULL, *seed = NULL, *threads = NULL, *path = "best";
    Usage usage = {
        "herdctl run",
        "SCENARIO --ticks N [FLAGS]",
        "Simulates a scenario, with no server, and prints the state at tick N as a line of JSON.",
        {{"ticks", "N", "How far to go. There are 30 ticks to a second.", &ticks},
         {"every", "K", "Also print the state at ticks 0, K, 2K and so on.", &every},
         {"seed", "S", "In place of the scenario's seed.", &seed},
         {"threads", "T", "By default, one for each processor. The result is the same.", &threads},
         {"kernel", "NAME", "scalar, portable, avx2 or avx512. The result is the same.", &path}},
        .least = 1,
        .most = 1,
    };
    if (!flags_read(&usage, argc, argv, status))
        return false;
    *plan = (Plan){usage.operands[0], .seed = ABSENT, .threads = pool_processors(),
                   .path = vocabulary_find(&path_words, path)};
    *status = EXIT_USAGE;
    if (!ticks)
        flags_mistake(&usage, "--ticks is needed");
    if (plan->path < 0)
        flags_mistake(&usage, "--kernel must be scalar, portable, avx2 or avx512, not \"%s\"",
                      path);
    return ticks && plan->path >= 0 &&
           flags_integer(&usage, "ticks", ticks, 0, MAX_TICK, &plan->ticks) &&
           flags_integer(&usage, "every", every, 1, MAX_TICK, &plan->every) &&
           flags_integer(&usage, "seed", seed, 0, (long long)MAX_WHOLE, &plan->seed) &&
           flags_integer(&usage, "threads", threads, 1, MAX_THREADS, &plan->threads);
}

static int simulate(const Plan *plan, const Scenario *scenario, World *world) {
    Stepper *stepper = stepper_new((int)plan->threads, plan->path);
    Buffer line = {0};
    Error err;
    int status = EXIT_SUCCESS;
    for (int next_cue = 0;; stepper_step(stepper, world, NULL)) {
        if (!scenario_give_cues(scenario, world, &next_cue, &err)) {
            error_prefix(&err, "%s", plan->file);
            status = ctl_fail(&err);
            break;
        }
        bool last = world->tick == plan->ticks;
        if (last || (plan->every && world->tick % plan->every == 0)) {
            world_state_write(
                world, (StatePlace){world->tick, world->tick, 1, true, scenario->labels}, &line);
            if (!ctl_print(&line, &status) || last)
                break;
        }
    }
    buffer_free(&line);
    stepper_free(stepper);
    return status;
}

int run_main(int argc, char **argv) {
    Plan plan;
    int status;
    if (!read_plan(argc, argv, &plan, &status))
        return status;
    Error err;
    if (!step_path_available(plan.path)) {
        error_set(&err, ERROR_INVALID, "This processor has no %s.", paths[plan.path].name);
        return ctl_fail(&err);
    }
    Scenario scenario;
    if (!ctl_read_scenario(plan.file, &scenario, &err))
        return ctl_fail(&err);
    if (plan.seed != ABSENT)
        scenario.seed = (uint64_t)plan.seed;
    World world;
    if (scenario_check_end(&scenario, plan.ticks, &err) &&
        scenario_world(&scenario, NULL, &world, &err)) {
        status = simulate(&plan, &scenario, &world);
        world_free(&world);
    } else {
        status = ctl_fail(&err);
    }
    scenario_free(&scenario);
    return status;
}
