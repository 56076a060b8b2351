// The tiles of ground, which all branches share.
#include <string.h>

#include "common/memory.h"
#include "store/query.h"
#include "store/rows.h"

bool rows_find_tile(Store *store, Bytes hash, uint32_t *id, Error *err) {
    Query query = query_start(store, "SELECT id FROM tiles WHERE hash = ?", VALUES(BLOB(hash)));
    *id = query_next(&query) ? (uint32_t)query_int(&query, 0, 1, INT32_MAX) : 0;
    return query_end(&query, err);
}

bool rows_put_tile(Store *store, Bytes hash, Bytes data, uint32_t *id, Error *err) {
    return query_write(store, "INSERT INTO tiles (hash, data) VALUES (?, ?)",
                       VALUES(BLOB(hash), BLOB(data)), err) &&
           rows_find_tile(store, hash, id, err);
}

bool rows_get_tile(Store *store, uint32_t id, void *hash, size_t hash_size, Buffer *data,
                   Error *err) {
    Query query = query_start(store,
                              data ? "SELECT hash, data FROM tiles WHERE id = ?"
                                   : "SELECT hash FROM tiles WHERE id = ?",
                              VALUES(INT(id)));
    Bytes stored = query_next(&query) ? query_blob(&query, 0) : (Bytes){0};
    bool found = stored.data && stored.size == hash_size;
    if (found)
        memcpy(hash, stored.data, hash_size);
    if (found && data)
        query_append(&query, 1, data, 16 * TILE_PIXELS);
    return query_end(&query, err) && (found || DAMAGED(err, "ground tile %u is missing", id));
}

bool rows_delete_tile(Store *store, uint32_t id, Error *err) {
    return query_write(store, "DELETE FROM tiles WHERE id = ?", VALUES(INT(id)), err);
}

bool rows_get_tile_ids(Store *store, uint32_t **out, size_t *count, Error *err) {
    Query query = query_start(store, "SELECT id FROM tiles ORDER BY id", NULL);
    int64_t last = 0;
    *out = NULL;
    *count = 0;
    for (size_t capacity = 0; query_next(&query); ++*count) {
        RESERVE(*out, capacity, *count + 1);
        last = query_int(&query, 0, last + 1, INT32_MAX);
        (*out)[*count] = (uint32_t)last;
    }
    return query_end(&query, err);
}
