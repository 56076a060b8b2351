// Turns a square grid of values into a smooth surface, in which no cell's outline shows.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/maths.h"

#define BLEND_REACH 1.0F // How many cells beyond its own a value shows.

// Borrows its values, which are in rows from the top left.
typedef struct {
    const uint8_t *values;
    int side;
    float cell; // Pixels along a cell's side.
} Cells;

// The values at the middles of `count` pixels, from the one whose corner is at (x, y) rightwards.
// Returns whether any is above 0.
bool blend_row(Cells cells, int x, int y, int count, float *out);
