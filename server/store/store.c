// Only SQLite may open a room's file: closing any other descriptor of it would drop the locks that
// this process holds on it.
#include "store/store.h"

#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "store/query.h"

enum {
    MAX_ROW_BYTES = 64 << 20, // A checkpoint of the fullest world takes about 15 MB.
    MAX_SQL_BYTES = 64 << 10,
    BUSY_MILLISECONDS = 5000,
    CLAIM_MILLISECONDS = 25000, // Within the time that clients wait for a welcome.
};

// The settings for a file that anyone may have made.
static bool connect_to(Store *store, const char *name, Error *err) {
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI;
    int status = sqlite3_open_v2(name, &store->db, flags, NULL);
    if (status != SQLITE_OK)
        return query_fail(store, status, err);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, NULL);
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
    sqlite3_limit(store->db, SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES);
    sqlite3_limit(store->db, SQLITE_LIMIT_SQL_LENGTH, MAX_SQL_BYTES);
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    return true;
}

// "FAST" wipes a deleted nickname from its page, but does not write out every page of a deleted
// recording, which a full disk could not take.
static bool configure(Store *store, Error *err) {
    return query_script(store,
                        "PRAGMA cell_size_check = ON; PRAGMA mmap_size = 0;"
                        "PRAGMA cache_size = -2000; PRAGMA synchronous = FULL;"
                        "PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 8388608",
                        err);
}

static bool may_write_beside(const char *path) {
    char folder[PATH_BYTES];
    TEXT_COPY(folder, path);
    return access(path, W_OK) == 0 && access(dirname(folder), W_OK) == 0;
}

// SQLite makes a log beside the file even to read it, and only a connection that may write clears
// that away. A log that was there already must stay as it is, and out of the file.
static bool connect_gently(Store *store, StoreMode mode, Error *err) {
    Buffer name = {0};
    buffer_printf(&name, "%s-wal", store->path);
    bool has_log = file_exists(buffer_text(&name));
    name.size = 0;
    buffer_put_text(&name, "file:");
    for (const char *c = store->path; *c; c++)
        buffer_printf(&name, strchr("%?#", *c) ? "%%%02x" : "%c", *c);
    if (mode != STORE_WRITE && !has_log && !may_write_beside(store->path))
        buffer_put_text(&name, "?immutable=1");
    bool ok = connect_to(store, buffer_text(&name), err);
    buffer_free(&name);
    if (ok)
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
    return ok && configure(store, err);
}

static bool migrate(Store *store, const Schema *schema, int from, int to, Error *err) {
    bool ok = query_begin(store, err);
    for (int step = from; ok && step < to; step++)
        ok = query_script(store, schema->steps[step], err);
    char stamp[100];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, to);
    return ok && query_script(store, stamp, err);
}

// The statistics that ANALYZE leaves do no harm.
static bool describe_tables(Store *store, Buffer *out, Error *err) {
    Query query = query_start(store,
                              "SELECT type, name, tbl_name, sql FROM sqlite_schema"
                              " WHERE name NOT IN ('sqlite_stat1', 'sqlite_stat4') ORDER BY name",
                              NULL);
    while (out->size < MAX_SQL_BYTES && query_next(&query))
        for (int column = 0; column < 4; column++)
            buffer_put_sized(out, query_blob(&query, column));
    return query_end(&query, err);
}

static bool check_tables(Store *store, const Schema *schema, int version, Error *err) {
    Store *model = NEW(Store, 1);
    Buffer expected = {0}, found = {0};
    bool ok = connect_to(model, ":memory:", err) && migrate(model, schema, 0, version, err) &&
              describe_tables(model, &expected, err) && describe_tables(store, &found, err);
    if (ok && !bytes_same(buffer_bytes(&found), buffer_bytes(&expected)))
        ok = DAMAGED(err, "its tables have been altered");
    buffer_free(&expected);
    buffer_free(&found);
    store_close(model);
    return ok;
}

static bool identify(Store *store, const Schema *schema, int64_t *version, Error *err) {
    int64_t application;
    if (!query_number(store, "PRAGMA application_id", NULL, &application, err) ||
        !query_number(store, "PRAGMA user_version", NULL, version, err))
        return false;
    if (application != APPLICATION_ID || *version < 1)
        return FAIL(err, ERROR_DAMAGED, "This is not a HerdSim room file.");
    if (*version > schema->count)
        return FAIL(
            err, ERROR_DAMAGED,
            "This room was saved by a newer HerdSim, in format %d; this one reads up to %d.",
            (int)*version, schema->count);
    return check_tables(store, schema, (int)*version, err);
}

