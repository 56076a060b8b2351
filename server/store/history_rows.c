// What a branch records, each under its hash: chunks, checkpoints and samples.
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

#include "store/query.h"
#include "store/rows.h"

static XXH128_canonical_t hash_of(Bytes data) {
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits(data.data, data.size));
    return hash;
}

// Appends the blob in the column after a hash, and says whether the two agree.
static bool append_hashed(Query *query, int hash_column, Buffer *out) {
    Bytes stored = query_blob(query, hash_column), data = query_blob(query, hash_column + 1);
    XXH128_canonical_t hash = hash_of(data);
    buffer_put(out, data.data, data.size);
    return stored.size == sizeof hash && memcmp(stored.data, &hash, sizeof hash) == 0;
}

static bool fail_at(Error *err, const char *what, int64_t branch, Mark at, const char *fault) {
    return DAMAGED(err, "the %s for tick %" PRId64 " of branch %" PRId64 " %s", what, at.tick,
                   branch, fault);
}

bool rows_put_chunk(Store *store, const ChunkRow *row, Error *err) {
    XXH128_canonical_t hash = hash_of(row->data);
    Bytes digest = {hash.digest, sizeof hash};
    return (row->part > 0 ||
            query_write(store, "DELETE FROM chunks WHERE branch = ? AND tick = ? AND seq = ?",
                        VALUES(INT(row->branch), MARK(row->start)), err)) &&
           query_write(store, "INSERT INTO chunks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(row->branch), MARK(row->start), INT(row->part), BLOB(digest),
                              BLOB(row->tiles), BLOB(row->data)),
                       err);
}

static bool find_chunk(Store *store, int64_t branch, Mark at, Mark *start, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq FROM chunks WHERE branch = ?"
                              " AND (tick, seq) <= (?, ?) ORDER BY tick DESC, seq DESC",
                              VALUES(INT(branch), MARK(at)));
    bool found = query_next(&query);
    *start = found ? query_mark(&query, 0) : at;
    return query_end(&query, err) && (found || fail_at(err, "recording", branch, at, "is missing"));
}

bool rows_get_chunk(Store *store, int64_t branch, Mark at, Mark *start, bool *finished,
                    Buffer *data, Error *err) {
    if (!find_chunk(store, branch, at, start, err))
        return false;
    Query query = query_start(store,
                              "SELECT part, hash, data FROM chunks"
                              " WHERE branch = ? AND tick = ? AND seq = ? ORDER BY part",
                              VALUES(INT(branch), MARK(*start)));
    bool sound = true;
    *finished = false;
    for (int row = 1; sound && query_next(&query); row++) {
        *finished = query_int(&query, 0, row == 1 ? 0 : row, row) == 0;
        sound = append_hashed(&query, 1, data) && data->size <= MAX_CHUNK_BYTES;
    }
    return query_end(&query, err) &&
           (sound || fail_at(err, "recording", branch, at, "does not match its hash"));
}

bool rows_visit_chunks(Store *store, int64_t branch, Mark from, Mark until, int limit,
                       void (*visit)(void *context, const ChunkLabel *label), void *context,
                       Error *err) {
    if (!find_chunk(store, branch, from, &from, err))
        return false;
    Query query = query_start(store,
                              "SELECT tick, seq, hash, tiles, length(data) FROM chunks"
                              " WHERE branch = ? AND (tick, seq) BETWEEN (?, ?) AND (?, ?)"
                              " AND part = 0 ORDER BY tick, seq LIMIT ?",
                              VALUES(INT(branch), MARK(from), MARK(until), INT(limit)));
    while (query_next(&query)) {
        ChunkLabel label = {query_mark(&query, 0), query_blob(&query, 2), query_blob(&query, 3),
                            query_int(&query, 4, 0, MAX_CHUNK_BYTES)};
        query_require(&query, 2, label.hash.size == HASH_BYTES);
        if (!query.bad_column)
            visit(context, &label);
    }
    return query_end(&query, err);
}

bool rows_get_named_chunk(Store *store, Bytes hash, Buffer *data, Error *err) {
    Query query = query_start(store, "SELECT hash, data FROM chunks WHERE hash = ? AND part = 0",
                              VALUES(BLOB(hash)));
    bool found = query_next(&query), sound = found && append_hashed(&query, 0, data);
    return query_end(&query, err) &&
           (found || FAIL(err, ERROR_NOT_FOUND, "The room has no such chunk.")) &&
           (sound || DAMAGED(err, "that chunk does not match its hash"));
}

bool rows_visit_chunk_tiles(Store *store, bool (*visit)(void *context, Bytes tiles), void *context,
                            Error *err) {
    Query query = query_start(store, "SELECT tiles FROM chunks", NULL);
    while (query_next(&query))
        query_require(&query, 0, visit(context, query_blob(&query, 0)));
    return query_end(&query, err);
}

bool rows_put_checkpoint(Store *store, int64_t branch, const CheckpointRow *row, Bytes data,
                         Error *err) {
    XXH128_canonical_t hash = hash_of(data);
    Bytes digest = {hash.digest, sizeof hash};
    return query_write(store, "REPLACE INTO checkpoints VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                       VALUES(INT(branch), MARK(row->at), INT(row->rules), INT(row->rebuilt),
                              BLOB(digest), BLOB(data)),
                       err);
}

