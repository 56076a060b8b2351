#include "stream/tile_sync.h"

#include "common/memory.h"
#include "proto/pack.h"

enum { MARGIN = 32 }; // Screen pixels beyond the view, so that a slow pan finds the ground ready.

typedef struct Packed {
    uint64_t hash;
    Blob *section;
} Packed;

typedef struct Due {
    Piece piece;
    float distance;
} Due;

void tile_cache_free(TileCache *cache) {
    for (int i = 0; i < cache->count; i++)
        blob_release(cache->pieces[i].section);
    free(cache->pieces);
    *cache = (TileCache){0};
}

// With no piece, the coarse picture.
static void tile_cache_write(TileCache *cache, const TilePyramid *pyramid, const Piece *piece,
                             Buffer *out) {
    if (!cache->pieces) {
        cache->count = pyramid->first[MAX_PATCH_SHIFT + 1] + 1;
        cache->pieces = NEW(Packed, cache->count);
    }
    int index = piece ? tile_pyramid_index(pyramid, *piece) : cache->count - 1;
    uint64_t hash = piece ? pyramid->hashes[index] : pyramid->hash;
    Packed *packed = &cache->pieces[index];
    if (packed->hash == hash) {
        buffer_put(out, packed->section->data, packed->section->size);
        return;
    }
    size_t start = out->size;
    if (piece)
        tile_pyramid_write_piece(pyramid, *piece, out);
    else
        tile_pyramid_write_coarse(pyramid, out);
    blob_release(packed->section);
    *packed = (Packed){hash, blob_new((Bytes){out->data + start, out->size - start})};
}

void tile_sync_free(TileSync *sync) {
    tile_pyramid_release(sync->pyramid);
    free(sync->tiles);
    free(sync->due);
    *sync = (TileSync){0};
}

bool tile_sync_follow(TileSync *sync, TilePyramid *pyramid) {
    if (pyramid == sync->pyramid)
        return false;
    tile_pyramid_release(sync->pyramid);
    sync->pyramid = tile_pyramid_retain(pyramid);
    return sync->stale = true;
}

static Piece piece_over(Piece tile, int shift) {
    return (Piece){tile.layer, shift, tile.column >> shift, tile.row >> shift};
}

// A finer piece will do as well.
static bool has_tile(const TileSync *sync, Piece tile, int shift) {
    const TilePyramid *pyramid = sync->pyramid;
    uint64_t has = sync->tiles[tile_pyramid_index(pyramid, tile)];
    for (int finer = 0; finer <= shift; finer++)
        if (has == pyramid->hashes[tile_pyramid_index(pyramid, piece_over(tile, finer))])
            return true;
    return false;
}

// The tiles of a piece that are within an extent.
static Extent tiles_under(Piece piece, const Extent *extent) {
    return (Extent){MAX(piece.column << piece.shift, extent->left >> TILE_SHIFT),
                    MAX(piece.row << piece.shift, extent->top >> TILE_SHIFT),
                    MIN(((piece.column + 1) << piece.shift) - 1, extent->right >> TILE_SHIFT),
                    MIN(((piece.row + 1) << piece.shift) - 1, extent->bottom >> TILE_SHIFT)};
}

static bool has_piece(const TileSync *sync, Piece piece, const Extent *extent) {
    Extent tiles = tiles_under(piece, extent);
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            if (!has_tile(sync, (Piece){piece.layer, 0, column, row}, piece.shift))
                return false;
    return true;
}

static void note_piece(TileSync *sync, Piece piece) {
    const TilePyramid *pyramid = sync->pyramid;
    int last = pyramid->ground.size - 1;
    Extent tiles = tiles_under(piece, &(Extent){0, 0, last, last});
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            sync->tiles[tile_pyramid_index(pyramid, (Piece){piece.layer, 0, column, row})] =
                pyramid->hashes[tile_pyramid_index(pyramid, piece)];
}

// Biomes, which are small, go before heights.
static int by_urgency(const void *left, const void *right) {
    const Due *a = left, *b = right;
    if (a->piece.layer != b->piece.layer)
        return a->piece.layer == LAYER_BIOME ? 1 : -1;
    return (a->distance < b->distance) - (a->distance > b->distance);
}

static Extent extent_to_send(const View *view, int size) {
    Extent extent = view_extent(view, size);
    int margin = size <= CLASSROOM_SIZE ? size : (int)fminf(MARGIN * extent.scale, (float)size);
    return (Extent){MAX(extent.left - margin, 0),
                    MAX(extent.top - margin, 0),
                    MIN(extent.right + margin, size - 1),
                    MIN(extent.bottom + margin, size - 1),
                    extent.middle,
                    extent.scale};
}

static void list_due(TileSync *sync, const View *view) {
    Extent extent = extent_to_send(view, sync->pyramid->ground.size);
    int shift = CLAMP(ilogbf(extent.scale), 0, MAX_PATCH_SHIFT), side = TILE_SIZE << shift;
    sync->left = 0;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        for (int row = extent.top / side; row <= extent.bottom / side; row++)
            for (int column = extent.left / side; column <= extent.right / side; column++) {
                Piece piece = {layer, shift, column, row};
                if (has_piece(sync, piece, &extent))
                    continue;
                RESERVE(sync->due, sync->capacity, sync->left + 1);
                sync->due[sync->left++] =
                    (Due){piece, squared(((float)column + 0.5F) * (float)side - extent.middle.x) +
                                     squared(((float)row + 0.5F) * (float)side - extent.middle.y)};
            }
    if (sync->left > 1)
        qsort(sync->due, (size_t)sync->left, sizeof(Due), by_urgency);
    sync->stale = false;
}

bool tile_sync_take(TileSync *sync, const View *view, TileCache *cache, size_t usage, Buffer *out) {
    enum { MAX_PIECES = 64 }; // Level ground packs to nothing, but not in no time.
    bool first = !sync->tiles, promised = sync->left > 0;
    if (first)
        sync->tiles = NEW(uint64_t, ground_slot_count(&sync->pyramid->ground));
    if (sync->stale)
        list_due(sync, view);
    if (sync->left == 0 && !promised)
        return false;

    Buffer data = {0};
    if (first)
        tile_cache_write(cache, sync->pyramid, NULL, &data);
    for (int i = 0; !first && i < MAX_PIECES && sync->left > 0 && data.size < usage; i++) {
        Piece piece = sync->due[--sync->left].piece;
        tile_cache_write(cache, sync->pyramid, &piece, &data);
        note_piece(sync, piece);
    }
    json_t *map = json_pack("{ss si}", "type", "ground", "left", sync->left);
    Bytes bytes = buffer_bytes(&data);
    pack_message(map, &bytes, out);
    json_decref(map);
    buffer_free(&data);
    return true;
}
