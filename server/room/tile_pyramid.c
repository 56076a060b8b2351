#include "room/tile_pyramid.h"

#include "common/assert.h"
#include "common/memory.h"
#include "proto/frame.h"

// Appends the square of the pixels at which these columns and rows, which are alike, cross.
static void write_samples(const Ground *ground, Layer layer, int side, const int *xs, const int *ys,
                          int height_step, Buffer *out) {
    uint16_t heights[COARSE_SIDE * COARSE_SIDE];
    uint8_t biomes[COARSE_SIDE * COARSE_SIDE];
    for (int row = 0, i = 0; row < side; row++)
        for (int column = 0; column < side; column++, i++) {
            if (layer == LAYER_HEIGHT)
                heights[i] = (uint16_t)(ground_height(ground, xs[column], ys[row]) / height_step);
            else
                biomes[i] = (uint8_t)ground_biome(ground, xs[column], ys[row]);
        }
    square_encode(layer, side, layer == LAYER_HEIGHT ? (void *)heights : biomes, out);
}

void tile_pyramid_write_coarse(const TilePyramid *pyramid, Buffer *out) {
    int places[COARSE_SIDE];
    for (int i = 0; i < COARSE_SIDE; i++)
        places[i] = (2 * i + 1) * pyramid->ground.size / (2 * COARSE_SIDE);
    Buffer body = {0}, square = {0};
    buffer_put_varint(&body, COARSE_SIDE);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        square.size = 0;
        write_samples(&pyramid->ground, layer, COARSE_SIDE, places, places, 1, &square);
        buffer_put_sized(&body, buffer_bytes(&square));
    }
    buffer_free(&square);
    section_end(out, SECTION_COARSE, &body);
}

void tile_pyramid_write_piece(const TilePyramid *pyramid, Piece piece, Buffer *out) {
    const Ground *ground = &pyramid->ground;
    Buffer body = {0};
    buffer_put_varint(&body, piece.layer);
    if (piece.shift > 0)
        buffer_put_varint(&body, (uint64_t)piece.shift);
    buffer_put_varint(&body, (uint64_t)piece.column);
    buffer_put_varint(&body, (uint64_t)piece.row);
    if (piece.shift == 0) {
        square_encode(piece.layer, TILE_SIZE,
                      ground->tiles[tile_pyramid_index(pyramid, piece)]->pixels, &body);
        section_end(out, SECTION_TILE, &body);
        return;
    }
    ASSERT(piece.shift > 0);
    int xs[PATCH_SIDE], ys[PATCH_SIDE];
    for (int i = 0; i < PATCH_SIDE; i++) {
        xs[i] = MIN((piece.column * TILE_SIZE + i) << piece.shift, ground->size - 1);
        ys[i] = MIN((piece.row * TILE_SIZE + i) << piece.shift, ground->size - 1);
    }
    write_samples(ground, piece.layer, PATCH_SIDE, xs, ys, PATCH_HEIGHT_STEP, &body);
    section_end(out, SECTION_PATCH, &body);
}

static uint64_t tile_hash(const Ground *ground, int slot) {
    return ground->tiles[slot]->hash.low | 1;
}

// Its last line of samples lies in the tiles beyond it.
static uint64_t patch_hash(const TilePyramid *pyramid, Piece patch) {
    int last = pyramid->ground.side - 1, shift = patch.shift;
    uint64_t hash = (uint64_t)shift;
    for (int row = patch.row << shift; row <= MIN((patch.row + 1) << shift, last); row++)
        for (int column = patch.column << shift; column <= MIN((patch.column + 1) << shift, last);
             column++)
            hash = maths_hash(
                hash,
                pyramid->hashes[tile_pyramid_index(pyramid, (Piece){patch.layer, 0, column, row})]);
    return hash | 1;
}

TilePyramid *tile_pyramid_of(const Ground *ground, TilePyramid *last) {
    int tiles = ground_slot_count(ground), same = 0;
    while (last && same < tiles && last->hashes[same] == tile_hash(ground, same))
        same++;
    if (last && same == tiles)
        return tile_pyramid_retain(last);

    int first[MAX_PATCH_SHIFT + 2] = {0};
    for (int shift = 0; shift <= MAX_PATCH_SHIFT; shift++) {
        int side = divide_up(ground->side, 1 << shift);
        first[shift + 1] = first[shift] + LAYER_COUNT * side * side;
    }
    TilePyramid *pyramid =
        memory_new(1, sizeof(TilePyramid) + (size_t)first[MAX_PATCH_SHIFT + 1] * sizeof(uint64_t));
    atomic_init(&pyramid->references, 1);
    memcpy(pyramid->first, first, sizeof first);
    pyramid->ground = ground_share(ground);
    for (int slot = 0; slot < tiles; slot++) {
        pyramid->hashes[slot] = tile_hash(ground, slot);
        pyramid->hash = maths_hash(pyramid->hash, pyramid->hashes[slot]) | 1;
    }
    for (int shift = 1; shift <= MAX_PATCH_SHIFT; shift++) {
        int side = divide_up(ground->side, 1 << shift);
        for (int i = 0; i < LAYER_COUNT * side * side; i++)
            pyramid->hashes[first[shift] + i] = patch_hash(
                pyramid, (Piece){(Layer)(i / (side * side)), shift, i % side, i / side % side});
    }
    return pyramid;
}

TilePyramid *tile_pyramid_retain(TilePyramid *pyramid) {
    ASSERT(pyramid->references > 0);
    atomic_fetch_add(&pyramid->references, 1);
    return pyramid;
}

void tile_pyramid_release(TilePyramid *pyramid) {
    if (!pyramid || atomic_fetch_sub(&pyramid->references, 1) > 1)
        return;
    ground_free(&pyramid->ground);
    free(pyramid);
}
