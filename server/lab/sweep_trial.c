// What each run of a sweep is.
#include <inttypes.h>
#include <string.h>

#include "lab/sweep.h"
#include "proto/command_table.h"
#include "proto/field.h"
#include "sim/measures.h"

int sweep_count_runs(const Sweep *sweep) {
    int64_t runs = sweep->seeds;
    for (int i = 0; i < sweep->axis_count; i++)
        runs = MIN(runs * sweep->axes[i].count, MAX_RUNS + 1);
    return (int)runs;
}

int sweep_values_of(const Sweep *sweep, int run, float values[MAX_AXES]) {
    for (int i = sweep->axis_count - 1; i >= 0; i--) {
        values[i] = sweep->axes[i].values[run % sweep->axes[i].count];
        run /= sweep->axes[i].count;
    }
    return run;
}

// On every species, or on only the one with this name.
static void impose_values(const Sweep *sweep, const float *values, const char *only,
                          Settings *settings) {
    for (int i = 0; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axes[i];
        if (only && strcmp(only, axis->species) != 0)
            continue;
        Species species = settings_admit_species(settings, axis->species);
        if (axis->kind == AXIS_REGROWTH)
            settings->regrowth = values[i];
        else if (axis->kind == AXIS_DISEASE)
            settings->disease.params[axis->disease] = values[i];
        else if (species < 0)
            continue;
        else if (axis->kind == AXIS_PARAM)
            settings_set_param(settings, species, axis->param, values[i]);
        else if (axis->kind == AXIS_HABITAT)
            settings->habitats[species][axis->habitat][axis->biome] = values[i];
        else if (axis->kind == AXIS_SIZE)
            species_resize(&settings->species[species], values[i]);
        else if (axis->kind == AXIS_MUTATION && settings->heredity[species][axis->gene].heritable)
            settings->heredity[species][axis->gene].mutation = values[i];
    }
}

// Whether the command gives the very thing that the axis varies.
static bool axis_governs(const SweepAxis *axis, const Command *command) {
    if (axis->kind == AXIS_GATE)
        return command->kind == CMD_GATE;
    if (axis->kind == AXIS_DISEASE)
        return command->kind == CMD_DISEASE;
    if (strcmp(command->species, axis->species) != 0)
        return false;
    if (axis->kind == AXIS_VACCINATED)
        return command->kind == CMD_VACCINATE && !isnan(command->share);
    if (axis->kind == AXIS_SPREAD || axis->kind == AXIS_MUTATION)
        return command->kind == CMD_INHERIT && command->gene == (int)axis->gene;
    if (axis->kind == AXIS_CROWD)
        return command->kind == CMD_SPAWN || command->kind == CMD_SCATTER;
    return axis->kind == AXIS_PARAM && command->kind == CMD_SET &&
           command->param == (int)axis->param;
}

static bool needs_foraging(const SweepAxis *axis) {
    return axis->kind == AXIS_REGROWTH || axis->kind == AXIS_MUTATION ||
           (axis->kind == AXIS_HABITAT && axis->habitat == HABITAT_FOOD) ||
           (axis->kind == AXIS_PARAM && param_info[axis->param].foraging);
}

static bool can_appear(const Scenario *scenario, const char *species) {
    const World *world = scenario->world;
    for (int i = 0; world && i < world->animals.count; i++)
        if (strcmp(world_species(world, world->animals.species[i])->name, species) == 0)
            return true;
    for (int i = 0; i < scenario->cue_count; i++) {
        const Command *command = &scenario->cues[i].command;
        if (command->kind == CMD_RESTORE || (command_info[command->kind].cost == COST_ANIMALS &&
                                             strcmp(command->species, species) == 0))
            return true;
    }
    return false;
}

static bool check_species(const Settings *all, const SweepAxis *axis, Error *err) {
    const SpeciesInfo *info = settings_preview_species(all, "species", axis->species, err);
    char known[sizeof err->message];
    if (!info)
        return FAIL(err, ERROR_INVALID, "There is no species \"%s\": use %s", axis->species,
                    settings_list_species(all, known, sizeof known));
    if (axis->kind == AXIS_SIZE && !species_is(info, TRAIT_INVENTED))
        return FAIL(err, ERROR_INVALID, "The %s is built in, so its size cannot be varied",
                    axis->species);
    bool has_it = axis->kind == AXIS_PARAM
                      ? species_has_param(info, axis->param)
                      : axis->kind != AXIS_HABITAT || species_has_habitat(info, axis->habitat);
    return has_it || FAIL(err, ERROR_INVALID, "The %s has no %s", axis->species,
                          strrchr(axis->name, '.') + 1);
}

