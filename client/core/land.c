#include "core/land.h"

#include <string.h>

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/square.h"

#define SLOPE_REACH 3.0F // Pixels to each side, as the animals feel it.

// Lays a sketch over a square of tiles in one layer, or with NULL uncovers them. It takes the
// reference. All three numbers count tiles.
static void cover(Land *land, Layer layer, int left, int top, int side, Sketch *sketch) {
    const Ground *ground = &land->ground;
    land->changes++;
    for (int row = top; row < MIN(top + side, ground->side); row++) {
        for (int column = left; column < MIN(left + side, ground->side); column++) {
            int slot = ground_slot(ground, layer, column * TILE_SIZE, row * TILE_SIZE);
            sketch_release(land->sketches[slot]);
            land->sketches[slot] = sketch_retain(sketch);
            land->stamps[row * ground->side + column] = land->changes;
        }
    }
    sketch_release(sketch);
}

void land_reset(Land *land, int size, float relief) {
    uint64_t changes = land->changes;
    land_free(land);
    *land = (Land){
        ground_new(size, relief, BIOME_GRASS), {[BIOME_GRASS] = size * size}, .changes = changes};
    land->sketches = NEW(Sketch *, ground_slot_count(&land->ground));
    land->stamps = NEW(uint64_t, land->ground.side * land->ground.side);
    cover(land, LAYER_HEIGHT, 0, 0, land->ground.side, NULL);
}

void land_free(Land *land) {
    for (int slot = 0; slot < ground_slot_count(&land->ground); slot++)
        sketch_release(land->sketches[slot]);
    ground_free(&land->ground);
    free(land->sketches);
    free(land->stamps);
    *land = (Land){0};
}

static bool take_coarse(Land *land, Reader *reader) {
    int side = (int)reader_below(reader, MAX_COARSE_SIDE + 1);
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        Bytes packed = reader_sized(reader);
        Sketch *sketch = reader->failed || side == 0
                             ? NULL
                             : sketch_of_world(layer, land->ground.size, side, packed);
        if (!sketch)
            return false;
        cover(land, layer, 0, 0, land->ground.side, sketch);
    }
    return true;
}

// Adds the tile's pixels to the counts, or with a `sign` of -1 takes them off.
static void count_tile(Land *land, int left, int top, int sign) {
    const Ground *ground = &land->ground;
    for (int y = top; y < MIN(top + TILE_SIZE, ground->size); y++)
        for (int x = left; x < MIN(left + TILE_SIZE, ground->size); x++)
            land->biome_counts[ground_biome(ground, x, y)] += sign;
}

static void put_tile(Land *land, Layer layer, int column, int row, const void *pixels) {
    Ground *ground = &land->ground;
    int left = column * TILE_SIZE, top = row * TILE_SIZE;
    void *tile = ground_draft(ground, ground_slot(ground, layer, left, top));
    if (layer == LAYER_HEIGHT) {
        memcpy(tile, pixels, TILE_PIXELS * sizeof(uint16_t));
    } else {
        count_tile(land, left, top, -1);
        memcpy(tile, pixels, TILE_PIXELS);
        count_tile(land, left, top, 1);
    }
    cover(land, layer, column, row, 1, NULL);
}

static bool take_tile(Land *land, Reader *reader) {
    Ground *ground = &land->ground;
    uint64_t layer = reader_varint(reader);
    int column = (int)reader_below(reader, (uint64_t)ground->side);
    int row = (int)reader_below(reader, (uint64_t)ground->side);
    if (layer >= LAYER_COUNT) // From a later release.
        return !reader->failed;
    uint16_t pixels[TILE_PIXELS];
    if (reader->failed || !square_decode(layer, TILE_SIZE, reader->left, pixels))
        return false;
    put_tile(land, layer, column, row, pixels);
    return true;
}

static bool take_patch(Land *land, Reader *reader) {
    uint64_t layer = reader_varint(reader);
    int shift = (int)reader_below(reader, MAX_PATCH_SHIFT + 1), tiles = land->ground.side;
    int left = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    int top = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    if (layer >= LAYER_COUNT)
        return !reader->failed;
    Sketch *sketch = reader->failed ? NULL
                                    : sketch_of_patch(layer, left * TILE_SIZE, top * TILE_SIZE,
                                                      shift, reader->left);
    if (!sketch)
        return false;
    cover(land, layer, left, top, 1 << shift, sketch);
    return true;
}

bool land_take(Land *land, Bytes data, Error *err) {
    Reader reader = {data};
    bool sound = true;
    unsigned kind = 0;
    for (Bytes body; sound && section_next(&reader, &kind, &body);) {
        if (kind == SECTION_COARSE)
            sound = take_coarse(land, &(Reader){body});
        else if (kind == SECTION_TILE)
            sound = take_tile(land, &(Reader){body});
        else if (kind == SECTION_PATCH)
            sound = take_patch(land, &(Reader){body});
    }
    if (!sound || reader.failed)
        return FAIL(err, ERROR_DAMAGED, "Section %u of the ground makes no sense.", kind);
    return true;
}

static int nearest_pixel(const Land *land, float at) {
    return (int)CLAMP(at, 0, (float)(land->ground.size - 1));
}

Biome land_biome(const Land *land, Point at) {
    return land_pixel_biome(land, nearest_pixel(land, at.x), nearest_pixel(land, at.y));
}

Point land_gradient(const Land *land, Point at) {
    int x = nearest_pixel(land, at.x), y = nearest_pixel(land, at.y);
    int left = nearest_pixel(land, at.x - SLOPE_REACH),
        right = nearest_pixel(land, at.x + SLOPE_REACH);
    int top = nearest_pixel(land, at.y - SLOPE_REACH),
        bottom = nearest_pixel(land, at.y + SLOPE_REACH);
    int across = land_pixel_height(land, right, y) - land_pixel_height(land, left, y);
    int down = land_pixel_height(land, x, bottom) - land_pixel_height(land, x, top);
    float scale = land->ground.relief / MAX_HEIGHT;
    return (Point){scale * (float)across / (float)MAX(right - left, 1),
                   scale * (float)down / (float)MAX(bottom - top, 1)};
}
