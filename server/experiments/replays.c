// Runs that are done again and recorded, to be watched. Each is a room's file in the scratch
// folder, under a name that nobody can guess, and lasts until the server stops or needs its space.
#include <inttypes.h>
#include <sys/stat.h>

#include "common/memory.h"
#include "experiments/experiments_internal.h"

enum { MAX_REPLAYS = 200, MAX_DUE_OF_A_MEMBER = 4, MAX_DUE_UNNAMED = 40 };
#define MAX_BYTES_OF_REPLAYS (4LL * MAX_REPLAY_BYTES)

void replay_path(const Experiments *all, const Replay *replay, char path[PATH_BYTES]) {
    folder_find_room(all->folder, ROOMS_OPEN, replay->room, path, &(Error){0});
}

static void discard_file(const Experiments *all, const Replay *replay) {
    char path[PATH_BYTES];
    replay_path(all, replay, path);
    folder_discard(all->folder, path, &(Error){0});
}

// Of those that have ended, the ones that were asked for longest ago go.
static void make_space(Experiments *all) {
    int64_t count = 0, bytes = 0;
    for (Replay **link = &all->replays, *replay; (replay = *link);) {
        bytes += replay->bytes;
        if (replay->state == REPLAY_DUE ||
            (++count <= MAX_REPLAYS && bytes <= MAX_BYTES_OF_REPLAYS)) {
            link = &replay->next;
            continue;
        }
        *link = replay->next;
        discard_file(all, replay);
        free(replay);
    }
}

void replay_finish(Experiments *all, Replay *replay, const Error *failure) {
    char path[PATH_BYTES];
    struct stat status;
    replay_path(all, replay, path);
    replay->state = failure ? REPLAY_FAILED : REPLAY_READY;
    if (failure) {
        replay->failure = *failure;
        discard_file(all, replay);
    } else if (stat(path, &status) == 0) {
        replay->bytes = status.st_size;
    }
    make_space(all);
}

static bool check_may_record(Experimenter who, const JobRow *job, Error *err) {
    int due = 0;
    for (const Task *task = who.all->tasks; task; task = task->next)
        due += task->replay && task->member == who.member;
    if (job->rules != RULES_VERSION)
        return FAIL(err, ERROR_CONFLICT,
                    "That run was made under other rules. Start the experiment again to watch it.");
    if (due >= (who.member == NO_MEMBER ? MAX_DUE_UNNAMED : MAX_DUE_OF_A_MEMBER))
        return FAIL(err, ERROR_TOO_FAST,
                    "Other runs are still being recorded for you: try again soon.");
    const double bytes_per_work = 1; // A generous guess.
    return queue_check_room(who.all, err) &&
           folder_check_space(who.all->folder,
                              (int64_t)fmin(job->run_work * bytes_per_work, MAX_REPLAY_BYTES), err);
}

// A failure is told once, so that asking again tries again.
static json_t *ask_for(Experimenter who, const JobRow *job, int run, Error *err) {
    Experiments *all = who.all;
    Replay **link = &all->replays;
    while (*link && ((*link)->job != job->id || (*link)->run != run))
        link = &(*link)->next;
    Replay *replay = *link;
    if (replay) {
        *link = replay->next;
    } else if (check_may_record(who, job, err)) {
        replay = NEW(Replay, 1);
        *replay = (Replay){.job = job->id, .run = run};
        folder_name_replay(replay->room);
        queue_add_replay(all, replay, job, who.member);
    } else {
        return NULL;
    }
    if (replay->state == REPLAY_FAILED) {
        *err = replay->failure;
        free(replay);
        return NULL;
    }
    replay->next = all->replays;
    all->replays = replay;
    return json_pack("{ss*}", "room", replay->state == REPLAY_READY ? replay->room : NULL);
}

static void strike_off(void *run, const ResultRow *row) {
    if (*(int64_t *)run == row->run)
        *(int64_t *)run = ABSENT;
}

// Or this would be a way to have runs done that the teacher has not allowed.
static bool check_done(Store *store, int64_t job, int64_t run, Error *err) {
    return rows_each_result(store, job, 0, strike_off, &run, err) &&
           (run == ABSENT || FAIL(err, ERROR_NOT_FOUND, "Run %" PRId64 " has no result.", run));
}

json_t *experiments_replay(Experimenter who, int64_t id, int64_t run, Error *err) {
    JobRow job = {0};
    json_t *found = experiments_lock(who.all, err) ? report_find(who, id, &job, err) : NULL;
    bool exists = found && check_done(who.all->store, id, run, err);
    json_t *answer = exists ? ask_for(who, &job, (int)run, err) : NULL;
    json_decref(found);
    buffer_free(&job.form);
    pthread_mutex_unlock(&who.all->lock);
    return answer;
}
