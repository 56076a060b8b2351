// Things sorted by where they are, so that those near a place can be found without the rest.
//
// Cells lie in rows, and a row's things are contiguous. So a search reads one run for each row,
// and cells can be narrow at no cost.
#pragma once

#include "sim/space.h"

typedef struct {
    float x, y;
    union {
        float z;      // Of an animal among its own species.
        float radius; // Of an obstacle, or of a walker's body among all walkers.
    };
    int index; // In the world's list of animals or of obstacles.
} GridEntry;

// Owns its arrays, which it keeps for the next use. Starts as {0}.
typedef struct {
    Space space;
    int count, capacity;
    GridEntry *given;   // In the caller's order.
    GridEntry *entries; // By row, then column, then the caller's order. A place in here is a slot.
    int *slots;         // The slot of each of `given`.

    int rows, columns;
    float rows_per_pixel, columns_per_pixel;
    int *starts; // The first slot of each cell, and then `count`.
    int starts_capacity;
} Grid;

// Returns `count` entries for the caller to fill before grid_sort().
GridEntry *grid_begin(Grid *grid, Space space, int count);

// Cells are about this many pixels in size, or larger if that would leave most of them empty.
void grid_sort(Grid *grid, float cell_width, float cell_height);
void grid_free(Grid *grid);

static inline int grid_row(const Grid *grid, float y) {
    int row = (int)(y * grid->rows_per_pixel);
    return CLAMP(row, 0, grid->rows - 1);
}

static inline int grid_column(const Grid *grid, float x) {
    int column = (int)(x * grid->columns_per_pixel);
    return CLAMP(column, 0, grid->columns - 1);
}

// The cells that one side of the seam has under a box.
typedef struct {
    int first_row, last_row, first_column, last_column;
    Point shift; // Added to the box, it brings it over these cells.
} Area;

typedef struct {
    Area items[9]; // The world, and its eight neighbouring images if it wraps.
    int count;
} Areas;

// Finds every entry within `reach` of the box, and some more. Entries come in the same order
// whatever the box, so a sum over those in range of one animal does not depend on who shares its
// search.
static inline void grid_search(const Grid *grid, Aabb box, float reach, Areas *found) {
    found->count = 0;
    if (grid->count == 0)
        return;
    box = aabb_grown(box, reach + 0.01F); // More than any rounding in a distance.
    float size = grid->space.size;
    bool wraps = grid->space.wraps;
    for (int down = -(wraps && box.bottom >= size); down <= (wraps && box.top <= 0); down++) {
        for (int over = -(wraps && box.right >= size); over <= (wraps && box.left <= 0); over++) {
            Point shift = {(float)over * size, (float)down * size};
            found->items[found->count++] =
                (Area){grid_row(grid, box.top + shift.y), grid_row(grid, box.bottom + shift.y),
                       grid_column(grid, box.left + shift.x),
                       grid_column(grid, box.right + shift.x), shift};
        }
    }
}

typedef struct {
    int first, end; // Slots.
} Run;

static inline Run grid_run(const Grid *grid, const Area *area, int row) {
    const int *starts = grid->starts + row * grid->columns;
    return (Run){starts[area->first_column], starts[area->last_column + 1]};
}
