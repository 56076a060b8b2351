#include "core/land.h"

#include <string.h>

#include "common/memory.h"
#include "core/geometry.h"
#include "proto/frame.h"
#include "proto/square.h"

static void stamp_all(Land *land) {
    land->changes++;
    for (int tile = 0; tile < land->ground.side * land->ground.side; tile++)
        land->stamps[tile] = land->changes;
}

void land_reset(Land *land, int size, float relief) {
    uint64_t changes = land->changes;
    land_free(land);
    *land = (Land){ground_new(size, relief, BIOME_GRASS), {[BIOME_GRASS] = size * size}, changes};
    land->stamps = NEW(uint64_t, land->ground.side * land->ground.side);
    stamp_all(land);
}

void land_free(Land *land) {
    ground_free(&land->ground);
    free(land->stamps);
    *land = (Land){0};
}

// Where a pixel's centre is among the samples along one side.
static float sample_at(int pixel, int side, int size) {
    float at = ((float)pixel + 0.5F) * (float)side / (float)size - 0.5F;
    return CLAMP(at, 0, (float)(side - 1));
}

// Heights are blended, so that the stand-in has contours and not blocks.
static void spread_coarse(Ground *ground, int side, const uint16_t *heights,
                          const uint8_t *biomes) {
    float *places = NEW(float, ground->size), line[MAX_COARSE_SIDE + 1] = {0};
    for (int i = 0; i < ground->size; i++)
        places[i] = sample_at(i, side, ground->size);
    for (int y = 0; y < ground->size; y++) {
        int above = (int)places[y], below = MIN(above + 1, side - 1);
        for (int i = 0; i <= side; i++) // The last sample is there twice.
            line[i] = mix(heights[above * side + MIN(i, side - 1)],
                          heights[below * side + MIN(i, side - 1)], places[y] - (float)above);
        const uint8_t *nearest = biomes + (int)(places[y] + 0.5F) * side;
        for (int left = 0; left < ground->size; left += TILE_SIZE) {
            uint16_t *height = ground_draft(ground, ground_slot(ground, LAYER_HEIGHT, left, y));
            uint8_t *biome = ground_draft(ground, ground_slot(ground, LAYER_BIOME, left, y));
            for (int x = left, at = tile_offset(x, y), end = MIN(left + TILE_SIZE, ground->size);
                 x < end; x++, at++) {
                int before = (int)places[x];
                height[at] =
                    (uint16_t)mix(line[before], line[before + 1], places[x] - (float)before);
                biome[at] = nearest[(int)(places[x] + 0.5F)];
            }
        }
    }
    free(places);
}

static bool take_coarse(Land *land, Reader *reader) {
    int side = (int)reader_below(reader, MAX_COARSE_SIDE + 1);
    Bytes packed_heights = reader_sized(reader), packed_biomes = reader_sized(reader);
    if (reader->failed || side == 0)
        return false;
    uint16_t *heights = NEW(uint16_t, side * side);
    uint8_t *biomes = NEW(uint8_t, side * side);
    bool sound = square_decode(LAYER_HEIGHT, side, packed_heights, heights) &&
                 square_decode(LAYER_BIOME, side, packed_biomes, biomes);
    if (sound) {
        spread_coarse(&land->ground, side, heights, biomes);
        ground_count_biomes(&land->ground, land->biome_counts);
        stamp_all(land);
    }
    free(heights);
    free(biomes);
    return sound;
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
    land->stamps[row * ground->side + column] = ++land->changes;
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

// Fills one tile from the samples of a patch, whose top left is at `left` and `top` from the
// tile's.
static void spread_patch(Layer layer, int shift, const uint16_t *samples, int left, int top,
                         void *tile) {
    int step = 1 << shift;
    for (int i = 0; i < TILE_PIXELS; i++) {
        int x = i % TILE_SIZE - left, y = i / TILE_SIZE - top;
        if (layer == LAYER_BIOME) {
            ((uint8_t *)tile)[i] =
                ((const uint8_t *)
                     samples)[((y + step / 2) >> shift) * PATCH_SIDE + ((x + step / 2) >> shift)];
            continue;
        }
        const uint16_t *at = samples + (y >> shift) * PATCH_SIDE + (x >> shift);
        int across = x & (step - 1), down = y & (step - 1);
        int64_t above = at[0] * (step - across) + at[1] * across;
        int64_t below = at[PATCH_SIDE] * (step - across) + at[PATCH_SIDE + 1] * across;
        ((uint16_t *)tile)[i] =
            (uint16_t)((above * (step - down) + below * down) * PATCH_HEIGHT_STEP >> 2 * shift);
    }
}

static bool take_patch(Land *land, Reader *reader) {
    uint64_t layer = reader_varint(reader);
    int shift = (int)reader_below(reader, MAX_PATCH_SHIFT + 1), tiles = land->ground.side;
    int left = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    int top = (int)reader_below(reader, (uint64_t)divide_up(tiles, 1 << shift)) << shift;
    if (layer >= LAYER_COUNT)
        return !reader->failed;
    uint16_t samples[PATCH_SIDE * PATCH_SIDE], pixels[TILE_PIXELS];
    if (reader->failed || !square_decode(layer, PATCH_SIDE, reader->left, samples))
        return false;
    for (int row = top; row < MIN(top + (1 << shift), tiles); row++)
        for (int column = left; column < MIN(left + (1 << shift), tiles); column++) {
            spread_patch(layer, shift, samples, (left - column) * TILE_SIZE,
                         (top - row) * TILE_SIZE, pixels);
            put_tile(land, layer, column, row, pixels);
        }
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
