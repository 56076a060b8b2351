// What the files of this folder share. Everything here is used with the lock held.
#pragma once

#include "experiments/experiments.h"
#include "experiments/runner.h"
#include "store/experiment_rows.h"

enum {
    MAX_OPEN_OF_A_STUDENT = 3, // In one room. Those who bring only its code share MAX_OPEN_UNNAMED.
    MAX_OPEN_UNNAMED = 100,
    MAX_TASKS = 300,
    KEPT_OF_A_MEMBER = 100,
    MAX_KEPT_MEGABYTES = 512,
    A_TEACHER = -1, // As a request's member: one who brought only the key.
};

// A run that has been recorded, or is to be.
typedef struct Replay {
    struct Replay *next; // They are in order of when they were last asked for, the latest first.
    int64_t job;
    int run;
    char room[MAX_SLUG_LENGTH + 1];
    enum { REPLAY_DUE, REPLAY_READY, REPLAY_FAILED } state;
    int64_t bytes;
    Error failure;
} Replay;

// What is in the queue: the runs that a job lacks, or the recording of one.
typedef struct Task {
    struct Task *next;
    int64_t serial, job, member;
    Replay *replay; // Or NULL.
    int *runs;      // To do.
    int count, started, finished;
    int mixes;       // Of the values.
    double run_work; // See lab/experiment.h.
    double spent;    // Seconds, on those that are finished.
    double charge;   // Its place in the queue: see queue.c.
    int slots;       // That are in one of its runs.
    bool ended;      // It is freed once no slot is.
} Task;

// A thread, which keeps a runner busy.
typedef struct {
    Experiments *all;
    pthread_t thread;
    Runner runner;
    int64_t serial;   // Of the task that the runner is set up for,
    double turn_ends; // and when it should make way.
    Task *task;       // While it is in a run,
    double since;     // and since when.
} Slot;

struct Experiments {
    Folder *folder;
    Keys *keys;
    int processes;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    Store *store; // NULL until it is needed.
    Task *tasks;
    int64_t last_serial;
    Slot *slots; // NULL until the first task.
    int slot_count;
    bool stopping;
    double seconds_per_work; // Lately.
    Replay *replays;
};

// ---- experiments.c

// The first takes the lock, and opens the file. Even if it fails, the second must follow, which
// commits unless something has failed since. It returns whether all went well.
bool experiments_lock(Experiments *all, Error *err);
bool experiments_unlock(Experiments *all, bool ok, Error *err);
bool experiments_commit(Experiments *all, bool ok, Error *err); // The same, keeping the lock.

// A request as it is told apart from others. It borrows from `ids`.
typedef struct {
    char room[MAX_SLUG_LENGTH + 2], class[MAX_SLUG_LENGTH + 2];
} RoomIds;
RequestRow experiments_request_of(Experimenter who, int64_t job, RoomIds *ids);

// ---- queue.c

// Each takes the task's place in the queue for granted: see queue_check_room().
bool queue_add_job(Experiments *all, int64_t id,
                   Error *err); // Unless it is there, or needs nothing.
void queue_add_replay(Experiments *all, Replay *replay, const JobRow *job, int64_t member);
bool queue_check_room(const Experiments *all, Error *err);

Task *queue_find(const Experiments *all, int64_t job); // Or NULL.
int queue_length(const Experiments *all);
void queue_drop_unwanted(Experiments *all);
void queue_stop(Experiments *all); // With no lock held.

// About how long it would take so many runs to get through the queue. `own` may be NULL.
double queue_estimate(const Experiments *all, const Task *own, int runs, double run_work);

// ---- report.c

// The asker's own request for a job, or else another's in the room, as a map; and the job, whose
// form the caller frees, also after a failure.
json_t *report_find(Experimenter who, int64_t id, JobRow *job, Error *err);

// ---- replays.c

void replay_path(const Experiments *all, const Replay *replay, char path[PATH_BYTES]);
void replay_finish(Experiments *all, Replay *replay, const Error *failure); // Which may be NULL.
