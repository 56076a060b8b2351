#include "lab/experiment.h"

#include "common/memory.h"
#include "proto/command_table.h"
#include "proto/experiment_form.h"
#include "proto/lesson_plan.h"
#include "sim/spawn.h"

enum { IDLE_WORK = 10 }; // A tick with no animals costs about as much as this many do.

static bool read_axes(const json_t *list, Sweep *sweep, Error *err) {
    for (; (size_t)sweep->axis_count < json_array_size(list); sweep->axis_count++) {
        SweepAxis *axis = &sweep->axes[sweep->axis_count];
        if (!sweep_axis_read(json_string_value(json_array_get(list, (size_t)sweep->axis_count)),
                             axis, err))
            return false;
        if (axis->count > MAX_EXPERIMENT_VALUES)
            return FAIL(err, ERROR_LIMIT, "%s may take at most %d values, not %d.", axis->name,
                        MAX_EXPERIMENT_VALUES, axis->count);
        for (int i = 0; i < axis->count; i++) // Its runs would be the same, and count twice.
            for (int earlier = 0; earlier < i; earlier++)
                if (axis->values[earlier] == axis->values[i])
                    return FAIL(err, ERROR_INVALID, "%s has the value %g twice.", axis->name,
                                axis->values[i]);
    }
    int runs = sweep_count_runs(sweep);
    return runs <= MAX_EXPERIMENT_RUNS ||
           FAIL(err, ERROR_LIMIT,
                runs > MAX_RUNS ? "That is over %d runs, and an experiment may have %d."
                                : "That is %d runs, and an experiment may have %d.",
                MIN(runs, MAX_RUNS), MAX_EXPERIMENT_RUNS);
}

Sweep *experiment_axes(const json_t *form, Error *err) {
    Sweep *sweep = NEW(Sweep, 1);
    sweep->seeds = (int)json_integer_value(json_object_get(form, "seeds"));
    sweep->shards = 1;
    if (read_axes(json_object_get(form, "vary"), sweep, err))
        return sweep;
    free(sweep);
    return NULL;
}

static int64_t first_tick(const Scenario *scenario) {
    return scenario->world ? scenario->world->tick : 0;
}

// In an average run, or in the largest.
static double count_added(const Sweep *sweep, const Command *command, bool largest) {
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        if (axis->kind != AXIS_CROWD || strcmp(axis->species, command->species) != 0)
            continue;
        double sum = 0, most = 0;
        for (int i = 0; i < axis->count; i++) {
            sum += axis->values[i];
            most = fmax(most, axis->values[i]);
        }
        return largest ? most : sum / axis->count;
    }
    return (double)spawn_count(command);
}

static double work_of_run(const Sweep *sweep, bool largest) {
    const Scenario *scenario = sweep->scenario;
    double work = (double)(IDLE_WORK + (scenario->world ? scenario->world->animals.count : 0)) *
                  (double)(sweep->ticks - first_tick(scenario));
    for (int i = 0; i < scenario->cue_count; i++) {
        const Cue *cue = &scenario->cues[i];
        if (command_info[cue->command.kind].cost == COST_ANIMALS && cue->tick < sweep->ticks)
            work += count_added(sweep, &cue->command, largest) * (double)(sweep->ticks - cue->tick);
    }
    return work;
}

double experiment_run_work(const Sweep *sweep) {
    return work_of_run(sweep, false);
}

static bool check_work(const Sweep *sweep, Error *err) {
    double each = work_of_run(sweep, true),
           all = experiment_run_work(sweep) * sweep_count_runs(sweep);
    if (each > MAX_RUN_WORK)
        return FAIL(err, ERROR_LIMIT,
                    "A run would be %.1f times as much work as one may be. Make it shorter, or "
                    "start with fewer animals.",
                    ceil(10 * each / MAX_RUN_WORK) / 10);
    return all <= MAX_EXPERIMENT_WORK ||
           FAIL(err, ERROR_LIMIT,
                "That is %.1f times as much work as an experiment may be. Ask for fewer runs, or "
                "shorter ones.",
                ceil(10 * all / MAX_EXPERIMENT_WORK) / 10);
}

// A run that is watched is given the scenario's own commands, which would not have the values.
static bool check_inventions(const Sweep *sweep, Error *err) {
    const Scenario *scenario = sweep->scenario;
    for (int i = 0; i < scenario->cue_count; i++) {
        const Cue *cue = &scenario->cues[i];
        for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++)
            if (cue->tick > first_tick(scenario) && command_invents(&cue->command) &&
                axis->kind != AXIS_CROWD && strcmp(axis->species, cue->command.species) == 0)
                return FAIL(err, ERROR_INVALID,
                            "%s cannot be varied from here: that species is invented later.",
                            axis->name);
    }
    return true;
}

Sweep *experiment_sweep(const json_t *form, const Scenario *scenario, Error *err) {
    Sweep *sweep = experiment_axes(form, err);
    if (!sweep)
        return NULL;
    sweep->scenario = scenario;
    scenario_measures(scenario, &sweep->set);
    sweep->ticks = first_tick(scenario) + json_integer_value(json_object_get(form, "ticks"));
    if (sweep_check(sweep, err) && check_inventions(sweep, err) && check_work(sweep, err) &&
        (sweep->ticks <= MAX_TICK ||
         FAIL(err, ERROR_LIMIT, "A run cannot go beyond tick %d.", MAX_TICK)))
        return sweep;
    free(sweep);
    return NULL;
}

void experiment_tidy_form(json_t *form, const Sweep *sweep) {
    json_t *list = json_array();
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++) {
        Buffer text = {0};
        buffer_put_text(&text, axis->name);
        for (int i = 0; i < axis->count; i++)
            buffer_printf(&text, "%c%.*g", i ? ',' : '=', AXIS_DIGITS, axis->values[i]);
        json_array_append_new(list, json_string(buffer_text(&text)));
        buffer_free(&text);
    }
    json_object_set_new(form, "vary", list);
}

bool experiment_check_lesson(const Scenario *scenario, Error *err) {
    for (int step = 1; step <= lesson_step_count(scenario->lesson); step++) {
        const json_t *form = lesson_experiment(scenario->lesson, step);
        Sweep *sweep = form ? experiment_sweep(form, scenario, err) : NULL;
        if (form && !sweep) {
            error_prefix(err, "The experiment of step %d", step);
            return false;
        }
        free(sweep);
    }
    return true;
}
