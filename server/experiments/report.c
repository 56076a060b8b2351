// Experiments as they are told of: in a list, with their results, and as a table.
#include <inttypes.h>

#include "common/memory.h"
#include "data/groups.h"
#include "experiments/experiments_internal.h"
#include "lab/experiment.h"
#include "proto/experiment_form.h"
#include "sim/measures.h"

static json_t *parse(Bytes text) {
    return json_loadb((const char *)text.data, text.size, 0, NULL);
}

static int64_t integer_of(const json_t *map, const char *key) {
    return json_integer_value(json_object_get(map, key));
}

typedef struct {
    int64_t asker;
    json_t *list;
} Listing;

static void list_request(void *context, const RequestRow *row) {
    const Listing *listing = context;
    json_t *map =
        json_pack("{sI ss so* sI sb sb}", "id", (json_int_t)row->job, "room", row->room, "member",
                  row->member > 0 ? json_integer(row->member) : NULL, "time", (json_int_t)row->time,
                  "yours", row->member == listing->asker, "cancelled", row->cancelled);
    json_object_update_new(map, parse(row->about));
    json_array_append_new(listing->list, map);
}

// An unfinished job that is not in the queue has failed in some way.
static const char *failure_of(const JobRow *job) {
    if (job->rules != RULES_VERSION)
        return "The server was upgraded before it finished. Start it again.";
    return job->failure[0] ? job->failure : "Its results could not be saved. Start it again.";
}

static void add_progress(const Experiments *all, const JobRow *job, json_t *map) {
    const Task *task = queue_find(all, job->id);
    bool is_done = job->done == job->runs,
         cancelled = json_is_true(json_object_get(map, "cancelled"));
    bool failed = !is_done && !cancelled && !task;
    const char *state = is_done         ? "done"
                        : cancelled     ? "cancelled"
                        : failed        ? "failed"
                        : task->started ? "running"
                                        : "waiting";
    json_object_del(map, "cancelled");
    json_object_update_new(map,
                           json_pack("{ss si si ss*}", "state", state, "done", job->done, "runs",
                                     job->runs, "error", failed ? failure_of(job) : NULL));
    if (task && !cancelled)
        json_object_set_new(
            map, "seconds",
            json_real(queue_estimate(all, task, job->runs - job->done, job->run_work)));
}

json_t *report_find(Experimenter who, int64_t id, JobRow *job, Error *err) {
    RoomIds ids;
    RequestRow like = experiments_request_of(who, id, &ids);
    Listing listing = {like.member, json_array()};
    bool ok = rows_get_job(who.all->store, id, job, err) &&
              rows_each_request(who.all->store, &like, list_request, &listing, err);
    json_t *found = NULL, *map;
    size_t i;
    json_array_foreach (listing.list, i, map)
        if (!found || json_is_true(json_object_get(map, "yours")) ||
            (!json_is_true(json_object_get(found, "yours")) &&
             json_is_true(json_object_get(found, "cancelled"))))
            found = map;
    ok =
        ok && (found || FAIL(err, ERROR_NOT_FOUND, "This room has no experiment %" PRId64 ".", id));
    found = ok ? json_incref(found) : NULL;
    json_decref(listing.list);
    if (found) {
        json_object_set_new(found, "room", json_string(who.room));
        add_progress(who.all, job, found);
    }
    return found;
}

static json_t *describe_limits(const Experiments *all) {
    return json_pack("{si si si si si si si si si sI sI}", "processes", all->processes, "in_hand",
                     queue_length(all), "most_in_hand", MAX_TASKS, "most_of_a_student",
                     MAX_OPEN_OF_A_STUDENT, "kept_of_a_member", KEPT_OF_A_MEMBER, "axes",
                     MAX_EXPERIMENT_AXES, "values", MAX_EXPERIMENT_VALUES, "runs",
                     MAX_EXPERIMENT_RUNS, "ticks", MAX_EXPERIMENT_TICKS, "work",
                     (json_int_t)MAX_EXPERIMENT_WORK, "run_work", (json_int_t)MAX_RUN_WORK);
}

