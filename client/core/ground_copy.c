#include "core/ground_copy.h"

#include <string.h>

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/square.h"

#define SLOPE_REACH 3.0F // Pixels to each side, as the animals feel it.

// Lays a sketch over a square of tiles in one layer, or with NULL uncovers them. It takes the
// reference. All three numbers count tiles.
static void cover(GroundCopy *copy, Layer layer, int left, int top, int side,
                  CoarseGround *coarse) {
    const Ground *ground = &copy->ground;
    copy->changes++;
    for (int row = top; row < MIN(top + side, ground->side); row++) {
        for (int column = left; column < MIN(left + side, ground->side); column++) {
            int slot = ground_slot(ground, layer, column * TILE_SIZE, row * TILE_SIZE);
            coarse_ground_release(copy->coarse[slot]);
            copy->coarse[slot] = coarse_ground_retain(coarse);
            copy->stamps[row * ground->side + column] = copy->changes;
        }
    }
    coarse_ground_release(coarse);
}

void ground_copy_reset(GroundCopy *copy, int size, float relief) {
    uint64_t changes = copy->changes;
    ground_copy_free(copy);
    *copy = (GroundCopy){
        ground_new(size, relief, BIOME_GRASS), {[BIOME_GRASS] = size * size}, .changes = changes};
    copy->coarse = NEW(CoarseGround *, ground_slot_count(&copy->ground));
    copy->stamps = NEW(uint64_t, copy->ground.side * copy->ground.side);
    cover(copy, LAYER_HEIGHT, 0, 0, copy->ground.side, NULL);
}

void ground_copy_free(GroundCopy *copy) {
    for (int slot = 0; slot < ground_slot_count(&copy->ground); slot++)
        coarse_ground_release(copy->coarse[slot]);
    ground_free(&copy->ground);
    free(copy->coarse);
    free(copy->stamps);
    *copy = (GroundCopy){0};
}

static bool take_coarse(GroundCopy *copy, Reader *reader) {
    int side = (int)reader_below(reader, MAX_COARSE_SIDE + 1);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        Bytes packed = reader_sized(reader);
        CoarseGround *coarse = reader->failed || side == 0
                                   ? NULL
                                   : coarse_ground_of_world(layer, copy->ground.size, side, packed);
        if (!coarse)
            return false;
        cover(copy, layer, 0, 0, copy->ground.side, coarse);
    }
    return true;
}

// Adds the tile's pixels to the counts, or with a `sign` of -1 takes them off.
static void count_tile(GroundCopy *copy, int left, int top, int sign) {
    const Ground *ground = &copy->ground;
    for (int y = top; y < MIN(top + TILE_SIZE, ground->size); y++)
        for (int x = left; x < MIN(left + TILE_SIZE, ground->size); x++)
            copy->biome_counts[ground_biome(ground, x, y)] += sign;
}

static void put_tile(GroundCopy *copy, Layer layer, int column, int row, const void *pixels) {
    Ground *ground = &copy->ground;
    int left = column * TILE_SIZE, top = row * TILE_SIZE;
    void *tile = ground_draft(ground, ground_slot(ground, layer, left, top));
    if (layer == LAYER_HEIGHT) {
        memcpy(tile, pixels, TILE_PIXELS * sizeof(uint16_t));
    } else {
        count_tile(copy, left, top, -1);
        memcpy(tile, pixels, TILE_PIXELS);
        count_tile(copy, left, top, 1);
    }
    cover(copy, layer, column, row, 1, NULL);
}

static bool take_tile(GroundCopy *copy, Reader *reader) {
    Ground *ground = &copy->ground;
    uint64_t layer = reader_varint(reader);
    int column = (int)reader_below(reader, (uint64_t)ground->side);
    int row = (int)reader_below(reader, (uint64_t)ground->side);
    if (layer >= LAYER_COUNT) // From a later release.
        return !reader->failed;
    uint16_t pixels[TILE_PIXELS];
    if (reader->failed || !square_decode(layer, TILE_SIZE, reader->left, pixels))
        return false;
    put_tile(copy, layer, column, row, pixels);
    return true;
}

static bool take_patch(GroundCopy *copy, Reader *reader) {
    uint64_t layer = reader_varint(reader);
    int shift = (int)reader_below(reader, MAX_PATCH_SHIFT + 1), tiles = copy->ground.side;
    int left = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    int top = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    if (layer >= LAYER_COUNT)
        return !reader->failed;
    CoarseGround *coarse =
        reader->failed
            ? NULL
            : coarse_ground_of_patch(layer, left * TILE_SIZE, top * TILE_SIZE, shift, reader->left);
    if (!coarse)
        return false;
    cover(copy, layer, left, top, 1 << shift, coarse);
    return true;
}

bool ground_copy_take(GroundCopy *copy, Bytes data, Error *err) {
    Reader reader = {data};
    bool sound = true;
    unsigned kind = 0;
    for (Bytes body; sound && section_next(&reader, &kind, &body);) {
        if (kind == SECTION_COARSE)
            sound = take_coarse(copy, &(Reader){body});
        else if (kind == SECTION_TILE)
            sound = take_tile(copy, &(Reader){body});
        else if (kind == SECTION_PATCH)
            sound = take_patch(copy, &(Reader){body});
    }
    if (!sound || reader.failed)
        return FAIL(err, ERROR_DAMAGED, "Section %u of the ground makes no sense.", kind);
    return true;
}

static int nearest_pixel(const GroundCopy *copy, float at) {
    return (int)CLAMP(at, 0, (float)(copy->ground.size - 1));
}

Biome ground_copy_biome(const GroundCopy *copy, Point at) {
    return ground_copy_pixel_biome(copy, nearest_pixel(copy, at.x), nearest_pixel(copy, at.y));
}

Point ground_copy_gradient(const GroundCopy *copy, Point at) {
    int x = nearest_pixel(copy, at.x), y = nearest_pixel(copy, at.y);
    int left = nearest_pixel(copy, at.x - SLOPE_REACH),
        right = nearest_pixel(copy, at.x + SLOPE_REACH);
    int top = nearest_pixel(copy, at.y - SLOPE_REACH),
        bottom = nearest_pixel(copy, at.y + SLOPE_REACH);
    int across = ground_copy_pixel_height(copy, right, y) - ground_copy_pixel_height(copy, left, y);
    int down = ground_copy_pixel_height(copy, x, bottom) - ground_copy_pixel_height(copy, x, top);
    float scale = copy->ground.relief / MAX_HEIGHT;
    return (Point){scale * (float)across / (float)MAX(right - left, 1),
                   scale * (float)down / (float)MAX(bottom - top, 1)};
}
