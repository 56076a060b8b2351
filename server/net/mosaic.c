#include "net/mosaic.h"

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

void atlas_free(Atlas *atlas) {
    for (int i = 0; i < atlas->count; i++)
        blob_release(atlas->pieces[i].section);
    free(atlas->pieces);
    *atlas = (Atlas){0};
}

// With no piece, the coarse picture.
static void atlas_write(Atlas *atlas, const Sheet *sheet, const Piece *piece, Buffer *out) {
    if (!atlas->pieces) {
        atlas->count = sheet->first[MAX_PATCH_SHIFT + 1] + 1;
        atlas->pieces = NEW(Packed, atlas->count);
    }
    int index = piece ? sheet_index(sheet, *piece) : atlas->count - 1;
    uint64_t hash = piece ? sheet->hashes[index] : sheet->hash;
    Packed *packed = &atlas->pieces[index];
    if (packed->hash == hash) {
        buffer_put(out, packed->section->data, packed->section->size);
        return;
    }
    size_t start = out->size;
    if (piece)
        sheet_write_piece(sheet, *piece, out);
    else
        sheet_write_coarse(sheet, out);
    blob_release(packed->section);
    *packed = (Packed){hash, blob_new((Bytes){out->data + start, out->size - start})};
}

void mosaic_free(Mosaic *mosaic) {
    sheet_release(mosaic->sheet);
    free(mosaic->tiles);
    free(mosaic->due);
    *mosaic = (Mosaic){0};
}

bool mosaic_follow(Mosaic *mosaic, Sheet *sheet) {
    if (sheet == mosaic->sheet)
        return false;
    sheet_release(mosaic->sheet);
    mosaic->sheet = sheet_retain(sheet);
    return mosaic->stale = true;
}

static Piece piece_over(Piece tile, int shift) {
    return (Piece){tile.layer, shift, tile.column >> shift, tile.row >> shift};
}

// A finer piece will do as well.
static bool has_tile(const Mosaic *mosaic, Piece tile, int shift) {
    const Sheet *sheet = mosaic->sheet;
    uint64_t has = mosaic->tiles[sheet_index(sheet, tile)];
    for (int finer = 0; finer <= shift; finer++)
        if (has == sheet->hashes[sheet_index(sheet, piece_over(tile, finer))])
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

static bool has_piece(const Mosaic *mosaic, Piece piece, const Extent *extent) {
    Extent tiles = tiles_under(piece, extent);
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            if (!has_tile(mosaic, (Piece){piece.layer, 0, column, row}, piece.shift))
                return false;
    return true;
}

static void note_piece(Mosaic *mosaic, Piece piece) {
    const Sheet *sheet = mosaic->sheet;
    int last = sheet->ground.size - 1;
    Extent tiles = tiles_under(piece, &(Extent){0, 0, last, last});
    for (int row = tiles.top; row <= tiles.bottom; row++)
        for (int column = tiles.left; column <= tiles.right; column++)
            mosaic->tiles[sheet_index(sheet, (Piece){piece.layer, 0, column, row})] =
                sheet->hashes[sheet_index(sheet, piece)];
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

static void list_due(Mosaic *mosaic, const View *view) {
    Extent extent = extent_to_send(view, mosaic->sheet->ground.size);
    int shift = CLAMP(ilogbf(extent.scale), 0, MAX_PATCH_SHIFT), side = TILE_SIZE << shift;
    mosaic->left = 0;
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        for (int row = extent.top / side; row <= extent.bottom / side; row++)
            for (int column = extent.left / side; column <= extent.right / side; column++) {
                Piece piece = {layer, shift, column, row};
                if (has_piece(mosaic, piece, &extent))
                    continue;
                RESERVE(mosaic->due, mosaic->capacity, mosaic->left + 1);
                mosaic->due[mosaic->left++] =
                    (Due){piece, squared(((float)column + 0.5F) * (float)side - extent.middle.x) +
                                     squared(((float)row + 0.5F) * (float)side - extent.middle.y)};
            }
    if (mosaic->left > 1)
        qsort(mosaic->due, (size_t)mosaic->left, sizeof(Due), by_urgency);
    mosaic->stale = false;
}

bool mosaic_take(Mosaic *mosaic, const View *view, Atlas *atlas, size_t allowance, Buffer *out) {
    enum { MAX_PIECES = 64 }; // Level ground packs to nothing, but not in no time.
    bool first = !mosaic->tiles, promised = mosaic->left > 0;
    if (first)
        mosaic->tiles = NEW(uint64_t, ground_slot_count(&mosaic->sheet->ground));
    if (mosaic->stale)
        list_due(mosaic, view);
    if (mosaic->left == 0 && !promised)
        return false;

    Buffer data = {0};
    if (first)
        atlas_write(atlas, mosaic->sheet, NULL, &data);
    for (int i = 0; !first && i < MAX_PIECES && mosaic->left > 0 && data.size < allowance; i++) {
        Piece piece = mosaic->due[--mosaic->left].piece;
        atlas_write(atlas, mosaic->sheet, &piece, &data);
        note_piece(mosaic, piece);
    }
    json_t *map = json_pack("{ss si}", "type", "ground", "left", mosaic->left);
    Bytes bytes = buffer_bytes(&data);
    pack_message(map, &bytes, out);
    json_decref(map);
    buffer_free(&data);
    return true;
}
