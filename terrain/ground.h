// A world's ground: a height and a biome for each pixel, in square tiles.
//
// A sealed tile never changes, and any number of grounds on any threads may share it. Changing a
// pixel swaps in a private draft of its tile, which ground_seal() then seals. So a copy of a ground
// is cheap, and two grounds differ only where their tiles' hashes do.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/words.h"
#include "terrain/heightmap.h"

typedef struct {
    uint64_t low, high;
} TileHash;

typedef struct {
    atomic_int references;
    bool sealed;
    uint8_t biomes;    // A bit for each that it has, once sealed.
    bool is_blank;     // All its pixels are 0. Likewise.
    TileHash hash;     // Of the layer and the pixels, once sealed.
    uint16_t pixels[]; // Heights, or two biomes to an item. Zero beyond the world's edge.
} Tile;

// Holds a reference to each of its tiles.
typedef struct {
    int size;
    float relief; // The height, in pixels, of MAX_HEIGHT.
    int side;     // Tiles along each side.
    Tile **tiles; // Layer by layer, each in rows: see ground_slot().
} Ground;

// Level, at height 0, and all of one biome.
Ground ground_new(int size, float relief, Biome biome);
Ground ground_from_heightmap(const Heightmap *map, float relief, Biome biome);
Ground ground_share(const Ground *ground);
void ground_free(Ground *ground);

// The pixels of one tile, to be changed. Call ground_seal() when the edit is done.
void *ground_draft(Ground *ground, int slot);
void ground_seal(Ground *ground);

// Makes one slot share the tile that another ground of the same size has there.
void ground_adopt(Ground *ground, int slot, const Ground *from);

// Makes one slot share the sealed tile of another slot in the same layer.
void ground_repeat(Ground *ground, int slot, int from_slot);

// A bit for each biome in a sealed ground. The first may be there only beyond the edge.
unsigned ground_biomes(const Ground *ground);
bool ground_is_level(const Ground *ground); // Sealed, and all at height 0.
void ground_count_biomes(const Ground *ground, int counts[BIOME_COUNT]);

static inline int ground_slot_count(const Ground *ground) {
    return LAYER_COUNT * ground->side * ground->side;
}

static inline Layer ground_slot_layer(const Ground *ground, int slot) {
    return (Layer)(slot / (ground->side * ground->side));
}

// Whether the slot before this one is of the same layer.
static inline bool ground_slot_follows(const Ground *ground, int slot) {
    return slot % (ground->side * ground->side) != 0;
}

// Where in `tiles` a pixel's tile is.
static inline int ground_slot(const Ground *ground, Layer layer, int x, int y) {
    return ((int)layer * ground->side + (y >> TILE_SHIFT)) * ground->side + (x >> TILE_SHIFT);
}

// Where in its tile a pixel is.
static inline int tile_offset(int x, int y) {
    return (y & (TILE_SIZE - 1)) * TILE_SIZE + (x & (TILE_SIZE - 1));
}

static inline bool tile_has_hash(const Tile *tile, TileHash hash) {
    return tile->hash.low == hash.low && tile->hash.high == hash.high;
}

static inline bool tile_same(const Tile *a, const Tile *b) {
    return a == b || tile_has_hash(a, b->hash);
}

static inline const uint16_t *ground_height_cell(const Ground *ground, int x, int y) {
    return ground->tiles[ground_slot(ground, LAYER_HEIGHT, x, y)]->pixels + tile_offset(x, y);
}

static inline const uint8_t *ground_biome_cell(const Ground *ground, int x, int y) {
    const Tile *tile = ground->tiles[ground_slot(ground, LAYER_BIOME, x, y)];
    return (const uint8_t *)tile->pixels + tile_offset(x, y);
}

static inline int ground_height(const Ground *ground, int x, int y) {
    return *ground_height_cell(ground, x, y);
}

static inline Biome ground_biome(const Ground *ground, int x, int y) {
    return *ground_biome_cell(ground, x, y);
}

static inline void ground_set_height(Ground *ground, int x, int y, int height) {
    uint16_t *heights = ground_draft(ground, ground_slot(ground, LAYER_HEIGHT, x, y));
    heights[tile_offset(x, y)] = (uint16_t)height;
}

static inline void ground_set_biome(Ground *ground, int x, int y, Biome biome) {
    uint8_t *biomes = ground_draft(ground, ground_slot(ground, LAYER_BIOME, x, y));
    biomes[tile_offset(x, y)] = (uint8_t)biome;
}

// The contour band of a height, from 0 to CONTOUR_BANDS - 1.
static inline int ground_band(int height) {
    return height * CONTOUR_BANDS / (MAX_HEIGHT + 1);
}

// A slope is measured this far to each side, so that the steps of an 8-bit heightmap are not felt.
enum { SLOPE_REACH = 3 };

// Rise over run, pointing uphill.
static inline Point ground_gradient(const Ground *ground, int x, int y) {
    int left = MAX(x - SLOPE_REACH, 0), right = MIN(x + SLOPE_REACH, ground->size - 1);
    int top = MAX(y - SLOPE_REACH, 0), bottom = MIN(y + SLOPE_REACH, ground->size - 1);
    int across = ground_height(ground, right, y) - ground_height(ground, left, y);
    int down = ground_height(ground, x, bottom) - ground_height(ground, x, top);
    float scale = ground->relief / MAX_HEIGHT;
    return (Point){scale * (float)across / (float)(right - left),
                   scale * (float)down / (float)(bottom - top)};
}
