#include "terrain/heightmap.h"

#include <stdlib.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"

void heightmap_free(Heightmap *map) {
    free(map->heights);
    *map = (Heightmap){0};
}

Heightmap heightmap_resize(const Heightmap *map, int size) {
    HeightGrid grid = height_grid_new(map->size, map->size);
    for (int i = 0; i < map->size * map->size; i++)
        grid.values[i] = map->heights[i];
    height_grid_resize(&grid, size, size);
    Heightmap resized = heightmap_from_grid(&grid);
    height_grid_free(&grid);
    return resized;
}

bool heightmap_check_size(int size, Error *err) {
    return (size >= MIN_WORLD_SIZE && size <= MAX_WORLD_SIZE) ||
           FAIL(err, ERROR_INVALID, "A terrain's size must be from %d to %d, not %d.",
                MIN_WORLD_SIZE, MAX_WORLD_SIZE, size);
}

Heightmap heightmap_from_grid(const HeightGrid *grid) {
    int count = height_grid_count(grid);
    Heightmap map = {grid->width, NEW(uint16_t, count)};
    HeightGridRange range = height_grid_range(grid);
    double scale = range.high > range.low ? MAX_HEIGHT / ((double)range.high - range.low) : 0;
    for (int i = 0; i < count; i++) {
        double rounded = ((double)grid->values[i] - range.low) * scale + 0.5;
        map.heights[i] = (uint16_t)rounded;
    }
    return map;
}
