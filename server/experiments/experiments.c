// The file's life, and the requests that change it.
#include <sodium.h>
#include <time.h>

#include "common/log.h"
#include "common/memory.h"
#include "common/text.h"
#include "experiments/experiments_internal.h"
#include "lab/experiment.h"

#define FIRST_GUESS 250e-9 // Seconds for an animal-tick, until runs have been timed.

bool experiments_lock(Experiments *all, Error *err) {
    pthread_mutex_lock(&all->lock);
    if (!all->store)
        all->store = experiment_store_open(all->folder->root, err);
    return all->store;
}

bool experiments_commit(Experiments *all, bool ok, Error *err) {
    if (ok && store_commit(all->store, err))
        return true;
    if (all->store)
        store_rollback(all->store);
    return false;
}

bool experiments_unlock(Experiments *all, bool ok, Error *err) {
    ok = experiments_commit(all, ok, err);
    pthread_mutex_unlock(&all->lock);
    return ok;
}

Experiments *experiments_open(Folder *folder, Keys *keys, int processes) {
    Experiments *all = NEW(Experiments, 1);
    *all = (Experiments){folder, keys, processes, PTHREAD_MUTEX_INITIALIZER,
                         .seconds_per_work = FIRST_GUESS};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&all->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    if (!experiment_store_exists(folder->root))
        return all;

    Error err;
    bool ok = experiments_lock(all, &err);
    for (int64_t id = 0; ok && (ok = rows_next_unfinished_job(all->store, &id, &err)) && id;)
        ok = queue_add_job(all, id, &err);
    if (!experiments_unlock(all, ok, &err))
        log_at(LOG_FAILURE, "no experiment can be run until its file is mended or deleted: %s",
               err.message);
    return all;
}

void experiments_close(Experiments *all) {
    if (!all)
        return;
    queue_stop(all);
    for (Replay *replay = all->replays, *next; replay; replay = next) {
        next = replay->next;
        free(replay);
    }
    store_close(all->store);
    pthread_cond_destroy(&all->changed);
    free(all);
}

RequestRow experiments_request_of(Experimenter who, int64_t job, RoomIds *ids) {
    const json_t *records = keys_lock(who.all->keys);
    TEXT_COPY(ids->room, keys_room_id(records, who.room));
    TEXT_COPY(ids->class, keys_class_id(records, who.room));
    keys_unlock(who.all->keys);
    int64_t member = who.member == NO_MEMBER && who.is_teacher ? A_TEACHER : who.member;
    return (RequestRow){ids->room, ids->class, member, job, time(NULL)};
}

// ---- Starting one

// Releases the map.
static void put_json(json_t *map, Buffer *out) {
    char *text = json_dumps(map, JSON_COMPACT | JSON_SORT_KEYS);
    buffer_put_text(out, text);
    free(text);
    json_decref(map);
}

static bool check_share(Experimenter who, const RequestRow *request, Error *err) {
    int most = who.member == NO_MEMBER ? MAX_OPEN_UNNAMED : MAX_OPEN_OF_A_STUDENT;
    int64_t open;
    return rows_count_open_requests(who.all->store, request, &open, err) &&
           (who.is_teacher || open < most ||
            FAIL(err, ERROR_FULL,
                 "You have %d experiments under way. Wait for one to finish, or cancel it.", most));
}

static bool check_space(const Experiments *all, Error *err) {
    return store_bytes(all->store) <= (int64_t)MAX_KEPT_MEGABYTES << 20 ||
           FAIL(err, ERROR_FULL, "The experiments under way fill their %d MB: try again soon.",
                MAX_KEPT_MEGABYTES);
}

// Sets the job's id.
static bool submit(Experimenter who, JobRow *job, Bytes start, Bytes about, Error *err) {
    Experiments *all = who.all;
    uint8_t digest[crypto_generichash_BYTES];
    crypto_generichash(digest, sizeof digest, start.data, start.size, NULL, 0);
    RoomIds ids;
    RequestRow request = experiments_request_of(who, 0, &ids);
    request.about = about;
    bool ok = experiments_lock(all, err) && queue_check_room(all, err) &&
              rows_put_job(all->store, job, (Bytes){digest, sizeof digest}, start, err);
    request.job = job->id;
    ok = ok && check_share(who, &request, err) &&
         rows_put_request(all->store, &request, KEPT_OF_A_MEMBER, err) &&
         rows_prune_jobs(all->store, (int64_t)MAX_KEPT_MEGABYTES << 20, err) &&
         check_space(all, err) && store_commit(all->store, err) && queue_add_job(all, job->id, err);
    if (ok)
        queue_drop_unwanted(all);
    return experiments_unlock(all, ok, err);
}

