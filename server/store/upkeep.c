// The part of store.h that concerns a file which is open: transactions, soundness and space.
#include <string.h>
#include <sys/stat.h>

#include "common/maths.h"
#include "store/query.h"
#include "store/store.h"

bool store_commit(Store *store, Error *err) {
    if (!store->writing)
        return true;
    if (!query_write(store, "COMMIT", NULL, err))
        return false;
    store->writing = false;
    return true;
}

void store_spoil(Store *store) {
    store->writing = store->spoilt = true;
}

void store_rollback(Store *store) {
    Error ignored; // SQLite may have done it already.
    query_script(store, "ROLLBACK", &ignored);
    store->writing = store->spoilt = false;
}

bool store_check(Store *store, bool thorough, Error *err) {
    Query query =
        query_start(store, thorough ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(1)", NULL);
    char verdict[200] = "";
    if (query_next(&query))
        query_text(&query, 0, verdict, sizeof verdict);
    if (!query_end(&query, err))
        return false;
    const char *heading_end = strstr(verdict, "***?"); // "*** in database main ***", and a newline.
    return strcmp(verdict, "ok") == 0 ||
           DAMAGED(err, "%s", heading_end ? heading_end + 4 : verdict);
}

static int64_t measure(Store *store, const char *pragma) {
    int64_t value;
    Error ignored; // Whatever is wrong will stop the next commit.
    return query_number(store, pragma, NULL, &value, &ignored) ? value : 0;
}

static int64_t free_pages(Store *store) {
    return measure(store, "PRAGMA freelist_count");
}

int64_t store_bytes(Store *store) {
    return (measure(store, "PRAGMA page_count") - free_pages(store)) *
           measure(store, "PRAGMA page_size");
}

// Moves the log into the file and empties it, as far as can be done without waiting for a reader.
static bool drain_log(Store *store, Error *err) {
    int patience = (int)measure(store, "PRAGMA busy_timeout");
    sqlite3_busy_timeout(store->db, 0);
    int status = sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(store->db, patience);
    return status == SQLITE_OK || status == SQLITE_BUSY || query_fail(store, status, err);
}

void store_drain_log(Store *store) {
    drain_log(store, &(Error){0});
}

void store_limit_log(Store *store, int64_t bytes) {
    char sql[64];
    snprintf(sql, sizeof sql, "PRAGMA journal_size_limit = %lld", (long long)bytes);
    query_script(store, sql, &(Error){0});
    int64_t page = measure(store, "PRAGMA page_size");
    sqlite3_wal_autocheckpoint(store->db, (int)(bytes / MAX(page, 1)));
}

int64_t store_log_bytes(const Store *store) {
    struct stat status;
    const char *path = sqlite3_filename_wal(sqlite3_db_filename(store->db, "main"));
    return stat(path, &status) == 0 ? status.st_size : 0;
}

void store_follow(Store *store) {
    if (!store->writing && !sqlite3_get_autocommit(store->db))
        query_script(store, "COMMIT", &(Error){0});
}

bool store_shrink(Store *store) {
    // The pages that move pass through the log, so a few at a time need little spare disk.
    Error ignored;
    int64_t before = free_pages(store);
    bool ok = query_script(store, "PRAGMA incremental_vacuum(1024)", &ignored) &&
              drain_log(store, &ignored);
    int64_t after = free_pages(store);
    return ok && after > 0 && after < before;
}

bool store_probe(Store *store, Error *err) {
    // A commit alone would show only that the log has room.
    return drain_log(store, err) &&
           query_write(store, "REPLACE INTO probe VALUES (1, zeroblob(2097152))", NULL, err) &&
           store_commit(store, err) && drain_log(store, err) &&
           query_write(store, "DELETE FROM probe", NULL, err) && store_commit(store, err);
}