#define DO_IT_FIRST " In a room, rewind to 0:00, do that there, and run from the start"

// Why an axis would change nothing, if no command gives what it varies. Or else NULL.
static const char *lack_of_command(const SweepAxis *axis, const Settings *start) {
    switch (axis->kind) {
    case AXIS_GATE:
        return "no command cuts a gate." DO_IT_FIRST;
    case AXIS_VACCINATED:
        return "no command vaccinates a share of that species." DO_IT_FIRST;
    case AXIS_SPREAD:
        return "no command makes that gene heritable." DO_IT_FIRST;
    case AXIS_DISEASE:
        return start->disease.on ? NULL : "the world has no disease when the runs begin";
    case AXIS_MUTATION: {
        Species species = settings_find_species(start, axis->species);
        return species >= 0 && start->heredity[species][axis->gene].heritable
                   ? NULL
                   : "that gene is not heritable when the runs begin";
    }
    default:
        return NULL;
    }
}

static bool check_axis(const Sweep *sweep, const Settings *all, int index, Error *err) {
    const SweepAxis *axis = &sweep->axes[index];
    if (axis->species[0] && !check_species(all, axis, err))
        return false;
    for (int i = 0; i < index; i++)
        if (strcmp(sweep->axes[i].name, axis->name) == 0)
            return FAIL(err, ERROR_INVALID, "%s is varied twice", axis->name);
    Settings start = scenario_settings(sweep->scenario);
    bool governs = false, forages = start.foraging, admits = start.newcomers;
    bool present = axis->kind == AXIS_REGROWTH || can_appear(sweep->scenario, axis->species);
    for (int i = 0; i < sweep->scenario->cue_count; i++) {
        const Command *command = &sweep->scenario->cues[i].command;
        governs |= axis_governs(axis, command);
        forages |= command->kind == CMD_FORAGING && command->on;
        admits |= command->kind == CMD_NEWCOMERS && command->on;
    }
    const char *lack = governs ? NULL : lack_of_command(axis, &start);
    if (lack)
        return FAIL(err, ERROR_INVALID, "%s cannot be varied: %s", axis->name, lack);
    if (axis->kind == AXIS_GATE || axis->kind == AXIS_DISEASE)
        return true;
    if (axis->kind == AXIS_PARAM && param_info[axis->param].inherited &&
        !(sweep->set.optional >> measure_of_gene(GENE_SHADE, false) & 1))
        return FAIL(err, ERROR_INVALID, "%s cannot be varied: it is not heritable", axis->name);
    if (axis->kind == AXIS_CROWD && present && !governs)
        return FAIL(
            err, ERROR_INVALID,
            "%s cannot be varied: those animals are there already, and no command adds them",
            axis->name);
    if (axis->kind == AXIS_CROWD ? !governs : !present && !admits)
        return FAIL(err, ERROR_INVALID, "%s cannot be varied: the scenario adds no %s", axis->name,
                    axis->species);
    if (axis->kind == AXIS_PARAM && param_info[axis->param].newcomers && !admits)
        return FAIL(err, ERROR_INVALID, "%s cannot be varied: the scenario has newcomers off",
                    axis->name);
    return forages || !needs_foraging(axis) ||
           FAIL(err, ERROR_INVALID, "%s cannot be varied: the scenario has foraging off",
                axis->name);
}

// One parameter can push another along.
static bool check_mix(const Sweep *sweep, const Settings *all, int run, Error *err) {
    float values[MAX_AXES];
    sweep_values_of(sweep, run, values);
    Settings settings = *all;
    impose_values(sweep, values, NULL, &settings);
    for (int i = 0; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axes[i];
        Species species = settings_find_species(&settings, axis->species);
        float held = species < 0 ? NAN : settings.params[species][axis->param];
        if (axis->kind == AXIS_PARAM && held != values[i])
            return FAIL(err, ERROR_INVALID,
                        "%s cannot be %g in every run: another varied parameter pushes it to %g",
                        axis->name, values[i], held);
    }
    return true;
}

