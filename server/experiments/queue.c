// Whose run is next, and the threads that have them done.
//
// This is start-time fair queueing (Goyal, Vin and Cheng, 1996). Each task is charged for the
// seconds that its runs take, times the number of tasks that its member has, so that every member
// gets the same share however many they start. The task that has been charged least goes next. A
// new one starts level with that, and goes before all the others once, so that its first dot lands
// soon.
//
// A run is never interrupted. So that a few long ones cannot hold everyone up, a run that has
// lasted a second stops counting against the number of processes, for a task that has none. That
// takes more slots than processes. A third of them are kept for short runs, and no member's long
// runs have more than a third.
#include <time.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/memory.h"
#include "experiments/experiments_internal.h"
#include "lab/experiment.h"

enum { SLOTS_PER_PROCESS = 3 };

#define LONG_RUN_SECONDS 1.0
#define TURN_SECONDS 0.25 // A runner stays with its task for this long,
#define TURN_SETUPS 4     // or for this many times as long as it took to set up.

static bool has_runs(const Task *task) {
    return !task->ended && task->started < task->count;
}

static double run_seconds(const Experiments *all, const Task *task, double run_work) {
    return task && task->finished ? task->spent / task->finished : run_work * all->seconds_per_work;
}

static void charge(const Experiments *all, Task *task, double seconds) {
    for (const Task *other = all->tasks; other; other = other->next)
        if (other == task || (other->member == task->member && !other->ended))
            task->charge += seconds;
}

static bool goes_before(const Task *task, const Task *other) {
    return (task->started > 0) == (other->started > 0) ? task->charge < other->charge
                                                       : task->started == 0;
}

static bool may_start(const Experiments *all, const Task *task, double now) {
    int busy = 0, newly_busy = 0, members = 0;
    for (const Slot *it = all->slots; it < all->slots + all->slot_count; it++) {
        busy += it->task != NULL;
        newly_busy += it->task && now < it->since + LONG_RUN_SECONDS;
        members += it->task && it->task->member == task->member;
    }
    bool is_long = run_seconds(all, task, task->run_work) > LONG_RUN_SECONDS;
    return has_runs(task) && (task->slots > 0 ? busy : newly_busy) < all->processes &&
           (!is_long || (members < all->processes && busy < all->slot_count - all->processes));
}

static Task *choose(const Slot *slot) {
    const Experiments *all = slot->all;
    double now = clock_seconds();
    Task *first = NULL, *own = NULL;
    for (Task *task = all->tasks; task; task = task->next) {
        if (!may_start(all, task, now))
            continue;
        if (!first || goes_before(task, first))
            first = task;
        if (task->serial == slot->serial && now < slot->turn_ends)
            own = task;
    }
    return own && first->started > 0 ? own : first;
}

static void free_ended(Experiments *all) {
    for (Task **link = &all->tasks, *task; (task = *link);) {
        if (!task->ended || task->slots > 0) {
            link = &task->next;
            continue;
        }
        *link = task->next;
        free(task->runs);
        free(task);
    }
}

static void end_task(Experiments *all, Task *task) {
    task->ended = true;
    for (const Slot *slot = all->slots; slot < all->slots + all->slot_count; slot++)
        if (slot->task == task)
            runner_interrupt(&slot->runner);
}

static bool keep_result(Experiments *all, const Task *task, int run, const json_t *answer,
                        Error *err) {
    char *text = json_dumps(json_object_get(answer, "measures"), JSON_COMPACT);
    bool ok = rows_put_result(all->store, task->job, run, task->mixes, bytes_of_text(text), err);
    free(text);
    return experiments_commit(all, ok, err);
}

