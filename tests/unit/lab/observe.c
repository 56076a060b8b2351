#include "observe.h"

#include "common/memory.h"
#include "sim/step.h"

// The measures at each second of one run, from 0. Those of the zones follow the usual ones.
static double seen[CYCLING + 1][MAX_SPECIES][MEASURE_COUNT + 4 * ZONE_MEASURES];
void (*each_second)(const World *world);

static void note(const World *world) {
    Measures measures = measures_take(world);
    MeasureSet set = measures.set;
    set.optional = measures_optional(true, (1U << GENE_COUNT) - 1);
    for (Species species = 0; species < world->settings.species_count; species++)
        measures_list(&measures, species, &set, seen[world->tick / TICKS_PER_SECOND][species]);
    if (each_second)
        each_second(world);
}

Scenario open_lesson(const char *name) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.json", LESSONS, name);
    Scenario scenario;
    Error err;
    ck_ok(scenario_from_file(path, &scenario, &err));
    return scenario;
}

void give(Scenario *scenario, const char *format, ...) {
    va_list args;
    va_start(args, format);
    RESIZE(scenario->cues, (size_t)scenario->cue_count + 1);
    scenario->cues[scenario->cue_count++] = (Cue){.command = parse_list(format, args)};
    va_end(args);
}

void observe(Scenario scenario, int seed, int seconds, const char *const *changes) {
    Error err;
    World start;
    memset(seen, 0, (size_t)(seconds + 1) * sizeof *seen);
    scenario.seed = (uint64_t)seed;
    ck_ok(scenario_world(&scenario, NULL, &start, &err));
    Sweep sweep = {&scenario, &start, .seeds = 1};
    for (; *changes; changes++)
        ck_ok(sweep_axis_read(*changes, &sweep.axes[sweep.axis_count++], &err));
    Trial trial = trial_new(&sweep, 0);
    Stepper *stepper = stepper_new(1, PATH_BEST);
    for (int tick = 0; tick <= seconds * TICKS_PER_SECOND; tick++) {
        if (!trial_give_cues(&trial, &err))
            ck_abort_msg("%s", err.message);
        if (tick % TICKS_PER_SECOND == 0)
            note(&trial.world);
        stepper_step(stepper, &trial.world, NULL);
    }
    stepper_free(stepper);
    trial_free(&trial);
    world_free(&start);
    scenario_free(&scenario);
}

double at(int second, Species species, Measure measure) {
    return seen[second][species][measure];
}

double mean(int from, int to, Species species, Measure measure) {
    double sum = 0;
    for (int second = from + 1; second <= to; second++)
        sum += at(second, species, measure);
    return sum / (to - from);
}

double peak(int to, Species species, Measure measure) {
    double most = 0;
    for (int second = 0; second <= to; second++)
        most = fmax(most, at(second, species, measure));
    return most;
}

double in_zone(int second, Species species, int zone, ZoneMeasure measure) {
    return seen[second][species][MEASURE_COUNT + zone * ZONE_MEASURES + (int)measure];
}
