#include "sim/grid.h"

#include <string.h>

#include "common/memory.h"

enum { CELLS_PER_ENTRY = 3 }; // At most, so that sorting costs no more than the entries do.

GridEntry *grid_begin(Grid *grid, Space space, int count) {
    if (!grid->given || count > grid->capacity) {
        grid->capacity = (int)memory_headroom((size_t)count);
        RESIZE(grid->given, grid->capacity);
        RESIZE(grid->entries, grid->capacity);
        RESIZE(grid->slots, grid->capacity);
    }
    grid->space = space;
    grid->count = count;
    return grid->given;
}

static void lay_out(Grid *grid, float cell_width, float cell_height) {
    float size = grid->space.size;
    float wanted = size / cell_width * (size / cell_height);
    float coarseness = sqrtf(MAX(1, wanted / (float)(CELLS_PER_ENTRY * grid->count + 1)));
    grid->columns = MAX(1, (int)(size / (cell_width * coarseness)));
    grid->rows = MAX(1, (int)(size / (cell_height * coarseness)));
    grid->columns_per_pixel = (float)grid->columns / size;
    grid->rows_per_pixel = (float)grid->rows / size;
}

// A counting sort, which keeps the given order within a cell.
void grid_sort(Grid *grid, float cell_width, float cell_height) {
    lay_out(grid, cell_width, cell_height);
    int cells = grid->rows * grid->columns;
    RESERVE(grid->starts, grid->starts_capacity, cells + 1);
    memset(grid->starts, 0, (size_t)(cells + 1) * sizeof *grid->starts);

    const Grid g = *grid; // A copy, which the compiler knows that no store below can change.
    for (int i = 0; i < g.count; i++)
        g.slots[i] = grid_row(&g, g.given[i].y) * g.columns + grid_column(&g, g.given[i].x);
    for (int i = 0; i < g.count; i++)
        g.starts[g.slots[i]]++;
#pragma GCC unroll 4
    for (int cell = 0, total = 0; cell <= cells; cell++)
        g.starts[cell] = total += g.starts[cell];
    for (int i = g.count - 1; i >= 0; i--)
        g.entries[g.slots[i] = --g.starts[g.slots[i]]] = g.given[i];
}

void grid_free(Grid *grid) {
    free(grid->given);
    free(grid->entries);
    free(grid->slots);
    free(grid->starts);
    *grid = (Grid){0};
}