// One whose room has gone, with its file removed by hand, is left out.
static void name_rooms(const Experiments *all, json_t *list) {
    json_t *names = json_object();
    for (size_t i = json_array_size(list); i-- > 0;) {
        json_t *map = json_array_get(list, i);
        const char *id = json_string_value(json_object_get(map, "room"));
        if (!json_object_get(names, id))
            json_object_set_new(names, id, groups_name_of(all->keys, all->folder, id));
        if (json_object_set(map, "room", json_object_get(names, id)) != 0)
            json_array_remove(list, i);
    }
    json_decref(names);
}

json_t *experiments_list(Experimenter who, Error *err) {
    Experiments *all = who.all;
    RoomIds ids;
    RequestRow like = experiments_request_of(who, 0, &ids);
    like.room = who.is_teacher ? NULL : like.room;
    Listing listing = {like.member, json_array()};
    bool ok = experiments_lock(all, err) &&
              rows_each_request(all->store, &like, list_request, &listing, err);
    for (size_t i = 0; ok && i < json_array_size(listing.list); i++) {
        json_t *map = json_array_get(listing.list, i);
        JobRow job;
        if ((ok = rows_get_job(all->store, integer_of(map, "id"), &job, err)))
            add_progress(all, &job, map);
        buffer_free(&job.form);
    }
    json_t *answer =
        json_pack("{so so}", "experiments", listing.list, "limits", describe_limits(all));
    if (!experiments_unlock(all, ok, err)) {
        json_decref(answer);
        return NULL;
    }
    name_rooms(all, listing.list);
    return answer;
}

// ---- Results

// As it was asked for, with its results as they are stored. Owns its parts.
typedef struct {
    json_t *map;
    Sweep *sweep; // Only its axes.
    ResultRow *results;
    int count, capacity;
} Report;

static void report_free(Report *report) {
    for (int i = 0; i < report->count; i++)
        free((void *)report->results[i].measures.data);
    free(report->results);
    free(report->sweep);
    json_decref(report->map);
}

// They are parsed once the lock is free.
static void copy_result(void *context, const ResultRow *row) {
    Report *report = context;
    RESERVE(report->results, report->capacity, report->count + 1);
    ResultRow *copy = &report->results[report->count++];
    *copy = *row;
    copy->measures.data = memory_copy(row->measures.data, row->measures.size, 1);
}

static bool report_load(Experimenter who, int64_t id, int64_t skip, Report *report, Error *err) {
    JobRow job = {0};
    bool ok = experiments_lock(who.all, err) && (report->map = report_find(who, id, &job, err)) &&
              rows_each_result(who.all->store, id, skip, copy_result, report, err);
    buffer_free(&job.form);
    return experiments_unlock(who.all, ok, err) &&
           (report->sweep = experiment_axes(report->map, err));
}

static int64_t seed_of(const Report *report, int run, float values[MAX_AXES]) {
    return integer_of(report->map, "seed") + sweep_values_of(report->sweep, run, values);
}

// As the number that was asked for, and not the float that is nearest to it.
static json_t *list_values(const float *values, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", AXIS_DIGITS, values[i]);
        json_array_append_new(list, json_loads(text, JSON_DECODE_ANY, NULL));
    }
    return list;
}

// Its axes were written by experiment_tidy_form(), and its room's name is a slug: neither needs
// quotes.
static json_t *command_of(const json_t *map) {
    Buffer line = {0};
    buffer_printf(
        &line, "herdctl sweep %s-branch-%" PRId64 "-experiment-%" PRId64 ".json --ticks %" PRId64,
        json_string_value(json_object_get(map, "room")), integer_of(map, "branch"),
        integer_of(map, "id"), integer_of(map, "tick") + integer_of(map, "ticks"));
    const json_t *axes = json_object_get(map, "vary");
    for (size_t i = 0; i < json_array_size(axes); i++)
        buffer_printf(&line, " --vary %s", json_string_value(json_array_get(axes, i)));
    buffer_printf(&line, " --seeds %" PRId64, integer_of(map, "seeds"));
    json_t *command = json_string(buffer_text(&line));
    buffer_free(&line);
    return command;
}

