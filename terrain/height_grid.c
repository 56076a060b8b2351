#include "terrain/height_grid.h"

#include <string.h>

#include "common/maths.h"
#include "common/memory.h"

HeightGrid height_grid_new(int width, int height) {
    return (HeightGrid){width, height, memory_new(width * height, sizeof(float))};
}

void height_grid_free(HeightGrid *grid) {
    free(grid->values);
    *grid = (HeightGrid){0};
}

HeightGridRange height_grid_range(const HeightGrid *grid) {
    HeightGridRange range = {INFINITY, -INFINITY};
    for (int i = 0; i < height_grid_count(grid); i++) {
        float value = grid->values[i];
        if (value < range.low && isfinite(value))
            range.low = value;
        if (value > range.high && isfinite(value))
            range.high = value;
    }
    return range;
}

// How each pixel of a new row or column is mixed from `width` neighbouring pixels of the old.
typedef struct {
    int width;
    int *first;
    float *weights;
} Filter;

static double cubic_spline(double distance) {
    double far = MAX(2 - fabs(distance), 0), near = MAX(1 - fabs(distance), 0);
    return (far * far * far - 4 * near * near * near) / 6;
}

// A cubic B-spline has no creases. Corners map to corners, and the slope is carried on past each
// end, so there is no level margin.
static void weigh_to_enlarge(float *weights, int first, double centre, int from) {
    for (int i = (int)centre - 1; i <= (int)centre + 2 && i <= from; i++) {
        float weight = (float)cubic_spline(i - centre);
        if (i >= 0 && i < from) {
            weights[i - first] += weight;
        } else {
            weights[(i < 0 ? 0 : from - 1) - first] += 2 * weight;
            weights[(i < 0 ? 1 : from - 2) - first] -= weight;
        }
    }
}

static double area_of_tent_before(double x) {
    x = CLAMP(x, -1, 1);
    return 0.5 + x - x * fabs(x) / 2;
}

// The mean, over the new pixel's width, of straight lines drawn between the old pixels.
static void weigh_to_shrink(float *weights, int first, double centre, int from, double ratio) {
    double left = centre - ratio / 2, right = centre + ratio / 2;
    for (int i = (int)floor(left); i < right + 1; i++) {
        double area = area_of_tent_before(right - i) - area_of_tent_before(left - i);
        weights[CLAMP(i, 0, from - 1) - first] += (float)(area / ratio);
    }
}

static Filter filter_new(int from, int to) {
    double ratio = (double)from / to;
    Filter filter = {MIN(to == from ? 1 : to > from ? 4 : (int)ratio + 4, from), NEW(int, to)};
    filter.weights = NEW(float, filter.width *to);
    for (int i = 0; i < to; i++) {
        double centre = to > from ? (double)i * (from - 1) / (to - 1) : (i + 0.5) * ratio - 0.5;
        int first = to == from ? i : (int)floor(centre - (to > from ? 1 : ratio / 2));
        filter.first[i] = CLAMP(first, 0, from - filter.width);
        float *weights = filter.weights + i * filter.width;
        if (filter.width == 1)
            weights[0] = 1;
        else if (to > from)
            weigh_to_enlarge(weights, filter.first[i], centre, from);
        else
            weigh_to_shrink(weights, filter.first[i], centre, from, ratio);
    }
    return filter;
}

static void filter_free(Filter *filter) {
    free(filter->first);
    free(filter->weights);
}

// Both passes mix differences from the first pixel, so that level ground stays exactly level.
static void mix_rows(const Filter *filter, const HeightGrid *grid, int y, float *restrict out) {
    const float *weights = filter->weights + y * filter->width;
    const float *base = grid->values + filter->first[y] * grid->width;
    memset(out, 0, (size_t)grid->width * sizeof *out);
    for (int i = 1; i < filter->width; i++)
        for (int x = 0; x < grid->width; x++)
            out[x] += weights[i] * (base[i * grid->width + x] - base[x]);
    for (int x = 0; x < grid->width; x++)
        out[x] += base[x];
}

static void mix_columns(const Filter *filter, const float *row, int size, float *restrict out) {
    for (int x = 0; x < size; x++) {
        const float *weights = filter->weights + x * filter->width, *base = row + filter->first[x];
        float sum = 0;
        for (int i = 1; i < filter->width; i++)
            sum += weights[i] * (base[i] - base[0]);
        out[x] = base[0] + sum;
    }
}

void height_grid_resize(HeightGrid *grid, int width, int height) {
    if (width == grid->width && height == grid->height)
        return;
    Filter across = filter_new(grid->width, width), down = filter_new(grid->height, height);
    HeightGrid resized = height_grid_new(width, height);
    float *row = NEW(float, grid->width);
    for (int y = 0; y < height; y++) {
        mix_rows(&down, grid, y, row);
        mix_columns(&across, row, width, resized.values + y * width);
    }
    free(row);
    filter_free(&across);
    filter_free(&down);
    height_grid_free(grid);
    *grid = resized;
}

