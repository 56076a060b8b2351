// A grid of heights in any unit, while it is being made into a Heightmap.
// Every operation takes averages with no negative weight, so none can overshoot.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Owns its values, which run in rows from the top left. NAN marks a gap, where there is no data.
typedef struct {
    int width, height;
    float *values;
} HeightGrid;

typedef struct {
    float low, high;
} HeightGridRange;

HeightGrid height_grid_new(int width, int height);
void height_grid_free(HeightGrid *grid);

static inline int height_grid_count(const HeightGrid *grid) {
    return grid->width * grid->height;
}

// Of the finite values. If there are none, `low` is above `high`.
HeightGridRange height_grid_range(const HeightGrid *grid);

// Continues the ground smoothly across the gaps. At least one value must be known.
// The functions below need a field without gaps.
void height_grid_fill_gaps(HeightGrid *grid);

// A plain slope stays a plain slope. At the same size, nothing changes.
void height_grid_resize(HeightGrid *grid, int width, int height);

// Turns the terraces of values that were rounded to multiples of `step` back into slopes.
// No value moves by more than half a step.
void height_grid_melt_steps(HeightGrid *grid, float step);
