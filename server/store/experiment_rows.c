#include "store/experiment_rows.h"

#include "common/memory.h"
#include "store/query.h"

enum { MOST_RUNS = 1000000, MOST_START_BYTES = 64 << 20 };

// Never edit a step that has been released: add another.
static const char *const steps[] = {
    "CREATE TABLE starts (digest BLOB PRIMARY KEY, scenario BLOB NOT NULL) STRICT;"

    "CREATE TABLE jobs ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, start BLOB NOT NULL, form BLOB NOT NULL,"
    " rules INTEGER NOT NULL, runs INTEGER NOT NULL, done INTEGER NOT NULL, work REAL NOT NULL,"
    " failure TEXT NOT NULL, UNIQUE (start, form, rules)) STRICT;"

    "CREATE TABLE results ("
    " job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, place INTEGER NOT NULL,"
    " run INTEGER NOT NULL, mix INTEGER NOT NULL, same_as INTEGER NOT NULL,"
    " measures BLOB NOT NULL, PRIMARY KEY (job, place)) STRICT;"
    "CREATE INDEX results_by_mix ON results (job, mix);"

    "CREATE TABLE requests ("
    " id INTEGER PRIMARY KEY, room TEXT NOT NULL, class TEXT NOT NULL, member INTEGER NOT NULL,"
    " job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE, time INTEGER NOT NULL,"
    " cancelled INTEGER NOT NULL, about BLOB NOT NULL, UNIQUE (room, member, job)) STRICT;"
    "CREATE INDEX requests_by_class ON requests (class);"
    "CREATE INDEX requests_by_job ON requests (job);",
};

static const Schema experiment_schema = {steps, COUNT_OF(steps)};

#define UNFINISHED "done < runs AND failure = ''"
#define LIVE_REQUESTS "FROM requests WHERE job = jobs.id AND NOT cancelled"

#define FILE_NAME "experiments.db"

static const char *path_in(const char *folder, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/" FILE_NAME, folder);
    return path;
}

bool experiment_store_exists(const char *folder) {
    return file_exists(path_in(folder, (char[PATH_BYTES]){0}));
}

static Store *open_path(const char *path, Error *err) {
    if (!file_exists(path)) {
        Store *fresh = store_create(path, &experiment_schema, err);
        bool made = fresh && store_publish(fresh, err);
        store_close(fresh);
        if (!made)
            return NULL;
    }
    Store *store = store_open(path, STORE_WRITE, &experiment_schema, err);
    if (store && store_claim(store, err) &&
        query_script(store, "PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON", err))
        return store;
    store_close(store);
    return NULL;
}

Store *experiment_store_open(const char *folder, Error *err) {
    Store *store = open_path(path_in(folder, (char[PATH_BYTES]){0}), err);
    if (!store && err->code == ERROR_DAMAGED) // The store's own words are for a room's file.
        error_set(err, ERROR_DAMAGED,
                  "The server's " FILE_NAME " is damaged, or from a newer HerdSim.");
    return store;
}

bool experiment_store_copy(const char *folder, const char *to, Error *err) {
    char path[PATH_BYTES];
    if (!experiment_store_exists(folder))
        return true;
    Store *store = store_open(path_in(folder, path), STORE_READ, &experiment_schema, err);
    bool copied = store && store_copy(store, path_in(to, path), err);
    store_close(store);
    return copied;
}

bool rows_put_job(Store *store, JobRow *job, Bytes digest, Bytes start, Error *err) {
    Value form = BLOB(buffer_bytes(&job->form));
    return query_write(store, "INSERT OR IGNORE INTO starts VALUES (?, ?)",
                       VALUES(BLOB(digest), BLOB(start)), err) &&
           query_write(
               store,
               "INSERT INTO jobs VALUES (NULL, ?, ?, ?, ?, 0, ?, '')"
               " ON CONFLICT DO UPDATE SET failure = ''",
               VALUES(BLOB(digest), form, INT(job->rules), INT(job->runs), REAL(job->run_work)),
               err) &&
           query_number(store, "SELECT id FROM jobs WHERE start = ? AND form = ? AND rules = ?",
                        VALUES(BLOB(digest), form, INT(job->rules)), &job->id, err);
}

bool rows_get_job(Store *store, int64_t id, JobRow *out, Error *err) {
    Query query =
        query_start(store,
                    "SELECT rules, runs, done, work, EXISTS (SELECT 1 " LIVE_REQUESTS "),"
                    " ifnull((SELECT member " LIVE_REQUESTS " ORDER BY id), 0), failure, form"
                    " FROM jobs WHERE id = ?",
                    VALUES(INT(id)));
    *out = (JobRow){0};
    if (query_next(&query)) {
        *out = (JobRow){id,
                        (int)query_int(&query, 0, 1, INT32_MAX),
                        (int)query_int(&query, 1, 1, MOST_RUNS),
                        (int)query_int(&query, 2, 0, MOST_RUNS),
                        query_real(&query, 3, 0, 1e18),
                        query_int(&query, 4, 0, 1),
                        query_int(&query, 5, INT64_MIN, INT64_MAX)};
        query_text(&query, 6, out->failure, sizeof out->failure);
        query_append(&query, 7, &out->form, MAX_MESSAGE_BYTES);
    }
    return query_end(&query, err);
}

bool rows_get_start(Store *store, int64_t job, Buffer *out, Error *err) {
    Query query =
        query_start(store, "SELECT scenario FROM starts JOIN jobs ON start = digest WHERE id = ?",
                    VALUES(INT(job)));
    if (query_next(&query))
        query_append(&query, 0, out, MOST_START_BYTES);
    return query_end(&query, err);
}

