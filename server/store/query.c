#include "store/query.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/text.h"

bool query_fail(Store *store, int status, Error *err) {
    store->spoilt |= store->writing; // SQLite may have rolled back by itself.
    switch (status & 0xff) {
    case SQLITE_NOTADB:
        return FAIL(err, ERROR_DAMAGED, "This is not a HerdSim room file, or it is damaged.");
    case SQLITE_CORRUPT:
    case SQLITE_CONSTRAINT:
    case SQLITE_MISMATCH:
    case SQLITE_TOOBIG:
    case SQLITE_ERROR:
        return DAMAGED(err, "%s", sqlite3_errmsg(store->db));
    case SQLITE_FULL:
        return FAIL(err, ERROR_STORAGE, "The disk is full.");
    case SQLITE_IOERR:
        return FAIL(err, ERROR_STORAGE, "The disk failed, or is full.");
    default:
        return FAIL(err, ERROR_STORAGE, "The room's file cannot be used: %s.",
                    sqlite3_errstr(status));
    }
}

static int prepare(Store *store, const char *sql, sqlite3_stmt **out) {
    for (int i = 0; i < store->prepared_count; i++) {
        if (store->prepared[i].sql == sql) {
            *out = store->prepared[i].statement;
            return SQLITE_OK;
        }
    }
    int status = sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, out, NULL);
    if (status == SQLITE_OK) {
        RESERVE(store->prepared, store->prepared_capacity, store->prepared_count + 1);
        store->prepared[store->prepared_count++] = (Prepared){sql, *out};
    }
    return status;
}

static int bind(sqlite3_stmt *statement, int index, const Value *value) {
    switch (value->kind) {
    case VALUE_REAL:
        return sqlite3_bind_double(statement, index, value->real);
    case VALUE_TEXT:
        return sqlite3_bind_text(statement, index, value->text, -1, SQLITE_STATIC);
    case VALUE_BLOB:
        return value->blob.size ? sqlite3_bind_blob64(statement, index, value->blob.data,
                                                      value->blob.size, SQLITE_STATIC)
                                : sqlite3_bind_zeroblob(statement, index, 0);
    default:
        return sqlite3_bind_int64(statement, index, value->integer);
    }
}

Query query_start(Store *store, const char *sql, const Value *values) {
    Query query = {store};
    query.status = prepare(store, sql, &query.statement);
    for (int i = 0; query.status == SQLITE_OK && values && values[i].kind != VALUE_END; i++)
        query.status = bind(query.statement, i + 1, &values[i]);
    return query;
}

static bool is_going(const Query *query) {
    return query->status == SQLITE_OK || query->status == SQLITE_ROW;
}

bool query_next(Query *query) {
    if (!is_going(query) || query->bad_column)
        return false;
    query->status = sqlite3_step(query->statement);
    return query->status == SQLITE_ROW;
}

bool query_end(Query *query, Error *err) {
    bool ok = is_going(query) || query->status == SQLITE_DONE ||
              query_fail(query->store, query->status, err);
    if (ok && query->bad_column)
        ok = DAMAGED(err, "a row has a wrong \"%s\"", query->bad_column);
    sqlite3_reset(query->statement);
    return ok;
}

void query_require(Query *query, int column, bool sound) {
    if (!sound && !query->bad_column)
        query->bad_column = sqlite3_column_name(query->statement, column);
}

int64_t query_int(Query *query, int column, int64_t low, int64_t high) {
    int64_t value = sqlite3_column_int64(query->statement, column);
    bool sound = value >= low && value <= high;
    query_require(query, column, sound);
    return sound ? value : low;
}

double query_real(Query *query, int column, double low, double high) {
    double value = sqlite3_column_double(query->statement, column);
    query_require(query, column, value >= low && value <= high);
    return value;
}

Bytes query_blob(Query *query, int column) {
    const void *data = sqlite3_column_blob(query->statement, column);
    return (Bytes){data, data ? (size_t)sqlite3_column_bytes(query->statement, column) : 0};
}

Mark query_mark(Query *query, int column) {
    return (Mark){query_int(query, column, 0, MAX_TICK),
                  query_int(query, column + 1, 0, MAX_SERIAL)};
}

void query_append(Query *query, int column, Buffer *out, size_t limit) {
    Bytes blob = query_blob(query, column);
    query_require(query, column, blob.size <= limit);
    buffer_put(out, blob.data, blob.size <= limit ? blob.size : 0);
}

void query_text(Query *query, int column, char *out, size_t capacity) {
    const unsigned char *text = sqlite3_column_text(query->statement, column);
    text_copy(out, capacity, text ? (const char *)text : "");
    text_make_printable(out);
}

bool query_number(Store *store, const char *sql, const Value *values, int64_t *out, Error *err) {
    Query query = query_start(store, sql, values);
    *out = query_next(&query) ? query_int(&query, 0, INT64_MIN, INT64_MAX) : 0;
    return query_end(&query, err);
}

bool query_script(Store *store, const char *sql, Error *err) {
    int status = sqlite3_exec(store->db, sql, NULL, NULL, NULL);
    return status == SQLITE_OK || query_fail(store, status, err);
}

bool query_begin(Store *store, Error *err) {
    if (store->spoilt)
        return FAIL(err, ERROR_STORAGE, "An earlier write to the room's file failed.");
    if (store->writing)
        return true;
    store->writing = true;
    return query_script(store, "BEGIN IMMEDIATE", err);
}

bool query_write(Store *store, const char *sql, const Value *values, Error *err) {
    if (!query_begin(store, err))
        return false;
    Query query = query_start(store, sql, values);
    query_next(&query);
    return query_end(&query, err);
}

void query_disconnect(Store *store) {
    for (int i = 0; i < store->prepared_count; i++)
        sqlite3_finalize(store->prepared[i].statement);
    free(store->prepared);
    sqlite3_close(store->db);
    store->db = NULL;
    store->prepared = NULL;
    store->prepared_count = 0;
}
