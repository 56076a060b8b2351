// Routes for a room's experiments. Each follows the room's admission of the asker.
#include <inttypes.h>

#include "common/text.h"
#include "http/routes.h"
#include "proto/experiment_form.h"
#include "proto/field.h"
#include "sim/measures.h"

static Experimenter asker_of(const Exchange *exchange) {
    return (Experimenter){exchange->server->experiments, exchange->name, exchange->member,
                          exchange->state.who.runs_room};
}

static bool give(Exchange *exchange, int status, json_t *map) {
    if (map)
        exchange_give_json(exchange, status, map);
    return map;
}

static bool check_member(const Exchange *exchange, Error *err) {
    return routes_check_answered(exchange, err) &&
           (exchange->state.who.role != ROLE_OBSERVER ||
            FAIL(err, ERROR_FORBIDDEN,
                 "Experiments are for the class: join with the room's code."));
}

static bool read_id(const Exchange *exchange, int64_t *id, Error *err) {
    long long number = 0;
    bool sound =
        routes_check_answered(exchange, err) &&
        (text_to_integer(exchange->leaf, 1, (long long)MAX_WHOLE, &number) ||
         FAIL(err, ERROR_NOT_FOUND, "This room has no experiment \"%s\".", exchange->leaf));
    *id = number;
    return sound;
}

bool routes_list_experiments(Exchange *exchange, Error *err) {
    return routes_check_answered(exchange, err) &&
           give(exchange, 200, experiments_list(asker_of(exchange), err));
}

static bool check_may_start(const Exchange *exchange, Error *err) {
    const StateQuery *query = &exchange->state;
    return check_member(exchange, err) &&
           (query->who.runs_room || policy_check_student(&query->config.policy, query->who.muted,
                                                         1U << ACTION_EXPERIMENTS, err));
}

// What is left out of the moment is the playhead's.
static bool read_moment(const Exchange *exchange, Moment *moment, Error *err) {
    Moment playhead = exchange->state.moment;
    if (!routes_query_moment(exchange, moment, err))
        return false;
    if (moment->branch == ABSENT)
        moment->branch = playhead.branch;
    if (moment->tick != ABSENT)
        return true;
    bool is_alone = moment->branch != playhead.branch || moment->seq != ABSENT;
    *moment = playhead;
    return !is_alone ||
           FAIL(err, ERROR_INVALID, "Another \"branch\", or a \"seq\", needs a \"tick\".");
}

static bool start_from_file(Exchange *exchange, const char *path, Error *err) {
    Moment moment;
    bool only_estimate;
    if (!read_moment(exchange, &moment, err) ||
        !routes_query_flag(exchange, "estimate", &only_estimate, err) ||
        !routes_read_body(exchange, err))
        return false;
    json_t *form = experiment_form_read(exchange->notes, &measure_words, err);
    bool started =
        form && give(exchange, only_estimate ? 200 : 201,
                     experiments_start(asker_of(exchange), path, moment, form, only_estimate, err));
    json_decref(form);
    return started;
}

bool routes_start_experiment(Exchange *exchange, Error *err) {
    return check_may_start(exchange, err) && routes_read_file(exchange, start_from_file, err);
}

bool routes_get_experiment(Exchange *exchange, Error *err) {
    int64_t id;
    long long skip = 0;
    return read_id(exchange, &id, err) &&
           routes_query_integer(exchange, "skip", 0, MAX_EXPERIMENT_RUNS, &skip, err) &&
           give(exchange, 200, experiments_get(asker_of(exchange), id, skip, err));
}

bool routes_cancel_experiment(Exchange *exchange, Error *err) {
    int64_t id;
    return check_member(exchange, err) && read_id(exchange, &id, err) &&
           experiments_cancel(asker_of(exchange), id, err) &&
           give(exchange, 200, experiments_get(asker_of(exchange), id, MAX_EXPERIMENT_RUNS, err));
}

typedef struct {
    Experimenter who;
    int64_t id;
    bool scenario;
} ExperimentFile;

static bool fill_file(Export *export, void *context, Error *err) {
    const ExperimentFile *file = context;
    return (file->scenario ? experiments_put_scenario : experiments_put_table)(file->who, file->id,
                                                                               export, err);
}

static bool give_file(Exchange *exchange, bool scenario, Error *err) {
    ExperimentFile file = {asker_of(exchange), .scenario = scenario};
    json_t *about = read_id(exchange, &file.id, err)
                        ? experiments_get(file.who, file.id, MAX_EXPERIMENT_RUNS, err)
                        : NULL;
    char subject[40];
    snprintf(subject, sizeof subject, "experiment-%" PRId64, file.id);
    Download download = {subject, json_integer_value(json_object_get(about, "branch")), scenario};
    bool given = about && routes_give_export(exchange, download, fill_file, &file, err);
    json_decref(about);
    return given;
}

bool routes_write_experiment_table(Exchange *exchange, Error *err) {
    return give_file(exchange, false, err);
}

bool routes_write_experiment_scenario(Exchange *exchange, Error *err) {
    return give_file(exchange, true, err);
}

bool routes_watch_run(Exchange *exchange, Error *err) {
    int64_t id, run;
    if (!check_member(exchange, err) || !read_id(exchange, &id, err) ||
        !routes_read_body(exchange, err) ||
        !field_integer(field_find(exchange->notes, "run"), "run", 0, MAX_EXPERIMENT_RUNS, &run,
                       err))
        return false;
    json_t *answer = experiments_replay(asker_of(exchange), id, run, err);
    return give(exchange, json_object_get(answer, "room") ? 200 : 202, answer);
}