// Each value is the mean of those that are known among four.
static HeightGrid halve_around_gaps(const HeightGrid *grid) {
    HeightGrid half = height_grid_new(divide_up(grid->width, 2), divide_up(grid->height, 2));
    for (int y = 0; y < half.height; y++) {
        for (int x = 0; x < half.width; x++) {
            double sum = 0;
            int known = 0;
            for (int i = 0; i < 4; i++) {
                int column = MIN(2 * x + i % 2, grid->width - 1);
                int row = MIN(2 * y + i / 2, grid->height - 1);
                float value = grid->values[row * grid->width + column];
                if (!isnan(value)) {
                    sum += value;
                    known++;
                }
            }
            half.values[y * half.width + x] = known ? (float)(sum / known) : NAN;
        }
    }
    return half;
}

static void relax_gaps(HeightGrid *grid, const uint8_t *gaps) {
    int width = grid->width, last = width - 1;
    for (int y = 0; y < grid->height; y++) {
        float *row = grid->values + y * width;
        const float *above = y > 0 ? row - width : row;
        const float *below = y < grid->height - 1 ? row + width : row;
        for (int parity = 0; parity < 2; parity++) // So that no pixel waits for the one before.
            for (int x = parity; x < width; x += 2)
                if (gaps[y * width + x])
                    row[x] =
                        ((row[MAX(x - 1, 0)] + row[MIN(x + 1, last)]) + (above[x] + below[x])) / 4;
    }
}

// Like a sheet stretched over the gaps: a copy of half the size is filled first, and gives the
// starting values, which then settle towards the mean of their neighbours.
// NOLINTNEXTLINE(misc-no-recursion): each call halves the size.
void height_grid_fill_gaps(HeightGrid *grid) {
    int width = grid->width, count = height_grid_count(grid), missing = 0;
    uint8_t *gaps = NEW(uint8_t, count);
    for (int i = 0; i < count; i++)
        missing += gaps[i] = isnan(grid->values[i]) != 0;
    if (missing > 0 && count > 1) {
        HeightGrid half = halve_around_gaps(grid);
        height_grid_fill_gaps(&half);
        for (int y = 0; y < grid->height; y++)
            for (int x = 0; x < width; x++)
                if (gaps[y * width + x])
                    grid->values[y * width + x] = half.values[y / 2 * half.width + x / 2];
        height_grid_free(&half);
        for (int pass = 0; pass < (width > 1024 ? 4 : 16); pass++)
            relax_gaps(grid, gaps);
    }
    free(gaps);
}

// Both blurs narrow their window evenly near an edge, which leaves a plain slope alone.
static int reach_within(int at, int size, int reach) {
    return MIN(reach, MIN(at, size - 1 - at));
}

static void blur_across(float *row, int size, int reach, double *sums) {
    sums[0] = 0;
    for (int x = 0; x < size; x++)
        sums[x + 1] = sums[x] + row[x];
    for (int x = 0; x < size; x++) {
        int near = reach_within(x, size, reach);
        row[x] = (float)((sums[x + near + 1] - sums[x - near]) / (2 * near + 1));
    }
}

static void blur_down(const HeightGrid *grid, int reach, double *sums, HeightGrid *out) {
    int width = grid->width, top = 0, bottom = 0; // `sums` holds the rows from top, up to bottom.
    memset(sums, 0, (size_t)width * sizeof *sums);
    for (int y = 0; y < grid->height; y++) {
        int near = reach_within(y, grid->height, reach);
        for (; bottom <= y + near; bottom++)
            for (int x = 0; x < width; x++)
                sums[x] += grid->values[bottom * width + x];
        for (; top < y - near; top++)
            for (int x = 0; x < width; x++)
                sums[x] -= grid->values[top * width + x];
        for (int x = 0; x < width; x++)
            out->values[y * width + x] = (float)(sums[x] / (2 * near + 1));
    }
}

// Blurs, widely and then ever more finely, and each time pulls the result back to heights that
// would round to those given. So wide terraces melt, while cliffs and fine detail stay.
void height_grid_melt_steps(HeightGrid *grid, float step) {
    static const int reaches[] = {16, 8, 4, 2, 2, 1};
    int width = grid->width;
    HeightGrid melted = height_grid_new(width, grid->height),
               spare = height_grid_new(width, grid->height);
    double *sums = NEW(double, width + 1);
    for (size_t pass = 0; pass < COUNT_OF(reaches); pass++) {
        blur_down(pass == 0 ? grid : &melted, reaches[pass], sums, &spare);
        SWAP(melted, spare);
        for (int y = 0; y < grid->height; y++) {
            float *row = melted.values + y * width;
            const float *given = grid->values + y * width;
            blur_across(row, width, reaches[pass], sums);
            for (int x = 0; x < width; x++) {
                float raised = MAX(row[x], given[x] - step / 2);
                row[x] = MIN(raised, given[x] + step / 2);
            }
        }
    }
    free(sums);
    height_grid_free(&spare);
    height_grid_free(grid);
    *grid = melted;
}
