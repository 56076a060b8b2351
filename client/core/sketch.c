#include "core/sketch.h"

#include "common/memory.h"
#include "core/geometry.h"
#include "proto/square.h"

struct Sketch {
    int references;
    int side;
    int world_size;       // 0 for a patch,
    int left, top, shift; // which has these.
    uint16_t samples[];   // Heights, or two biomes to an item.
};

static Sketch *decode(Layer layer, const Sketch *shape, Bytes packed) {
    size_t count = (size_t)shape->side * (size_t)shape->side;
    Sketch *sketch = memory_new(1, sizeof *shape + count * sizeof(uint16_t));
    *sketch = *shape;
    if (square_decode(layer, shape->side, packed, sketch->samples))
        return sketch_retain(sketch);
    free(sketch);
    return NULL;
}

Sketch *sketch_of_world(Layer layer, int world_size, int side, Bytes packed) {
    return decode(layer, &(Sketch){.side = side, .world_size = world_size}, packed);
}

Sketch *sketch_of_patch(Layer layer, int left, int top, int shift, Bytes packed) {
    return decode(layer, &(Sketch){.side = PATCH_SIDE, .left = left, .top = top, .shift = shift},
                  packed);
}

Sketch *sketch_retain(Sketch *sketch) {
    if (sketch)
        sketch->references++;
    return sketch;
}

void sketch_release(Sketch *sketch) {
    if (sketch && --sketch->references == 0)
        free(sketch);
}

// Where a pixel's centre is among the samples along one side of the coarse picture.
static float coarse_place(const Sketch *sketch, int pixel) {
    float at = ((float)pixel + 0.5F) * (float)sketch->side / (float)sketch->world_size - 0.5F;
    return CLAMP(at, 0, (float)(sketch->side - 1));
}

// Heights are blended, so that a sketch has contours and not blocks.
static int coarse_height(const Sketch *sketch, int x, int y) {
    float across = coarse_place(sketch, x), down = coarse_place(sketch, y);
    int column = (int)across, row = (int)down, last = sketch->side - 1;
    const uint16_t *at = sketch->samples + row * sketch->side + column;
    int right = column < last, below = row < last ? sketch->side : 0;
    down -= (float)row;
    return (int)mix(mix(at[0], at[below], down), mix(at[right], at[below + right], down),
                    across - (float)column);
}

static int patch_height(const Sketch *sketch, int x, int y) {
    int shift = sketch->shift, step = 1 << shift;
    const uint16_t *at = sketch->samples + (y >> shift) * PATCH_SIDE + (x >> shift);
    int across = x & (step - 1), down = y & (step - 1);
    int64_t above = at[0] * (step - across) + at[1] * across;
    int64_t below = at[PATCH_SIDE] * (step - across) + at[PATCH_SIDE + 1] * across;
    return (uint16_t)((above * (step - down) + below * down) * PATCH_HEIGHT_STEP >> 2 * shift);
}

int sketch_height(const Sketch *sketch, int x, int y) {
    return sketch->world_size ? coarse_height(sketch, x, y)
                              : patch_height(sketch, x - sketch->left, y - sketch->top);
}

// Along one side. `start` is the patch's first pixel.
static int nearest_sample(const Sketch *sketch, int pixel, int start) {
    return sketch->world_size ? (int)(coarse_place(sketch, pixel) + 0.5F)
                              : (pixel - start + (1 << sketch->shift) / 2) >> sketch->shift;
}

Biome sketch_biome(const Sketch *sketch, int x, int y) {
    const uint8_t *biomes = (const uint8_t *)sketch->samples;
    return biomes[nearest_sample(sketch, y, sketch->top) * sketch->side +
                  nearest_sample(sketch, x, sketch->left)];
}
