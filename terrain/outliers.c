#include "terrain/outliers.h"

#include "common/maths.h"
#include "common/memory.h"

enum {
    MOST_SAMPLES = 1 << 16,
    FEWEST_LEVELS = 8, // Fewer were painted as terraces on purpose.
    MOST_WIDENINGS = 16,
};

static int compare_floats(const void *a, const void *b) {
    float one = *(const float *)a, other = *(const float *)b;
    return (one > other) - (one < other);
}

// In order. The golden ratio spreads them, so that they do not line up in a few columns.
static int take_samples(const HeightGrid *grid, float zero, float *samples) {
    int total = height_grid_count(grid), count = 0;
    for (int i = 0; i < MIN(total, MOST_SAMPLES); i++) {
        int at = total <= MOST_SAMPLES ? i : (int)(fmod(i * 0.6180339887498949, 1) * total);
        if (!isnan(grid->values[at]) && grid->values[at] != zero)
            samples[count++] = grid->values[at];
    }
    qsort(samples, (size_t)count, sizeof *samples, compare_floats);
    return count;
}

// Heights that are surely ground. No one value counts for much, as a mark may fill half the image,
// and then enough is trimmed from each end to take a few marks and any wild pixels.
static bool find_core(const HeightGrid *grid, float zero, HeightGridRange *core) {
    float *samples = NEW(float, MOST_SAMPLES);
    int count = take_samples(grid, zero, samples), most_alike = MAX(count / 200, 1), kept = 0;
    for (int i = 0; i < count; i++)
        if (kept < most_alike || samples[kept - most_alike] != samples[i])
            samples[kept++] = samples[i];
    int trim = MIN(3 * most_alike, kept / 4), levels = 1;
    for (int i = trim + 1; i < kept - trim; i++)
        levels += samples[i] != samples[i - 1];
    if (kept > 0)
        *core = (HeightGridRange){samples[trim], samples[kept - 1 - trim]};
    free(samples);
    return levels >= FEWEST_LEVELS;
}

// Takes in whatever is no further from the ground than the ground is tall.
static HeightGridRange widen(const HeightGrid *grid, float zero, HeightGridRange ground) {
    float span = ground.high - ground.low, least = ground.low - span, most = ground.high + span;
    for (int i = 0; i < height_grid_count(grid); i++) {
        float value = grid->values[i];
        if (value >= least && value <= most && value != zero)
            ground = (HeightGridRange){MIN(ground.low, value), MAX(ground.high, value)};
    }
    return ground;
}

HeightGridRange outliers_find_ground(const HeightGrid *grid, float zero) {
    HeightGridRange ground = {0};
    if (!find_core(grid, zero, &ground))
        return height_grid_range(grid);
    for (int i = 0; i < MOST_WIDENINGS; i++) {
        HeightGridRange before = ground;
        ground = widen(grid, zero, before);
        if (ground.low == before.low && ground.high == before.high)
            break;
    }
    float shore = (ground.high - ground.low) / 10; // A real sea has a coast at least so low.
    if (zero >= ground.low - shore && zero <= ground.high + shore)
        ground = (HeightGridRange){MIN(ground.low, zero), MAX(ground.high, zero)};
    return ground;
}
