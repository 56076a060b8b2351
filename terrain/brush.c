#include "terrain/brush.h"

#include <string.h>

#include "common/memory.h"
#include "terrain/stroke.h"

// At full strength, a stroke moves the ground by this share of the brush's radius. So its sides
// are as steep with any brush, and in any world.
static const float SCULPT_RISE = 0.25F;

static void paint_pixel(Ground *ground, int x, int y, Biome biome) {
    if (ground_biome(ground, x, y) != biome)
        ground_set_biome(ground, x, y, biome);
}

typedef struct {
    Ground *ground;
    Biome biome;
} Painter;

static void paint_patch(void *context, const Patch *patch) {
    const Painter *painter = context;
    int width = MIN(painter->ground->size - patch->x, PATCH_SIZE);
    int height = MIN(painter->ground->size - patch->y, PATCH_SIZE);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (patch->spread[y * PATCH_SIZE + x] <= 1)
                paint_pixel(painter->ground, patch->x + x, patch->y + y, painter->biome);
}

void brush_paint(Ground *ground, const Stroke *stroke, Biome biome) {
    stroke_visit(stroke, ground->size, false, paint_patch, &(Painter){ground, biome});
}

typedef struct {
    uint16_t x, y;
} Seed;

typedef struct {
    int size;
    uint8_t *open; // For each pixel, whether it is in the band and not yet painted.
    Seed *seeds;
    size_t count, capacity;
} Flood;

// Adds a seed for each open run in a part of a row.
static void flood_seed(Flood *flood, int left, int right, int y) {
    if (y < 0 || y >= flood->size)
        return;
    const uint8_t *row = flood->open + y * flood->size;
    const uint8_t *at = row + left, *end = row + right;
    while (at && (at = memchr(at, 1, (size_t)(end - at)))) {
        RESERVE(flood->seeds, flood->capacity, flood->count + 1);
        flood->seeds[flood->count++] = (Seed){(uint16_t)(at - row), (uint16_t)y};
        at = memchr(at, 0, (size_t)(end - at));
    }
}

static uint8_t *mark_band(const Ground *ground, int band) {
    uint8_t *marks = NEW(uint8_t, ground->size * ground->size);
    for (int y = 0; y < ground->size; y++) {
        for (int left = 0; left < ground->size; left += TILE_SIZE) {
            const Tile *tile = ground->tiles[ground_slot(ground, LAYER_HEIGHT, left, y)];
            const uint16_t *heights = tile->pixels + tile_offset(left, y);
            uint8_t *row = marks + y * ground->size + left;
            for (int x = 0, width = MIN(ground->size - left, TILE_SIZE); x < width; x++)
                row[x] = ground_band(heights[x]) == band;
        }
    }
    return marks;
}

void brush_fill(Ground *ground, Point start, Biome biome) {
    int size = ground->size;
    if (!(start.x >= 0 && start.y >= 0 && start.x <= (float)size && start.y <= (float)size))
        return;
    int x = MIN((int)start.x, size - 1), y = MIN((int)start.y, size - 1);
    Flood flood = {size, mark_band(ground, ground_band(ground_height(ground, x, y)))};
    flood_seed(&flood, x, x + 1, y);
    while (flood.count > 0) {
        Seed seed = flood.seeds[--flood.count];
        uint8_t *row = flood.open + seed.y * size;
        if (!row[seed.x])
            continue;
        int left = seed.x;
        while (left > 0 && row[left - 1])
            left--;
        int right = left;
        for (; right < size && row[right]; right++) {
            row[right] = 0;
            paint_pixel(ground, right, seed.y, biome);
        }
        flood_seed(&flood, left, right, seed.y - 1);
        flood_seed(&flood, left, right, seed.y + 1);
    }
    free(flood.seeds);
    free(flood.open);
}

// The heights in a box as they were before a stroke, summed from its top left corner. The sums
// wrap round, which does no harm: those of the small windows taken from them always fit.
typedef struct {
    int left, top, width, height;
    uint32_t *sums; // (width + 1) by (height + 1).
} HeightSums;