// With no answer, the error says why.
static void finish_run(Experiments *all, Task *task, int run, const json_t *answer, Error *err) {
    bool ok = answer && (task->replay || keep_result(all, task, run, answer, err));
    if (!ok)
        error_hide_folder(err, all->folder->root);
    if (task->replay) {
        replay_finish(all, task->replay, ok ? NULL : err);
    } else if (ok) {
        double seconds = json_number_value(json_object_get(answer, "seconds"));
        double weight = MIN(seconds, 0.5); // A long run says more about the machine.
        all->seconds_per_work += weight * (seconds / task->run_work - all->seconds_per_work);
        task->spent += seconds;
    } else {
        log_line("experiment %lld: %s", (long long)task->job, err->message);
        experiments_commit(all, rows_fail_job(all->store, task->job, err->message, &(Error){0}),
                           &(Error){0});
    }
    if (!ok || ++task->finished == task->count)
        end_task(all, task);
}

static bool start_runner(Slot *slot, const Task *task, Buffer *setup, Error *err) {
    JobRow job;
    Store *store = slot->all->store;
    bool ok = rows_get_job(store, task->job, &job, err);
    *setup = job.form;
    slot->serial = task->serial;
    return ok && rows_get_start(store, task->job, setup, err) && runner_start(&slot->runner, err);
}

// It lets go of the lock while the runner works.
static void do_run(Slot *slot, Task *task) {
    Experiments *all = slot->all;
    int run = task->runs[task->started++];
    double expected = run_seconds(all, task, task->run_work);
    charge(all, task, expected); // Or every free slot would choose it.
    task->slots++;
    slot->task = task;
    slot->since = clock_seconds();

    char path[PATH_BYTES] = "";
    if (task->replay)
        replay_path(all, task->replay, path);
    Error err;
    Buffer setup = {0};
    bool is_new = !slot->runner.answers;
    json_t *answer = NULL;
    if (!is_new || start_runner(slot, task, &setup, &err)) {
        pthread_mutex_unlock(&all->lock);
        runner_set_up(&slot->runner, buffer_bytes(&setup));
        answer = runner_run(&slot->runner, run, path[0] ? path : NULL, &err);
        pthread_mutex_lock(&all->lock);
    }
    buffer_free(&setup);

    double now = clock_seconds(), taken = now - slot->since;
    if (is_new)
        slot->turn_ends =
            now +
            MAX(TURN_SECONDS,
                TURN_SETUPS * (taken - json_number_value(json_object_get(answer, "seconds"))));
    charge(all, task, taken - expected);
    slot->task = NULL;
    if (!task->ended)
        finish_run(all, task, run, answer, &err);
    json_decref(answer);
    task->slots--;
    free_ended(all);
}

static void wait_for_change(Experiments *all) {
    double wait = all->tasks ? LONG_RUN_SECONDS / 4 : 3600, end = clock_seconds() + wait;
    struct timespec until = {(time_t)end, (long)(fmod(end, 1) * 1e9)};
    pthread_cond_timedwait(&all->changed, &all->lock, &until);
}

