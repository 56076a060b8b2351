#include "timeline/tiling.h"

#include <string.h>

#include "common/ids.h"
#include "common/memory.h"
#include "proto/frame.h"
#include "proto/square.h"

enum { MAX_SLOTS = LAYER_COUNT * (MAX_WORLD_SIZE / TILE_SIZE) * (MAX_WORLD_SIZE / TILE_SIZE) };

Tiling tiling_new(const RoomRow *room) {
    Ground ground = ground_new(room->size, room->relief, BIOME_GRASS);
    return (Tiling){ground, NEW(uint32_t, ground_slot_count(&ground))};
}

void tiling_free(Tiling *tiling) {
    ground_free(&tiling->ground);
    free(tiling->ids);
    *tiling = (Tiling){0};
}

static bool save_tile(Store *store, const Tile *tile, Layer layer, uint32_t *id, Error *err) {
    Bytes hash = {(const uint8_t *)&tile->hash, sizeof tile->hash};
    if (!rows_find_tile(store, hash, id, err))
        return false;
    if (*id)
        return true;
    Buffer square = {0};
    square_encode(layer, TILE_SIZE, tile->pixels, &square);
    bool ok = rows_put_tile(store, hash, buffer_bytes(&square), id, err);
    buffer_free(&square);
    return ok;
}

bool tiling_save(Tiling *tiling, Store *store, const Ground *ground, Error *err) {
    for (int slot = 0; slot < ground_slot_count(ground); slot++) {
        const Tile *tile = ground->tiles[slot];
        if (tiling->ids[slot] && tile == tiling->ground.tiles[slot])
            continue;
        if (!save_tile(store, tile, ground_slot_layer(ground, slot), &tiling->ids[slot], err))
            return false;
        ground_adopt(&tiling->ground, slot, ground);
    }
    return true;
}

// Shares the tile if `like` has it, or else decodes it into a draft.
static bool fetch_tile(Ground *ground, int slot, Store *store, uint32_t id, const Ground *like,
                       TileHash *hash, Error *err) {
    if (like && !rows_get_tile(store, id, hash, sizeof *hash, NULL, err))
        return false;
    if (like && tile_has_hash(like->tiles[slot], *hash)) {
        ground_adopt(ground, slot, like);
        return true;
    }
    Buffer square = {0};
    bool ok = rows_get_tile(store, id, hash, sizeof *hash, &square, err) &&
              (square_decode(ground_slot_layer(ground, slot), TILE_SIZE, buffer_bytes(&square),
                             ground_draft(ground, slot)) ||
               DAMAGED(err, "ground tile %u makes no sense", id));
    buffer_free(&square);
    return ok;
}

// The file does not say which layer a tile is of, but its hash does.
static bool square_has_hash(Bytes square, TileHash hash) {
    Ground ground = ground_new(MIN_WORLD_SIZE, 0, BIOME_GRASS);
    bool has = false;
    for (Layer layer = 0; !has && layer < LAYER_COUNT; layer++) {
        int slot = ground_slot(&ground, layer, 0, 0);
        bool decoded = square_decode(layer, TILE_SIZE, square, ground_draft(&ground, slot));
        ground_seal(&ground);
        has = decoded && tile_has_hash(ground.tiles[slot], hash);
    }
    ground_free(&ground);
    return has;
}

bool tiling_get_square(Store *store, Bytes name, Buffer *square, Error *err) {
    uint32_t id;
    TileHash hash;
    return rows_find_tile(store, name, &id, err) &&
           (id || FAIL(err, ERROR_NOT_FOUND, "The room has no such tile.")) &&
           rows_get_tile(store, id, &hash, sizeof hash, square, err) &&
           (square_has_hash(buffer_bytes(square), hash) ||
            DAMAGED(err, "ground tile %u does not match its hash", id));
}

// Most of a biome layer is one tile over and over.
static bool repeats(const Ground *ground, const uint32_t *ids, int slot) {
    return ground_slot_follows(ground, slot) && ids[slot] == ids[slot - 1];
}

bool tiling_load(Tiling *tiling, Store *store, const uint32_t *ids, const Ground *like,
                 Error *err) {
    Ground *ground = &tiling->ground;
    int count = ground_slot_count(ground);
    for (int slot = 0; slot < count; slot++)
        if (ids[slot] == 0)
            return DAMAGED(err, "part of the ground has no tile");
    if (memcmp(ids, tiling->ids, (size_t)count * sizeof *ids) == 0)
        return true;

    TileHash *hashes = NEW(TileHash, count);
    bool ok = true;
    for (int slot = 0; ok && slot < count; slot++) {
        if (ids[slot] == tiling->ids[slot])
            continue;
        tiling->ids[slot] = 0;
        if (!repeats(ground, ids, slot))
            ok = fetch_tile(ground, slot, store, ids[slot], like, &hashes[slot], err);
    }
    ground_seal(ground);
    for (int slot = 0; ok && slot < count; slot++) {
        if (tiling->ids[slot])
            continue;
        if (repeats(ground, ids, slot))
            ground_repeat(ground, slot, slot - 1);
        else if (!tile_has_hash(ground->tiles[slot], hashes[slot]))
            ok = DAMAGED(err, "ground tile %u does not match its hash", ids[slot]);
        tiling->ids[slot] = ok ? ids[slot] : 0;
    }
    free(hashes);
    return ok;
}

