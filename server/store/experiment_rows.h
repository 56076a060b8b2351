// The file of a server's experiments, in its data folder.
//
// A job is what is computed: a start, and a form. It lasts for as long as it has a request, which
// is one member's asking for it in one room.
#pragma once

#include "common/bytes.h"
#include "common/limits.h"
#include "store/store.h"

enum { MAX_LISTED_REQUESTS = 300 };

// Each takes the data folder. Opening makes the file if there is none. A commit to it outlasts a
// crash of the server, but not always a power cut.
bool experiment_store_exists(const char *folder);
Store *experiment_store_open(const char *folder, Error *err);

// Writes a consistent copy, if there is a file, into another folder.
bool experiment_store_copy(const char *folder, const char *to, Error *err);

// Owns its form.
typedef struct {
    int64_t id;
    int rules, runs, done;
    double run_work;
    bool wanted;    // It has a request that is not cancelled,
    int64_t member; // and this is whose the first is.
    char failure[ERROR_BYTES];
    Buffer form; // JSON.
} JobRow;

// Sets the id, and clears the failure of a job that is there already. `digest` stands for `start`.
bool rows_put_job(Store *store, JobRow *job, Bytes digest, Bytes start, Error *err);
bool rows_get_job(Store *store, int64_t id, JobRow *out, Error *err);
bool rows_get_start(Store *store, int64_t job, Buffer *out, Error *err);
bool rows_fail_job(Store *store, int64_t id, const char *failure, Error *err);

// The next after `*id` that has runs still to do, or 0.
bool rows_next_unfinished_job(Store *store, int64_t *id, Error *err);

typedef struct {
    int run;
    int same_as;    // An earlier result with the same values and the very same measures, or -1.
    Bytes measures; // JSON.
} ResultRow;

// Each `mixes` runs, the values come round again.
bool rows_put_result(Store *store, int64_t job, int run, int mixes, Bytes measures, Error *err);

// In the order in which they came, but for the first `skip`.
typedef void ResultVisitor(void *context, const ResultRow *row);
bool rows_each_result(Store *store, int64_t job, int64_t skip, ResultVisitor *visit, void *context,
                      Error *err);

// Borrows its text. A room and its class are known by their lasting ids.
typedef struct {
    const char *room, *class;
    int64_t member, job, time;
    bool cancelled;
    Bytes about; // JSON.
} RequestRow;

// Replaces that member's for the same job, and drops their oldest beyond `keep`.
bool rows_put_request(Store *store, const RequestRow *request, int keep, Error *err);

// The latest first. Of `like`, a room or a class that is not NULL, and a job that is not 0, must
// match.
typedef void RequestVisitor(void *context, const RequestRow *row);
bool rows_each_request(Store *store, const RequestRow *like, RequestVisitor *visit, void *context,
                       Error *err);

// Of the member's in the room, how many are for other jobs that still have runs to do.
bool rows_count_open_requests(Store *store, const RequestRow *like, int64_t *count, Error *err);

// With `all`, whoever made them.
bool rows_cancel_requests(Store *store, const RequestRow *like, bool all, Error *err);
bool rows_drop_requests(Store *store, const char *room, Error *err);

// Drops the jobs that nobody has asked for, and the oldest that have ended beyond so many bytes.
bool rows_prune_jobs(Store *store, int64_t most_bytes, Error *err);