// The same world, with nobody's name on it, is the same text in every room.
static bool write_start(Scenario *scenario, Bytes *out, Error *err) {
    char *text = NULL;
    Export export = {.file = open_memstream(&text, &out->size), .limit = MAX_SCENARIO_BYTES};
    bool ok = export_begin(&export, "", NULL, err) &&
              export_end(&export, export_start(&export, scenario, false, err), err);
    fclose(export.file);
    out->data = (uint8_t *)text;
    return ok;
}

static json_t *start_sweep(Experimenter who, Scenario *scenario, const Sweep *sweep, json_t *about,
                           Error *err) {
    JobRow job = {.rules = RULES_VERSION,
                  .runs = sweep_count_runs(sweep),
                  .run_work = experiment_run_work(sweep)};
    put_json(json_pack("{sO sO sO}", "vary", json_object_get(about, "vary"), "ticks",
                       json_object_get(about, "ticks"), "seeds", json_object_get(about, "seeds")),
             &job.form);
    Buffer about_text = {0};
    put_json(json_incref(about), &about_text);
    Bytes start = {0};
    bool ok = write_start(scenario, &start, err) &&
              folder_check_space(who.all->folder, (int64_t)start.size, err) &&
              submit(who, &job, start, buffer_bytes(&about_text), err);
    free((void *)start.data);
    buffer_free(&about_text);
    buffer_free(&job.form);
    return ok ? experiments_get(who, job.id, 0, err) : NULL;
}

static json_t *estimate(Experiments *all, const Sweep *sweep, json_t *about) {
    int runs = sweep_count_runs(sweep);
    pthread_mutex_lock(&all->lock);
    double seconds = queue_estimate(all, NULL, runs, experiment_run_work(sweep));
    pthread_mutex_unlock(&all->lock);
    json_object_update_new(about, json_pack("{si sf}", "runs", runs, "seconds", seconds));
    return json_incref(about);
}

json_t *experiments_start(Experimenter who, const char *path, Moment moment, const json_t *form,
                          bool only_estimate, Error *err) {
    Scenario scenario;
    Sweep *sweep = room_scenario(path, (StartingPoint){moment}, &scenario, err)
                       ? experiment_sweep(form, &scenario, err)
                       : NULL;
    json_t *answer = NULL;
    if (sweep) {
        json_t *about = json_deep_copy(form);
        experiment_tidy_form(about, sweep);
        json_object_update_new(
            about, json_pack("{sI sI sI sb}", "branch", (json_int_t)moment.branch, "tick",
                             (json_int_t)scenario.world->tick, "seed", (json_int_t)scenario.seed,
                             "shared_start", !scenario_starts_afresh(&scenario)));
        answer = only_estimate ? estimate(who.all, sweep, about)
                               : start_sweep(who, &scenario, sweep, about, err);
        json_decref(about);
    }
    free(sweep);
    scenario_free(&scenario);
    return answer;
}

// ---- Ending one

bool experiments_cancel(Experimenter who, int64_t id, Error *err) {
    Experiments *all = who.all;
    RoomIds ids;
    RequestRow request = experiments_request_of(who, id, &ids);
    JobRow job = {0};
    json_t *found = experiments_lock(all, err) ? report_find(who, id, &job, err) : NULL;
    bool ok =
        found &&
        (who.is_teacher || json_is_true(json_object_get(found, "yours")) ||
         FAIL(err, ERROR_FORBIDDEN, "Only a teacher can cancel someone else's experiment.")) &&
        rows_cancel_requests(all->store, &request, who.is_teacher, err) &&
        store_commit(all->store, err);
    if (ok)
        queue_drop_unwanted(all);
    json_decref(found);
    buffer_free(&job.form);
    return experiments_unlock(all, ok, err);
}

void experiments_forget_room(Experiments *all, const char *room_id) {
    if (!experiment_store_exists(all->folder->root))
        return;
    Error err;
    bool ok = experiments_lock(all, &err) && rows_drop_requests(all->store, room_id, &err) &&
              rows_prune_jobs(all->store, INT64_MAX, &err) && store_commit(all->store, &err);
    if (ok) {
        queue_drop_unwanted(all);
        store_shrink(all->store);
    }
    experiments_unlock(all, ok, &err);
}