bool sweep_check(const Sweep *sweep, Error *err) {
    int runs = sweep_count_runs(sweep);
    if (!scenario_check_end(sweep->scenario, sweep->ticks, err))
        return false;
    if (runs > MAX_RUNS)
        return FAIL(err, ERROR_LIMIT, "A sweep may have at most %d runs", MAX_RUNS);
    if (sweep->every && sweep->ticks / sweep->every > MAX_MEASURINGS)
        return FAIL(err, ERROR_LIMIT, "A run may be measured at most %d times", MAX_MEASURINGS);
    if (sweep->scenario->seed + sweep->seeds - 1 > (uint64_t)MAX_WHOLE)
        return FAIL(err, ERROR_LIMIT, "The last seed must be under 2^53");
    Settings all = scenario_all_species(sweep->scenario);
    for (int i = 0; i < sweep->axis_count; i++)
        if (!check_axis(sweep, &all, i, err))
            return false;
    for (int run = 0; run < runs / sweep->seeds; run++)
        if (!check_mix(sweep, &all, run, err))
            return false;
    return true;
}

Trial trial_new(const Sweep *sweep, int run) {
    Trial trial = {sweep, .world = world_copy(sweep->start)};
    trial.world.seed = sweep->scenario->seed + sweep_values_of(sweep, run, trial.values);
    impose_values(sweep, trial.values, NULL, &trial.world.settings);
    return trial;
}

void trial_free(Trial *trial) {
    world_free(&trial->world);
}

// The values hold all through tick 0, where they bear on how animals are spawned. After that the
// scenario may change them, as it could its own.
Cue trial_cue(const Trial *trial, int index) {
    const Sweep *sweep = trial->sweep;
    Cue cue = sweep->scenario->cues[index];
    for (int i = 0; i < sweep->axis_count; i++) {
        const SweepAxis *axis = &sweep->axes[i];
        float value = trial->values[i];
        if (!axis_governs(axis, &cue.command))
            continue;
        if (axis->kind == AXIS_CROWD)
            cue.command.count = (int64_t)value;
        else if (axis->kind == AXIS_GATE)
            cue.command.width = value;
        else if (axis->kind == AXIS_DISEASE)
            cue.command.disease[axis->disease] = value;
        else if (axis->kind == AXIS_VACCINATED)
            cue.command.share = value;
        else if (axis->kind == AXIS_SPREAD)
            cue.command.spread = value;
        else if (axis->kind == AXIS_MUTATION)
            cue.command.mutation = value;
        else if (cue.tick <= sweep->start->tick)
            cue.command.value = value;
    }
    return cue;
}

static bool give_cue(Trial *trial, Cue cue, Error *err) {
    const Sweep *sweep = trial->sweep;
    if (!scenario_give_cues(&(Scenario){.cues = &cue, .cue_count = 1}, &trial->world, &(int){0},
                            err))
        return false;
    if (trial->world.tick == sweep->start->tick)
        impose_values(sweep, trial->values, NULL, &trial->world.settings);
    else if (command_invents(&cue.command))
        impose_values(sweep, trial->values, cue.command.species, &trial->world.settings);
    return true;
}

bool trial_give_cues(Trial *trial, Error *err) {
    const Scenario *scenario = trial->sweep->scenario;
    while (trial->next_cue < scenario->cue_count &&
           scenario->cues[trial->next_cue].tick <= trial->world.tick) {
        if (!give_cue(trial, trial_cue(trial, trial->next_cue++), err)) {
            error_prefix(err, "seed %" PRIu64, trial->world.seed);
            return false;
        }
    }
    return true;
}

// A species that has died out still gets its row.
void trial_measure(const Trial *trial, SweepRowVisitor *visit, void *context) {
    const World *world = &trial->world;
    Measures measures = measures_take(world);
    double values[MAX_MEASURES];
    for (Species species = 0; species < world->settings.species_count; species++) {
        if (world->spawned[species] == 0 || !species_exists(world_species(world, species)))
            continue;
        measures_list(&measures, species, &trial->sweep->set, values);
        visit(context,
              &(SweepRow){world->seed, trial->values, world->tick,
                          world_species(world, species)->name, values, &trial->sweep->set});
    }
}

bool trial_run_to(Trial *trial, int64_t tick, Stepper *stepper, const atomic_bool *abandon,
                  Error *err) {
    while (trial_give_cues(trial, err))
        if (trial->world.tick >= tick || !stepper_step(stepper, &trial->world, abandon))
            return true;
    return false;
}
