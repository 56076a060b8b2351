#include "experiments/runner.h"

#include <errno.h>
#include <sys/socket.h>

#include "common/clock.h"
#include "common/memory.h"
#include "lab/experiment.h"
#include "proto/command_form.h"
#include "sim/measures.h"

enum { COMMIT_TICKS = 300 };

static json_t *read_next(FILE *stream) {
    return json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL);
}

// ---- The server's side

bool runner_start(Runner *runner, Error *err) {
    int failure = child_start("/proc/self/exe", RUNNER_FLAG, &runner->child);
    if (failure)
        return FAIL(err, ERROR_STORAGE, "No process could be started for it: %s.",
                    strerror(failure));
    struct timeval patience = {RUN_SECONDS};
    setsockopt(runner->child.channel, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(runner->child.channel, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    runner->answers = fdopen(runner->child.channel, "r");
    return true;
}

void runner_stop(Runner *runner) {
    if (!runner->answers)
        return;
    child_end(&runner->child, &(double){0});
    fclose(runner->answers);
    *runner = (Runner){0};
}

void runner_interrupt(const Runner *runner) {
    if (runner->answers)
        shutdown(runner->child.channel, SHUT_RDWR);
}

// A child that has gone shows in its answer.
static void send_all(const Runner *runner, Bytes bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t sent =
            send(runner->child.channel, bytes.data + done, bytes.size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return;
        done += (size_t)MAX(sent, 0);
    }
}

void runner_set_up(Runner *runner, Bytes texts) {
    send_all(runner, texts);
}

json_t *runner_run(Runner *runner, int run, const char *record, Error *err) {
    json_t *order = json_pack("{si ss*}", "run", run, "record", record);
    char *text = json_dumps(order, JSON_COMPACT);
    send_all(runner, bytes_of_text(text));
    free(text);
    json_decref(order);

    double deadline = clock_seconds() + RUN_SECONDS;
    json_t *answer = read_next(runner->answers);
    const char *refusal = json_string_value(json_object_get(answer, "error"));
    if (json_is_object(json_object_get(answer, "measures")))
        return answer;
    if (refusal)
        error_set(err, ERROR_INVALID, "%s", refusal);
    else if (clock_seconds() >= deadline - 1)
        error_set(err, ERROR_LIMIT, "A run took over %d minutes. Make it shorter, or smaller.",
                  RUN_SECONDS / 60);
    else
        error_set(err, ERROR_INTERRUPTED,
                  "The process that was running it stopped, perhaps for want of memory.");
    json_decref(answer);
    return NULL;
}

// ---- The child's side

static void note_row(void *by_species, const SweepRow *row) {
    json_t *values = json_object();
    MeasureText text;
    for (int measure = 0; measure < measures_count(row->set); measure++)
        json_object_set_new(values, measures_describe(row->set, measure, &text).word.name,
                            isnan(row->measures[measure]) ? json_null()
                                                          : json_real(row->measures[measure]));
    json_object_set_new(by_species, row->species, values);
}

static bool live_out(Timeline *timeline, int64_t end, Error *err) {
    Command step = command_new(CMD_STEP);
    step.ticks = end - timeline_playhead(timeline).head;
    bool ok = timeline_apply(timeline, &step, NO_MEMBER, &(Receipt){0}, err);
    for (int64_t done = 1; ok && done <= step.ticks; done++)
        ok = timeline_advance(timeline, 1, NULL, &(int){0}, err) &&
             (done % COMMIT_TICKS != 0 || timeline_commit(timeline, err)) &&
             (done % COMMIT_TICKS != 0 || timeline_bytes(timeline) <= MAX_REPLAY_BYTES ||
              FAIL(err, ERROR_LIMIT,
                   "That run is too large to watch: its recording would pass %d MB.",
                   MAX_REPLAY_BYTES >> 20));
    return ok && timeline_settle(timeline, err);
}

// The room starts as the trial does, and is given the cues that the trial has left.
static bool record_trial(Trial *trial, Stepper *stepper, const char *path, Error *err) {
    const Sweep *sweep = trial->sweep;
    if (!trial_give_cues(trial, err))
        return false;
    int count = sweep->scenario->cue_count - trial->next_cue;
    Cue *cues = NEW(Cue, count);
    for (int i = 0; i < count; i++)
        cues[i] = trial_cue(trial, trial->next_cue + i);
    Timeline *timeline = timeline_create(path, &trial->world, cues, count, err)
                             ? timeline_open(path, stepper, err)
                             : NULL;
    free(cues);
    bool ok = timeline && live_out(timeline, sweep->ticks, err);
    timeline_close(timeline);
    return ok;
}

static bool carry_out(const Sweep *sweep, const json_t *order, json_t *measures, Error *err) {
    const char *path = json_string_value(json_object_get(order, "record"));
    Trial trial = trial_new(sweep, (int)json_integer_value(json_object_get(order, "run")));
    Stepper *stepper = stepper_new(1, PATH_BEST);
    bool ok = path ? record_trial(&trial, stepper, path, err)
                   : trial_run_to(&trial, sweep->ticks, stepper, NULL, err);
    if (ok && !path)
        trial_measure(&trial, note_row, measures);
    stepper_free(stepper);
    trial_free(&trial);
    return ok;
}

// With no sweep, each order is refused for the reason that the error gives.
static void answer_orders(const Sweep *sweep, Error *err) {
    for (json_t *order; (order = read_next(stdin)); json_decref(order)) {
        double start = clock_seconds();
        json_t *measures = json_object();
        bool ok = sweep && carry_out(sweep, order, measures, err);
        json_t *answer = json_pack("{sf sO* ss*}", "seconds", clock_seconds() - start, "measures",
                                   ok ? measures : NULL, "error", ok ? NULL : err->message);
        json_dumpf(answer, stdout, JSON_COMPACT);
        fflush(stdout);
        json_decref(answer);
        json_decref(measures);
    }
}

int runner_main(void) {
    if (!child_confine(RUNNER_MEGABYTES))
        return EXIT_FAILURE;
    json_t *form = read_next(stdin), *map = read_next(stdin);
    Error err;
    Scenario scenario;
    World start = {0};
    bool has_scenario = scenario_from_map(map, &scenario, &err);
    json_decref(map);
    Sweep *sweep = has_scenario && scenario_world(&scenario, NULL, &start, &err)
                       ? experiment_sweep(form, &scenario, &err)
                       : NULL;
    if (sweep)
        sweep->start = &start;
    answer_orders(sweep, &err);
    free(sweep);
    world_free(&start);
    if (has_scenario)
        scenario_free(&scenario);
    json_decref(form);
    return EXIT_SUCCESS;
}