// Turns a reader to a temporary copy, which it can migrate.
static bool move_to_copy(Store *store, Error *err) {
    Store *copy = NEW(Store, 1);
    bool ok = connect_to(copy, "", err) && configure(copy, err);
    if (ok) {
        sqlite3_backup *backup = sqlite3_backup_init(copy->db, "main", store->db, "main");
        int status = backup ? sqlite3_backup_step(backup, -1) : SQLITE_NOMEM;
        sqlite3_backup_finish(backup);
        ok = status == SQLITE_DONE || query_fail(copy, status, err);
    }
    if (ok)
        SWAP(*store, *copy);
    store_close(copy);
    return ok;
}

static bool open_file(Store *store, const char *path, StoreMode mode, const Schema *schema,
                      Error *err) {
    struct stat status;
    if (!realpath(path, store->path) || stat(store->path, &status) != 0)
        return file_fail(err, "open", "the file");
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return FAIL(err, ERROR_DAMAGED, "This is not a HerdSim room file.");
    int64_t version;
    if (!connect_gently(store, mode, err) ||
        (mode != STORE_WRITE && !query_script(store, "PRAGMA query_only = ON; BEGIN", err)) ||
        !identify(store, schema, &version, err))
        return false;
    return version == schema->count || mode == STORE_PEEK ||
           ((mode == STORE_WRITE || move_to_copy(store, err)) &&
            migrate(store, schema, (int)version, schema->count, err));
}

Store *store_open(const char *path, StoreMode mode, const Schema *schema, Error *err) {
    Store *store = NEW(Store, 1);
    if (open_file(store, path, mode, schema, err))
        return store;
    store_close(store);
    return NULL;
}

bool store_claim(Store *store, Error *err) {
    sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    // If another program has left the file with no log, every reader has to finish first.
    sqlite3_busy_timeout(store->db, CLAIM_MILLISECONDS);
    bool ok = store_commit(store, err) && query_script(store, "PRAGMA journal_mode = WAL", err);
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    return ok;
}

static bool check_absent(const char *path, Error *err) {
    return !file_exists(path) || FAIL(err, ERROR_CONFLICT, "%s already exists.", path);
}

// Makes an empty file beside `path`. Its `name` is absolute, so SQLite cannot take it for a URI.
static bool start_draft(Store *store, const char *path, char name[PATH_BYTES], Error *err) {
    return check_absent(path, err) && draft_begin(&store->draft, path, FILE_PRIVATE, err) &&
           (realpath(store->draft.own_path, name) || file_fail(err, "write", path));
}

// A log that outlived an earlier file of this name would be read as part of the new one.
static void remove_logs(const char *path) {
    static const char *const endings[] = {"-wal", "-shm", "-journal"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char name[PATH_BYTES];
        snprintf(name, sizeof name, "%s%s", path, endings[i]);
        unlink(name);
    }
}

// SQLite must have closed the draft.
static bool publish_draft(Store *store, Error *err) {
    if (!check_absent(store->draft.path, err))
        return false;
    remove_logs(store->draft.path);
    return draft_finish(&store->draft, false, err);
}

Store *store_create(const char *path, const Schema *schema, Error *err) {
    Store *store = NEW(Store, 1);
    char name[PATH_BYTES];
    if (start_draft(store, path, name, err) && connect_to(store, name, err) &&
        query_script(store,
                     "PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY;"
                     "PRAGMA auto_vacuum = INCREMENTAL",
                     err) &&
        migrate(store, schema, 0, schema->count, err))
        return store;
    store_close(store);
    return NULL;
}

bool store_publish(Store *store, Error *err) {
    if (!store_claim(store, err))
        return false;
    query_disconnect(store);
    return publish_draft(store, err);
}

bool store_copy(Store *store, const char *path, Error *err) {
    char name[PATH_BYTES];
    if (!query_script(store, "COMMIT; PRAGMA query_only = OFF", err) ||
        !start_draft(store, path, name, err))
        return false;
    Query query = query_start(store, "VACUUM INTO ?", VALUES(TEXT(name)));
    query_next(&query);
    if (!query_end(&query, err))
        return false;
    // SQLite has made it with no log. Left so, a reader would keep a server from ever starting one.
    query_disconnect(store);
    store->writing = false; // A migration has been committed above.
    return connect_to(store, name, err) && store_publish(store, err);
}

void store_close(Store *store) {
    if (!store)
        return;
    query_disconnect(store);
    if (store->draft.file)
        remove_logs(store->draft.own_path);
    draft_free(&store->draft);
    free(store);
}