bool rows_fail_job(Store *store, int64_t id, const char *failure, Error *err) {
    return query_write(store, "UPDATE jobs SET failure = ? WHERE id = ?",
                       VALUES(TEXT(failure), INT(id)), err);
}

bool rows_next_unfinished_job(Store *store, int64_t *id, Error *err) {
    return query_number(store, "SELECT id FROM jobs WHERE id > ? AND " UNFINISHED " ORDER BY id",
                        VALUES(INT(*id)), id, err);
}

bool rows_put_result(Store *store, int64_t job, int run, int mixes, Bytes measures, Error *err) {
    return query_write(
               store,
               "INSERT INTO results SELECT id, done, ?2, ?3, ifnull((SELECT run FROM results"
               " INDEXED BY results_by_mix"
               " WHERE job = ?1 AND mix = ?3 AND same_as < 0 AND measures = ?4), -1), ?4"
               " FROM jobs WHERE id = ?1",
               VALUES(INT(job), INT(run), INT(run % mixes), BLOB(measures)), err) &&
           query_write(store, "UPDATE jobs SET done = done + 1 WHERE id = ?", VALUES(INT(job)),
                       err);
}

bool rows_each_result(Store *store, int64_t job, int64_t skip, ResultVisitor *visit, void *context,
                      Error *err) {
    Query query =
        query_start(store,
                    "SELECT run, same_as, measures, runs FROM results JOIN jobs ON id = job"
                    " WHERE job = ? AND place >= ? ORDER BY place",
                    VALUES(INT(job), INT(skip)));
    while (query_next(&query)) {
        int64_t last = query_int(&query, 3, 1, MOST_RUNS) - 1;
        visit(context, &(ResultRow){(int)query_int(&query, 0, 0, last),
                                    (int)query_int(&query, 1, -1, last), query_blob(&query, 2)});
    }
    return query_end(&query, err);
}

bool rows_put_request(Store *store, const RequestRow *request, int keep, Error *err) {
    return query_write(store, "REPLACE INTO requests VALUES (NULL, ?, ?, ?, ?, ?, 0, ?)",
                       VALUES(TEXT(request->room), TEXT(request->class), INT(request->member),
                              INT(request->job), INT(request->time), BLOB(request->about)),
                       err) &&
           query_write(store,
                       "DELETE FROM requests WHERE id IN (SELECT id FROM requests"
                       " WHERE room = ? AND member = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
                       VALUES(TEXT(request->room), INT(request->member), INT(keep)), err);
}

#define REQUESTS_WHERE(condition)                                                                  \
    "SELECT room, member, job, time, cancelled, about FROM requests"                               \
    " WHERE " condition " AND ?2 IN (0, job) ORDER BY id DESC LIMIT ?3"

bool rows_each_request(Store *store, const RequestRow *like, RequestVisitor *visit, void *context,
                       Error *err) {
    Query query =
        query_start(store, like->room ? REQUESTS_WHERE("room = ?1") : REQUESTS_WHERE("class = ?1"),
                    VALUES(TEXT(like->room ? like->room : like->class), INT(like->job),
                           INT(MAX_LISTED_REQUESTS)));
    while (query_next(&query)) {
        char room[MAX_SLUG_LENGTH + 2];
        query_text(&query, 0, room, sizeof room);
        visit(context, &(RequestRow){room, NULL, query_int(&query, 1, INT64_MIN, INT64_MAX),
                                     query_int(&query, 2, 1, MAX_SERIAL),
                                     query_int(&query, 3, 0, MAX_SERIAL),
                                     query_int(&query, 4, 0, 1), query_blob(&query, 5)});
    }
    return query_end(&query, err);
}

bool rows_count_open_requests(Store *store, const RequestRow *like, int64_t *count, Error *err) {
    return query_number(store,
                        "SELECT count(*) FROM requests JOIN jobs ON job = jobs.id WHERE room = ?"
                        " AND member = ? AND job != ? AND NOT cancelled AND " UNFINISHED,
                        VALUES(TEXT(like->room), INT(like->member), INT(like->job)), count, err);
}

bool rows_cancel_requests(Store *store, const RequestRow *like, bool all, Error *err) {
    return query_write(
        store, "UPDATE requests SET cancelled = 1 WHERE room = ? AND job = ? AND (? OR member = ?)",
        VALUES(TEXT(like->room), INT(like->job), INT(all), INT(like->member)), err);
}

bool rows_drop_requests(Store *store, const char *room, Error *err) {
    return query_write(store, "DELETE FROM requests WHERE room = ?", VALUES(TEXT(room)), err);
}

bool rows_prune_jobs(Store *store, int64_t most_bytes, Error *err) {
    bool ok = query_write(store, "DELETE FROM jobs WHERE id NOT IN (SELECT job FROM requests)",
                          NULL, err);
    for (int64_t oldest = 1; ok && oldest;) {
        ok = query_write(store, "DELETE FROM starts WHERE digest NOT IN (SELECT start FROM jobs)",
                         NULL, err);
        if (store_bytes(store) <= most_bytes)
            break;
        ok =
            ok &&
            query_number(store,
                         "SELECT job FROM requests JOIN jobs ON job = jobs.id GROUP BY job"
                         " HAVING min(cancelled) OR NOT (" UNFINISHED ") ORDER BY max(requests.id)",
                         NULL, &oldest, err) &&
            query_write(store, "DELETE FROM jobs WHERE id = ?", VALUES(INT(oldest)), err);
    }
    return ok;
}
