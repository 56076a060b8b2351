#include "core/coarse_ground.h"

#include "common/memory.h"
#include "core/geometry.h"
#include "proto/square.h"

struct CoarseGround {
    int references;
    int side;
    int world_size;       // 0 for a patch,
    int left, top, shift; // which has these.
    uint16_t samples[];   // Heights, or two biomes to an item.
};

static CoarseGround *decode(Layer layer, const CoarseGround *shape, Bytes packed) {
    size_t count = (size_t)shape->side * (size_t)shape->side;
    CoarseGround *coarse = memory_new(1, sizeof *shape + count * sizeof(uint16_t));
    *coarse = *shape;
    if (square_decode(layer, shape->side, packed, coarse->samples))
        return coarse_ground_retain(coarse);
    free(coarse);
    return NULL;
}

CoarseGround *coarse_ground_of_world(Layer layer, int world_size, int side, Bytes packed) {
    return decode(layer, &(CoarseGround){.side = side, .world_size = world_size}, packed);
}

CoarseGround *coarse_ground_of_patch(Layer layer, int left, int top, int shift, Bytes packed) {
    return decode(layer,
                  &(CoarseGround){.side = PATCH_SIDE, .left = left, .top = top, .shift = shift},
                  packed);
}

CoarseGround *coarse_ground_retain(CoarseGround *coarse) {
    if (coarse)
        coarse->references++;
    return coarse;
}

void coarse_ground_release(CoarseGround *coarse) {
    if (coarse && --coarse->references == 0)
        free(coarse);
}

// Where a pixel's centre is among the samples along one side of the coarse picture.
static float coarse_place(const CoarseGround *coarse, int pixel) {
    float at = ((float)pixel + 0.5F) * (float)coarse->side / (float)coarse->world_size - 0.5F;
    return CLAMP(at, 0, (float)(coarse->side - 1));
}

// Heights are blended, so that a sketch has contours and not blocks.
static int coarse_height(const CoarseGround *coarse, int x, int y) {
    float across = coarse_place(coarse, x), down = coarse_place(coarse, y);
    int column = (int)across, row = (int)down, last = coarse->side - 1;
    const uint16_t *at = coarse->samples + row * coarse->side + column;
    int right = column < last, below = row < last ? coarse->side : 0;
    down -= (float)row;
    return (int)mix(mix(at[0], at[below], down), mix(at[right], at[below + right], down),
                    across - (float)column);
}

static int patch_height(const CoarseGround *coarse, int x, int y) {
    int shift = coarse->shift, step = 1 << shift;
    const uint16_t *at = coarse->samples + (y >> shift) * PATCH_SIDE + (x >> shift);
    int across = x & (step - 1), down = y & (step - 1);
    int64_t above = at[0] * (step - across) + at[1] * across;
    int64_t below = at[PATCH_SIDE] * (step - across) + at[PATCH_SIDE + 1] * across;
    return (uint16_t)((above * (step - down) + below * down) * PATCH_HEIGHT_STEP >> 2 * shift);
}

int coarse_ground_height(const CoarseGround *coarse, int x, int y) {
    return coarse->world_size ? coarse_height(coarse, x, y)
                              : patch_height(coarse, x - coarse->left, y - coarse->top);
}

// Along one side. `start` is the patch's first pixel.
static int nearest_sample(const CoarseGround *coarse, int pixel, int start) {
    return coarse->world_size ? (int)(coarse_place(coarse, pixel) + 0.5F)
                              : (pixel - start + (1 << coarse->shift) / 2) >> coarse->shift;
}

Biome coarse_ground_biome(const CoarseGround *coarse, int x, int y) {
    const uint8_t *biomes = (const uint8_t *)coarse->samples;
    return biomes[nearest_sample(coarse, y, coarse->top) * coarse->side +
                  nearest_sample(coarse, x, coarse->left)];
}
