// A room's SQLite file: opening it safely, transactions and copies. rows.h has what is in it.
//
// One thread at a time uses a store. The first write starts a transaction, which lasts until
// store_commit(). Once anything in it has failed, so does every later write and commit.
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "store/schema.h"

typedef struct Store Store;

typedef enum {
    STORE_READ,  // Sees the file as it was on opening, whatever a writer does meanwhile.
    STORE_WRITE, // Leaves the file as it is until store_claim().
    STORE_PEEK,  // Reads, but does not migrate an older file, so only its own tables are there.
} StoreMode;

// Refuses a file that is foreign, newer, or has other tables than its version should. An older one
// is seen as if brought up to date.
Store *store_open(const char *path, StoreMode mode, const Schema *schema, Error *err);

// Says that the file has been found sound, and may be written to. Commits any migration.
bool store_claim(Store *store, Error *err);

// Starts a file under a name of its own. store_publish() commits it and moves it to `path`, after
// which the store can only be closed. Closing it sooner leaves nothing behind.
Store *store_create(const char *path, const Schema *schema, Error *err);
bool store_publish(Store *store, Error *err);

// Drops what was not committed. Accepts NULL.
void store_close(Store *store);

bool store_commit(Store *store, Error *err);

// Fails every later write and commit, for a change that could only be half made.
void store_spoil(Store *store);

// Drops what was not committed, and forgets that it failed.
void store_rollback(Store *store);

// Reads every page, and checks the file's structure; if `thorough`, its indexes too.
bool store_check(Store *store, bool thorough, Error *err);

// The bytes of the pages that are in use.
int64_t store_bytes(Store *store);

// Keeps the write-ahead log to about this size, while no reader holds it back.
void store_limit_log(Store *store, int64_t bytes);
int64_t store_log_bytes(const Store *store);
void store_drain_log(Store *store); // Between transactions. It waits for no reader.

// For a reader with long work. From now on each query sees the latest commit, so that it does not
// keep the log from being emptied meanwhile.
void store_follow(Store *store);

// Between transactions, gives some free pages back to the disk. Returns whether to call it again.
// A failure loses nothing, and leaves them for new rows.
bool store_shrink(Store *store);

// Between transactions, tries whether the disk takes a few megabytes.
bool store_probe(Store *store, Error *err);

// Writes one compact file, with no trace of deleted rows, to a path that does not exist. The store
// must be a reader, and can afterwards only be closed.
bool store_copy(Store *store, const char *path, Error *err);
