#include "terrain/heightmap.h"

#include <stdlib.h>

#include "common/limits.h"
#include "terrain/height_grid.h"

void heightmap_free(Heightmap *map) {
    free(map->heights);
    *map = (Heightmap){0};
}

Heightmap heightmap_resize(const Heightmap *map, int size) {
    HeightGrid grid = height_grid_new(map->size, map->size);
    for (int i = 0; i < map->size * map->size; i++)
        grid.values[i] = map->heights[i];
    height_grid_resize(&grid, size, size);
    Heightmap resized = height_grid_to_heightmap(&grid);
    height_grid_free(&grid);
    return resized;
}

bool heightmap_check_size(int size, Error *err) {
    return (size >= MIN_WORLD_SIZE && size <= MAX_WORLD_SIZE) ||
           FAIL(err, ERROR_INVALID, "A terrain's size must be from %d to %d, not %d.",
                MIN_WORLD_SIZE, MAX_WORLD_SIZE, size);
}
