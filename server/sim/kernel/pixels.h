// One pixel of the ground for each lane. The ground of a large world is far too big for the caches,
// so a pixel is found and fetched early, and read after the scans.
#pragma once

#include "sim/kernel/lanes.h"
#include "terrain/ground.h"

typedef struct {
    const void *at[LANES];
} Pixels;

INLINE void pixels_fetch(Pixels *pixels, const Ground *ground, Layer layer, Ints x, Ints y) {
    Tile *const *tiles = ground->tiles + ground_slot(ground, layer, 0, 0);
    Ints slots = (y >> TILE_SHIFT) * ground->side + (x >> TILE_SHIFT);
    Ints bytes = ((y & (TILE_SIZE - 1)) << TILE_SHIFT | (x & (TILE_SIZE - 1)))
                 << (layer == LAYER_HEIGHT);
    for (int lane = 0; lane < LANES; lane++) {
        pixels->at[lane] = (const char *)tiles[slots[lane]]->pixels + bytes[lane];
        __builtin_prefetch(pixels->at[lane], 0, 2);
    }
}

INLINE Biome pixels_biome(const Pixels *pixels, int lane) {
    return *(const uint8_t *)pixels->at[lane];
}