static CheckpointRow read_checkpoint(Query *query) {
    return (CheckpointRow){query_mark(query, 0), (int)query_int(query, 2, 0, INT32_MAX),
                           query_int(query, 3, 0, 1)};
}

bool rows_get_checkpoint(Store *store, int64_t branch, Mark until, CheckpointRow *out, Buffer *data,
                         Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq, rules, rebuilt FROM checkpoints WHERE branch = ?"
                              " AND (tick, seq) <= (?, ?) ORDER BY tick DESC, seq DESC",
                              VALUES(INT(branch), MARK(until)));
    bool found = query_next(&query);
    *out = found ? read_checkpoint(&query) : (CheckpointRow){0};
    if (!query_end(&query, err))
        return false;
    if (!found)
        return fail_at(err, "checkpoint", branch, until, "is missing");
    if (!data)
        return true;
    query = query_start(
        store, "SELECT hash, data FROM checkpoints WHERE branch = ? AND tick = ? AND seq = ?",
        VALUES(INT(branch), MARK(out->at)));
    bool sound = query_next(&query) && append_hashed(&query, 0, data);
    return query_end(&query, err) &&
           (sound || fail_at(err, "checkpoint", branch, out->at, "does not match its hash"));
}

bool rows_last_break(Store *store, int64_t branch, Mark after, Mark until, int rules,
                     CheckpointRow *out, Error *err) {
    Query query = query_start(store,
                              "SELECT tick, seq, rules, rebuilt FROM checkpoints WHERE branch = ?"
                              " AND (tick, seq) > (?, ?) AND (tick, seq) <= (?, ?)"
                              " AND (rebuilt OR rules != ?) ORDER BY tick DESC, seq DESC",
                              VALUES(INT(branch), MARK(after), MARK(until), INT(rules)));
    *out = query_next(&query) ? read_checkpoint(&query) : (CheckpointRow){{-1}};
    return query_end(&query, err);
}

bool rows_put_sample(Store *store, int64_t branch, int64_t tick, Bytes data, Error *err) {
    XXH128_canonical_t hash = hash_of(data);
    Bytes digest = {hash.digest, sizeof hash};
    return query_write(store, "REPLACE INTO samples VALUES (?, ?, ?, ?)",
                       VALUES(INT(branch), INT(tick), BLOB(digest), BLOB(data)), err);
}

bool rows_get_sample(Store *store, int64_t branch, int64_t tick, Buffer *data, Error *err) {
    Query query = query_start(store, "SELECT hash, data FROM samples WHERE branch = ? AND tick = ?",
                              VALUES(INT(branch), INT(tick)));
    bool found = query_next(&query), sound = found && append_hashed(&query, 0, data);
    return query_end(&query, err) &&
           (sound || fail_at(err, "sample", branch, (Mark){tick},
                             found ? "does not match its hash" : "is missing"));
}

bool rows_drop_before(Store *store, int64_t branch, Mark first, Error *err) {
    Mark start;
    const Value *values = VALUES(INT(branch), MARK(first));
    return find_chunk(store, branch, first, &start, err) &&
           query_write(store, "DELETE FROM chunks WHERE branch = ? AND (tick, seq) < (?, ?)",
                       VALUES(INT(branch), MARK(start)), err) &&
           query_write(store, "DELETE FROM checkpoints WHERE branch = ? AND (tick, seq) < (?, ?)",
                       values, err) &&
           query_write(store, "DELETE FROM samples WHERE branch = ? AND tick < ?",
                       VALUES(INT(branch), INT(first.tick)), err) &&
           query_write(store,
                       "DELETE FROM reversals WHERE seq IN (SELECT seq FROM commands"
                       " WHERE branch = ? AND edit = 1 AND (tick, seq) <= (?, ?))",
                       values, err) &&
           query_write(store,
                       "DELETE FROM commands WHERE branch = ?1"
                       " AND ((tick, seq) <= (?2, ?3) OR (edit = 0 AND tick = ?2))",
                       values, err);
}

bool rows_drop_after(Store *store, int64_t branch, Mark head, Error *err) {
    const Value *values = VALUES(INT(branch), MARK(head));
    return query_write(store, "DELETE FROM chunks WHERE branch = ? AND (tick, seq) > (?, ?)",
                       values, err) &&
           query_write(store, "DELETE FROM checkpoints WHERE branch = ? AND (tick, seq) > (?, ?)",
                       values, err) &&
           query_write(store,
                       "DELETE FROM reversals WHERE seq IN (SELECT seq FROM commands"
                       " WHERE branch = ? AND edit = 1 AND (tick, seq) > (?, ?))",
                       values, err) &&
           query_write(store, "DELETE FROM commands WHERE branch = ? AND (tick, seq) > (?, ?)",
                       values, err) &&
           query_write(store, "DELETE FROM samples WHERE branch = ? AND tick > ?",
                       VALUES(INT(branch), INT(head.tick)), err) &&
           query_write(store, "DELETE FROM litters WHERE branch = ? AND seq > ?",
                       VALUES(INT(branch), INT(head.seq)), err);
}
