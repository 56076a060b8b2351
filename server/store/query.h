// SQL with bound values, for the store's own files. A query keeps its first failure, so that its
// user checks once, at the end.
#pragma once

#include <sqlite3.h>

#include "common/bytes.h"
#include "common/file.h"
#include "store/mark.h"
#include "store/schema.h"

typedef struct Store Store;

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

struct Store {
    sqlite3 *db;
    Prepared *prepared;
    int prepared_count, prepared_capacity;
    bool writing; // A transaction has been started.
    bool spoilt;  // Something in it failed.
    char path[PATH_BYTES];
    Draft draft; // A new file, until it is published.
};

typedef struct {
    enum { VALUE_END, VALUE_INT, VALUE_REAL, VALUE_TEXT, VALUE_BLOB } kind;
    int64_t integer;
    double real;
    const char *text;
    Bytes blob;
} Value;

// Text and blobs are borrowed until the query ends.
#define INT(value) ((Value){VALUE_INT, .integer = (value)})
#define REAL(value) ((Value){VALUE_REAL, .real = (value)})
#define TEXT(value) ((Value){VALUE_TEXT, .text = (value)})
#define BLOB(value) ((Value){VALUE_BLOB, .blob = (value)})
#define MARK(mark) INT((mark).tick), INT((mark).seq)
#define VALUES(...) ((const Value[]){__VA_ARGS__, {VALUE_END}})

typedef struct {
    Store *store;
    sqlite3_stmt *statement;
    int status;
    const char *bad_column; // The first that held what it should not, or NULL.
} Query;

// `sql` is one statement, in a string literal: it is prepared once, and known by its address.
// `values` may be NULL.
Query query_start(Store *store, const char *sql, const Value *values);
bool query_next(Query *query);
bool query_end(Query *query, Error *err);

// The columns of the current row. A value outside its range fails the query.
int64_t query_int(Query *query, int column, int64_t low, int64_t high);
double query_real(Query *query, int column, double low, double high);
Bytes query_blob(Query *query, int column); // Lasts until the next row.
Mark query_mark(Query *query, int column);  // From this column and the next.
void query_append(Query *query, int column, Buffer *out, size_t limit);
void query_text(Query *query, int column, char *out, size_t capacity); // Made printable.
void query_require(Query *query, int column, bool sound);

// The first column of the first row, or 0 if there is none.
bool query_number(Store *store, const char *sql, const Value *values, int64_t *out, Error *err);

// Starts the transaction, unless it has been.
bool query_begin(Store *store, Error *err);

// Runs a statement within the transaction.
bool query_write(Store *store, const char *sql, const Value *values, Error *err);

// Runs any statements, once, as they stand.
bool query_script(Store *store, const char *sql, Error *err);

// Puts an SQLite status into words, and returns false.
bool query_fail(Store *store, int status, Error *err);

// Frees the prepared statements, and closes the connection.
void query_disconnect(Store *store);
