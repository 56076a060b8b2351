#include "core/blend.h"

// A quadratic B-spline, across a cell from 0 to 1. Unlike straight blending, it has no creases.
static float spline(float before, float own, float after, float share) {
    return 0.5F * (before + own) +
           share * (own - before + 0.5F * share * (before - 2 * own + after));
}

static float column_at(Cells cells, int column, float y) {
    int row = (int)y, last = cells.side - 1;
    float near[3];
    for (int i = 0; i < 3; i++)
        near[i] = cells.values[CLAMP(row + i - 1, 0, last) * cells.side + CLAMP(column, 0, last)];
    return spline(near[0], near[1], near[2], y - (float)row);
}

bool blend_row(Cells cells, int x, int y, int count, float *out) {
    float step = 1 / cells.cell, down = ((float)y + 0.5F) * step;
    bool any = false;
    for (int i = 0; i < count;) {
        int column = (int)(((float)(x + i) + 0.5F) * step);
        int end = CLAMP((int)ceilf((float)(column + 1) * cells.cell - 0.5F) - x, i + 1, count);
        float before = column_at(cells, column - 1, down), own = column_at(cells, column, down),
              after = column_at(cells, column + 1, down);
        any |= before + own + after > 0;
        for (; i < end; i++)
            out[i] = spline(before, own, after, ((float)(x + i) + 0.5F) * step - (float)column);
    }
    return any;
}
