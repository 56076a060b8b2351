#include "timeline/playlist.h"

#include <sodium.h>
#include <string.h>

#include "common/memory.h"
#include "timeline/excerpt_internal.h"
#include "timeline/tiling.h"

typedef struct {
    Store *store;
    const Segment *fork; // The leg being listed, if a later one takes over from it.
    json_t *chunks, *tiles;
    Buffer tile_runs;
} Playlist;

static json_t *name_of(const uint8_t hash[HASH_BYTES]) {
    char hex[2 * HASH_BYTES + 1];
    return json_string(sodium_bin2hex(hex, sizeof hex, hash, HASH_BYTES));
}

static json_t *mark_to_map(Mark mark) {
    return json_pack("{sI sI}", "tick", (json_int_t)mark.tick, "seq", (json_int_t)mark.seq);
}

static void add_chunk(void *context, const ChunkLabel *label) {
    Playlist *list = context;
    json_t *chunk = mark_to_map(label->start);
    json_object_update_new(chunk, json_pack("{so sI so*}", "hash", name_of(label->hash.data),
                                            "bytes", (json_int_t)label->size, "until",
                                            list->fork ? mark_to_map(list->fork->last) : NULL));
    json_array_append_new(list->chunks, chunk);
    buffer_put(&list->tile_runs, label->tiles.data, label->tiles.size);
}

static bool add_leg(Playlist *list, const Excerpt *excerpt, const Segment *segment, Error *err) {
    Mark from = mark_before(excerpt->after, segment->first) ? segment->first : excerpt->after;
    Mark until = mark_earlier(segment->last, excerpt->until);
    list->fork = segment == excerpt->segments ? NULL : segment;
    if (mark_before(until, from))
        return true;
    int room = MAX_PLAYLIST_CHUNKS - (int)json_array_size(list->chunks);
    return rows_visit_chunks(list->store, segment->owner, from, until, room, add_chunk, list, err);
}

static bool add_tile(void *context, uint32_t id, Error *err) {
    Playlist *list = context;
    uint8_t hash[HASH_BYTES];
    if (!rows_get_tile(list->store, id, hash, sizeof hash, NULL, err))
        return false;
    char key[16];
    snprintf(key, sizeof key, "%u", id);
    json_object_set_new(list->tiles, key, name_of(hash));
    return true;
}

json_t *playlist_make(const Excerpt *excerpt, Error *err) {
    Playlist list = {excerpt->history.store, .chunks = json_array(), .tiles = json_object()};
    bool ok = true;
    for (int i = excerpt->segment_count - 1; ok && i >= 0; i--)
        ok = add_leg(&list, excerpt, &excerpt->segments[i], err);
    ok = ok && tiling_visit_named(list.store, buffer_bytes(&list.tile_runs), add_tile, &list, err);
    buffer_free(&list.tile_runs);

    const Span *span = &excerpt->span;
    const RoomRow *room = &excerpt->history.room;
    json_t *map =
        json_pack("{sI sI sI si sf so so}", "branch", (json_int_t)span->branch, "first",
                  (json_int_t)span->first, "head", (json_int_t)span->head, "size", room->size,
                  "relief", room->relief, "chunks", list.chunks, "tiles", list.tiles);
    if (ok)
        return map;
    json_decref(map);
    return NULL;
}

bool playlist_get_piece(const char *path, PieceKind kind, const char *name, Buffer *out,
                        Error *err) {
    uint8_t hash[HASH_BYTES];
    Bytes wanted = {hash};
    if (sodium_hex2bin(hash, sizeof hash, name, strlen(name), NULL, &wanted.size, NULL) != 0 ||
        wanted.size != sizeof hash)
        return FAIL(err, ERROR_INVALID, "A hash is %d hexadecimal digits.", 2 * HASH_BYTES);
    History history;
    bool ok = (history_open(&history, path, STORE_READ, err) || history_blame(path, err)) &&
              (kind == PIECE_CHUNK ? rows_get_named_chunk(history.store, wanted, out, err)
                                   : tiling_get_square(history.store, wanted, out, err));
    history_close(&history);
    return ok;
}