// Slots in a row, whose ids are all the same or rise by one.
typedef struct {
    uint32_t skip; // The slots between the last run and this.
    uint32_t length, rise, id;
} Run;

static bool read_run(Reader *reader, Run *run) {
    if (!reader_has_more(reader))
        return false;
    run->skip = reader_below(reader, MAX_SLOTS);
    uint32_t shape = reader_below(reader, 2 * MAX_SLOTS + 2);
    run->length = shape / 2;
    run->rise = shape % 2;
    run->id = reader_below(reader, INT32_MAX + 1ULL);
    return !reader->failed;
}

void tiling_write_ids(const Tiling *tiling, const uint32_t *old, Buffer *frame) {
    const uint32_t *ids = tiling->ids;
    uint32_t count = (uint32_t)ground_slot_count(&tiling->ground);
    Buffer runs = {0};
    for (uint32_t slot = 0, done = 0; slot < count;) {
        if (old && old[slot] == ids[slot]) {
            slot++;
            continue;
        }
        uint32_t rise = slot + 1 < count && ids[slot + 1] == ids[slot] + 1, length = 1;
        while (slot + length < count && ids[slot + length] == ids[slot] + length * rise)
            length++;
        buffer_put_varint(&runs, slot - done);
        buffer_put_varint(&runs, length * 2 + rise);
        buffer_put_varint(&runs, ids[slot]);
        done = slot += length;
    }
    if (runs.size)
        section_put(frame, SECTION_TILE_IDS, buffer_bytes(&runs));
    buffer_free(&runs);
}

static Bytes runs_of(Bytes frame) {
    Reader sections = {frame};
    unsigned kind;
    for (Bytes body; section_next(&sections, &kind, &body);)
        if (kind == SECTION_TILE_IDS)
            return body;
    return (Bytes){0};
}

bool tiling_read_ids(Bytes frame, uint32_t *ids, int count) {
    Reader reader = {runs_of(frame)};
    uint32_t slot = 0;
    for (Run run; read_run(&reader, &run);) {
        slot += run.skip;
        if (slot + run.length > (uint32_t)count)
            return false;
        for (uint32_t i = 0; i < run.length; i++)
            ids[slot++] = run.id + i * run.rise;
    }
    return !reader.failed;
}

void tiling_collect(Bytes frame, Buffer *out) {
    Bytes runs = runs_of(frame);
    buffer_put(out, runs.data, runs.size);
}

typedef struct {
    uint32_t *ids; // Of every stored tile, rising.
    size_t count;
    size_t *used_until; // The tiles from each index up to, but not including, this one are in use.
} TileCollector;

static size_t count_below(const TileCollector *collector, uint32_t id) {
    return ids_count_below(collector->ids, collector->count, sizeof *collector->ids, id);
}

static bool mark_used(void *context, Bytes runs) {
    TileCollector *collector = context;
    Reader reader = {runs};
    for (Run run; read_run(&reader, &run);) {
        size_t from = count_below(collector, run.id);
        size_t until = count_below(collector, run.id + (run.rise ? run.length : 1));
        collector->used_until[from] = MAX(collector->used_until[from], until);
    }
    return !reader.failed;
}

static bool collector_start(TileCollector *collector, Store *store, Error *err) {
    bool ok = rows_get_tile_ids(store, &collector->ids, &collector->count, err);
    collector->used_until = NEW(size_t, collector->count + 1);
    return ok;
}

static bool collector_visit(const TileCollector *collector, bool used, TileVisitor *visit,
                            void *context, Error *err) {
    for (size_t i = 0, until = 0; i < collector->count; i++) {
        until = MAX(until, collector->used_until[i]);
        if ((i < until) == used && !visit(context, collector->ids[i], err))
            return false;
    }
    return true;
}

static void collector_free(TileCollector *collector) {
    free(collector->ids);
    free(collector->used_until);
}

bool tiling_visit_named(Store *store, Bytes runs, TileVisitor *visit, void *context, Error *err) {
    TileCollector collector;
    bool ok =
        collector_start(&collector, store, err) &&
        (mark_used(&collector, runs) || DAMAGED(err, "a chunk's list of tiles makes no sense")) &&
        collector_visit(&collector, true, visit, context, err);
    collector_free(&collector);
    return ok;
}

static bool delete_tile(void *store, uint32_t id, Error *err) {
    return rows_delete_tile(store, id, err);
}

bool tiling_drop_unused(Store *store, Error *err) {
    TileCollector collector;
    bool ok = collector_start(&collector, store, err) &&
              rows_visit_chunk_tiles(store, mark_used, &collector, err) &&
              collector_visit(&collector, false, delete_tile, store, err);
    collector_free(&collector);
    return ok;
}