static json_t *describe(const Report *report) {
    const Sweep *sweep = report->sweep;
    json_t *axes = json_array(), *results = json_array();
    for (const SweepAxis *axis = sweep->axes; axis < sweep->axes + sweep->axis_count; axis++)
        json_array_append_new(axes, json_pack("{ss so}", "name", axis->name, "values",
                                              list_values(axis->values, axis->count)));
    for (int i = 0; i < report->count; i++) {
        const ResultRow *row = &report->results[i];
        float values[MAX_AXES];
        int64_t seed = seed_of(report, row->run, values);
        json_array_append_new(
            results, json_pack("{si sI so so* so}", "run", row->run, "seed", (json_int_t)seed,
                               "values", list_values(values, sweep->axis_count), "same_as",
                               row->same_as < 0 ? NULL : json_integer(row->same_as), "measures",
                               parse(row->measures)));
    }
    json_object_update_new(report->map, json_pack("{so so so}", "command", command_of(report->map),
                                                  "axes", axes, "results", results));
    return json_incref(report->map);
}

json_t *experiments_get(Experimenter who, int64_t id, int64_t skip, Error *err) {
    Report report = {0};
    json_t *map = report_load(who, id, skip, &report, err) ? describe(&report) : NULL;
    report_free(&report);
    return map;
}

static void put_rows(const Report *report, const ResultRow *result, Table *out) {
    float values[MAX_AXES];
    double measures[MAX_MEASURES];
    const MeasureSet *set = &report->sweep->set;
    MeasureText text;
    SweepRow row = {(uint64_t)seed_of(report, result->run, values), values, .measures = measures};
    json_t *by_species = parse(result->measures), *by_name;
    json_object_foreach (by_species, row.species, by_name) {
        for (int measure = 0; measure < measures_count(set); measure++) {
            const json_t *value =
                json_object_get(by_name, measures_describe(set, measure, &text).word.name);
            measures[measure] = json_is_number(value) ? json_number_value(value) : NAN;
        }
        sweep_put_row(report->sweep, &row, out);
    }
    json_decref(by_species);
}

// Every species of a run has the same measures.
static void find_measures(const ResultRow *result, MeasureSet *set) {
    json_t *by_species = parse(result->measures), *value;
    const char *name;
    json_object_foreach (json_object_iter_value(json_object_iter(by_species)), name, value) {
        int measure = vocabulary_find(&measure_words, name);
        if (measure >= USUAL_MEASURES)
            set->optional |= 1ULL << measure;
        else if (strchr(name, ':'))
            measure_set_add_zone(set, strchr(name, ':') + 1);
    }
    json_decref(by_species);
}

static int by_run(const void *a, const void *b) {
    return ((const ResultRow *)a)->run - ((const ResultRow *)b)->run;
}

bool experiments_put_table(Experimenter who, int64_t id, Export *export, Error *err) {
    Report report = {0};
    bool ok = report_load(who, id, 0, &report, err);
    for (int i = 0; ok && i < report.count; i++)
        find_measures(&report.results[i], &report.sweep->set);
    if (ok)
        sweep_put_headings(report.sweep, &export->table);
    if (report.count > 0)
        qsort(report.results, (size_t)report.count, sizeof *report.results, by_run);
    for (int i = 0; ok && i < report.count; i++) {
        put_rows(&report, &report.results[i], &export->table);
        ok = export_pass_on(export, err);
    }
    report_free(&report);
    return ok;
}

bool experiments_put_scenario(Experimenter who, int64_t id, Export *export, Error *err) {
    JobRow job = {0};
    json_t *found = experiments_lock(who.all, err) ? report_find(who, id, &job, err) : NULL;
    bool ok = found && rows_get_start(who.all->store, id, &export->table.text, err);
    json_decref(found);
    buffer_free(&job.form);
    return experiments_unlock(who.all, ok, err);
}