static void *serve(void *argument) {
    Slot *slot = argument;
    Experiments *all = slot->all;
    pthread_mutex_lock(&all->lock);
    while (!all->stopping) {
        Task *task = choose(slot);
        if (!task || task->serial != slot->serial)
            runner_stop(&slot->runner);
        if (task)
            do_run(slot, task);
        else
            wait_for_change(all);
    }
    runner_stop(&slot->runner);
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static void start_slots(Experiments *all) {
    all->slots = NEW(Slot, (size_t)SLOTS_PER_PROCESS * (size_t)all->processes);
    for (; all->slot_count < SLOTS_PER_PROCESS * all->processes; all->slot_count++) {
        Slot *slot = &all->slots[all->slot_count];
        slot->all = all;
        if (pthread_create(&slot->thread, NULL, serve, slot) != 0)
            break;
    }
}

void queue_stop(Experiments *all) {
    pthread_mutex_lock(&all->lock);
    all->stopping = true;
    for (Task *task = all->tasks; task; task = task->next)
        end_task(all, task);
    pthread_cond_broadcast(&all->changed);
    pthread_mutex_unlock(&all->lock);
    for (int i = 0; i < all->slot_count; i++)
        pthread_join(all->slots[i].thread, NULL);
    free_ended(all);
    free(all->slots);
}

static Task *add_task(Experiments *all, const JobRow *job, int64_t member) {
    Task **link = &all->tasks;
    double least = INFINITY;
    for (; *link; link = &(*link)->next)
        least = has_runs(*link) ? fmin(least, (*link)->charge) : least;
    *link = NEW(Task, 1);
    **link = (Task){.serial = ++all->last_serial,
                    .job = job->id,
                    .member = member,
                    .runs = NEW(int, job->runs),
                    .run_work = job->run_work,
                    .charge = isinf(least) ? 0 : least};
    if (!all->slots)
        start_slots(all);
    pthread_cond_broadcast(&all->changed);
    return *link;
}

static void mark_done(void *done, const ResultRow *row) {
    ((bool *)done)[row->run] = true;
}

static bool add_missing_runs(Experiments *all, const JobRow *job, Error *err) {
    json_t *form = json_loadb((const char *)job->form.data, job->form.size, 0, NULL);
    int64_t seeds = json_integer_value(json_object_get(form, "seeds"));
    json_decref(form);
    bool *done = NEW(bool, job->runs);
    bool ok = rows_each_result(all->store, job->id, 0, mark_done, done, err);
    if (ok) {
        Task *task = add_task(all, job, job->member);
        task->mixes = (int)MAX(job->runs / MAX(seeds, 1), 1);
        for (int run = 0; run < job->runs; run++)
            if (!done[run])
                task->runs[task->count++] = run;
    }
    free(done);
    return ok;
}

bool queue_add_job(Experiments *all, int64_t id, Error *err) {
    JobRow job;
    bool ok = rows_get_job(all->store, id, &job, err);
    if (ok && job.wanted && job.done < job.runs && job.rules == RULES_VERSION &&
        !queue_find(all, id))
        ok = add_missing_runs(all, &job, err);
    buffer_free(&job.form);
    return ok;
}

void queue_add_replay(Experiments *all, Replay *replay, const JobRow *job, int64_t member) {
    Task *task = add_task(all, job, member);
    task->replay = replay;
    task->runs[task->count++] = replay->run;
}

Task *queue_find(const Experiments *all, int64_t job) {
    Task *task = all->tasks;
    while (task && (task->job != job || task->replay || task->ended))
        task = task->next;
    return task;
}

int queue_length(const Experiments *all) {
    int count = 0;
    for (const Task *task = all->tasks; task; task = task->next)
        count += !task->ended;
    return count;
}

bool queue_check_room(const Experiments *all, Error *err) {
    if (all->processes == 0)
        return FAIL(err, ERROR_FORBIDDEN, "This server has been set up to run no experiments.");
    return queue_length(all) < MAX_TASKS ||
           FAIL(err, ERROR_FULL, "The server has %d experiments in hand: try again soon.",
                MAX_TASKS);
}

void queue_drop_unwanted(Experiments *all) {
    for (Task *task = all->tasks; task; task = task->next) {
        JobRow job = {0};
        Error err;
        if (task->ended || !rows_get_job(all->store, task->job, &job, &err))
            continue;
        buffer_free(&job.form);
        if (task->replay ? job.id != 0 : job.wanted)
            continue;
        error_set(&err, ERROR_NOT_FOUND, "That experiment has been deleted.");
        if (task->replay)
            replay_finish(all, task->replay, &err);
        end_task(all, task);
    }
    free_ended(all);
}

// Each of the others takes an equal share, until it or this one is done.
double queue_estimate(const Experiments *all, const Task *own, int runs, double run_work) {
    double each = run_seconds(all, own, run_work), seconds = runs * each, total = seconds;
    for (const Task *task = all->tasks; task; task = task->next)
        if (task != own && !task->ended)
            total += fmin(seconds,
                          (task->count - task->finished) * run_seconds(all, task, task->run_work));
    return fmax(total / MAX(all->processes, 1), each);
}
