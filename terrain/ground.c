#include "terrain/ground.h"

#include <string.h>
#include <xxhash.h>

#include "common/assert.h"
#include "common/memory.h"

static size_t layer_bytes(Layer layer) {
    return layer == LAYER_HEIGHT ? TILE_PIXELS * sizeof(uint16_t) : TILE_PIXELS;
}

static Tile *tile_new(Layer layer) {
    Tile *tile = memory_new(1, sizeof *tile + layer_bytes(layer));
    atomic_init(&tile->references, 1);
    return tile;
}

static void tile_seal(Tile *tile, Layer layer) {
    XXH128_hash_t hash = XXH3_128bits_withSeed(tile->pixels, layer_bytes(layer), layer);
    tile->hash = (TileHash){hash.low64, hash.high64};
    unsigned biomes = 0;
    for (int i = 0; layer == LAYER_BIOME && i < TILE_PIXELS; i++)
        biomes |= 1U << ((const uint8_t *)tile->pixels)[i];
    tile->biomes = (uint8_t)biomes;
    tile->is_blank = tile->pixels[0] == 0 && memcmp(tile->pixels, tile->pixels + 1,
                                                    layer_bytes(layer) - sizeof *tile->pixels) == 0;
    tile->sealed = true;
}

static Tile *tile_retain(Tile *tile) {
    ASSERT(tile->references > 0);
    atomic_fetch_add(&tile->references, 1);
    return tile;
}

static void tile_release(Tile *tile) {
    if (atomic_fetch_sub(&tile->references, 1) == 1)
        free(tile);
}

static Tile *even_tile(Layer layer, int value, int width, int height) {
    Tile *tile = tile_new(layer);
    for (int y = 0; value && y < height; y++)
        memset((uint8_t *)tile->pixels + y * TILE_SIZE, value, (size_t)width);
    tile_seal(tile, layer);
    return tile;
}

Ground ground_new(int size, float relief, Biome biome) {
    Ground ground = {size, relief, divide_up(size, TILE_SIZE)};
    ground.tiles = NEW(Tile *, ground_slot_count(&ground));
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        int value = layer == LAYER_BIOME ? (int)biome : 0;
        Tile *whole = even_tile(layer, value, TILE_SIZE, TILE_SIZE);
        for (int y = 0; y < size; y += TILE_SIZE) {
            for (int x = 0; x < size; x += TILE_SIZE) {
                int width = MIN(size - x, TILE_SIZE), height = MIN(size - y, TILE_SIZE);
                ground.tiles[ground_slot(&ground, layer, x, y)] =
                    width * height == TILE_PIXELS ? tile_retain(whole)
                                                  : even_tile(layer, value, width, height);
            }
        }
        tile_release(whole);
    }
    return ground;
}

Ground ground_from_heightmap(const Heightmap *map, float relief, Biome biome) {
    Ground ground = ground_new(map->size, relief, biome);
    for (int y = 0; y < map->size; y++) {
        for (int x = 0; x < map->size; x += TILE_SIZE) {
            uint16_t *heights = ground_draft(&ground, ground_slot(&ground, LAYER_HEIGHT, x, y));
            memcpy(heights + tile_offset(x, y), map->heights + y * map->size + x,
                   MIN(map->size - x, TILE_SIZE) * sizeof *heights);
        }
    }
    ground_seal(&ground);
    return ground;
}

Ground ground_share(const Ground *ground) {
    Ground copy = *ground;
    copy.tiles = NEW(Tile *, ground_slot_count(ground));
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        copy.tiles[slot] = tile_retain(ground->tiles[slot]);
    return copy;
}

void ground_free(Ground *ground) {
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        tile_release(ground->tiles[slot]);
    free(ground->tiles);
    *ground = (Ground){0};
}

void *ground_draft(Ground *ground, int slot) {
    ASSERT(slot >= 0 && slot < ground_slot_count(ground));
    Tile *tile = ground->tiles[slot];
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyser cannot count references.
    if (tile->sealed) {
        Layer layer = ground_slot_layer(ground, slot);
        ground->tiles[slot] = tile_new(layer);
        memcpy(ground->tiles[slot]->pixels, tile->pixels, layer_bytes(layer));
        tile_release(tile);
    }
    return ground->tiles[slot]->pixels;
}

void ground_seal(Ground *ground) {
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        if (!ground->tiles[slot]->sealed)
            tile_seal(ground->tiles[slot], ground_slot_layer(ground, slot));
}

static void share_tile(Ground *ground, int slot, Tile *tile) {
    Tile *old = ground->tiles[slot];
    ground->tiles[slot] = tile_retain(tile);
    tile_release(old);
}

void ground_adopt(Ground *ground, int slot, const Ground *from) {
    ASSERT(ground->size == from->size);
    share_tile(ground, slot, from->tiles[slot]);
}

void ground_repeat(Ground *ground, int slot, int from_slot) {
    share_tile(ground, slot, ground->tiles[from_slot]);
}

unsigned ground_biomes(const Ground *ground) {
    unsigned biomes = 0;
    for (int slot = ground_slot(ground, LAYER_BIOME, 0, 0); slot < ground_slot_count(ground);
         slot++)
        biomes |= ground->tiles[slot]->biomes;
    return biomes;
}

bool ground_is_level(const Ground *ground) {
    bool is_level = true;
    for (int slot = 0; is_level && slot < ground->side * ground->side; slot++)
        is_level = ground->tiles[slot]->is_blank;
    return is_level;
}

void ground_count_biomes(const Ground *ground, int counts[BIOME_COUNT]) {
    memset(counts, 0, BIOME_COUNT * sizeof *counts);
    for (int y = 0; y < ground->size; y++)
        for (int x = 0; x < ground->size; x++)
            counts[ground_biome(ground, x, y)]++;
}