static HeightSums sum_heights(const Ground *ground, Path path, float margin) {
    float size = (float)ground->size;
    Point low = {size, size}, high = {0, 0};
    for (int i = 0; i < path.count; i++) {
        low = (Point){MIN(low.x, path.points[i].x), MIN(low.y, path.points[i].y)};
        high = (Point){MAX(high.x, path.points[i].x), MAX(high.y, path.points[i].y)};
    }
    HeightSums box = {(int)MAX(low.x - margin, 0), (int)MAX(low.y - margin, 0)};
    box.width = MAX((int)MIN(high.x + margin, size) - box.left, 0);
    box.height = MAX((int)MIN(high.y + margin, size) - box.top, 0);
    int stride = box.width + 1;
    box.sums = NEW(uint32_t, stride *(box.height + 1));
    for (int y = 0; y < box.height; y++) {
        uint32_t *above = box.sums + y * stride + 1, along = 0;
        for (int x = 0; x < box.width; x++) {
            along += (uint32_t)ground_height(ground, box.left + x, box.top + y);
            above[stride + x] = above[x] + along;
        }
    }
    return box;
}

// The window shrinks evenly at the world's edge, so that smoothing leaves a plain slope alone.
static float mean_height(const HeightSums *box, int x, int y, int reach) {
    x -= box->left;
    y -= box->top;
    int across = MIN(reach, MIN(x, box->width - 1 - x));
    int down = MIN(reach, MIN(y, box->height - 1 - y));
    const uint32_t *top = box->sums + (y - down) * (box->width + 1) + x;
    const uint32_t *bottom = box->sums + (y + down + 1) * (box->width + 1) + x;
    uint32_t sum = bottom[across + 1] - bottom[-across] - top[across + 1] + top[-across];
    return (float)((double)sum / ((2 * across + 1) * (2 * down + 1)));
}

typedef struct {
    Ground *ground;
    float strength;
    float rise;        // In steps of height, when raising or lowering.
    int reach;         // Of the window to average over, when smoothing.
    HeightSums before; // Likewise.
} Sculptor;

static void sculpt_patch(void *context, const Patch *patch) {
    const Sculptor *sculptor = context;
    Ground *ground = sculptor->ground;
    int width = MIN(ground->size - patch->x, PATCH_SIZE);
    int height = MIN(ground->size - patch->y, PATCH_SIZE);
    int slot = ground_slot(ground, LAYER_HEIGHT, patch->x, patch->y);
    uint16_t *draft = NULL;
    for (int row = 0; row < height; row++) {
        for (int column = 0; column < width; column++) {
            float spread = patch->spread[row * PATCH_SIZE + column];
            if (spread >= 1)
                continue;
            int x = patch->x + column, y = patch->y + row;
            int old = ground->tiles[slot]->pixels[tile_offset(x, y)];
            float change = sculptor->before.sums
                               ? mean_height(&sculptor->before, x, y, sculptor->reach) - (float)old
                               : sculptor->rise;
            float moved = (float)old + change * sculptor->strength * squared(1 - spread);
            int rounded = (int)(CLAMP(moved, 0, MAX_HEIGHT) + 0.5F);
            if (rounded == old)
                continue;
            if (!draft)
                draft = ground_draft(ground, slot);
            draft[tile_offset(x, y)] = (uint16_t)rounded;
        }
    }
}

void brush_sculpt(Ground *ground, const Stroke *stroke, SculptMode mode, float strength) {
    float radius = stroke_radius(stroke);
    Sculptor sculptor = {ground, strength};
    if (mode == SCULPT_SMOOTH) {
        sculptor.reach = (int)CLAMP(radius / 3, 1, MAX_BRUSH_SIZE / 2.0F);
        sculptor.before = sum_heights(ground, stroke->path, radius + (float)sculptor.reach + 2);
    } else {
        float rise = SCULPT_RISE * radius * MAX_HEIGHT / MAX(ground->relief, 1);
        sculptor.rise = mode == SCULPT_RAISE ? rise : -rise;
    }
    stroke_visit(stroke, ground->size, true, sculpt_patch, &sculptor);
    free(sculptor.before.sums);
}
