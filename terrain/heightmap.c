#include "terrain/heightmap.h"

#include <stdlib.h>

#include "common/limits.h"
#include "terrain/field.h"

void heightmap_free(Heightmap *map) {
    free(map->heights);
    *map = (Heightmap){0};
}

Heightmap heightmap_resize(const Heightmap *map, int size) {
    Field field = field_new(map->size, map->size);
    for (int i = 0; i < map->size * map->size; i++)
        field.values[i] = map->heights[i];
    field_resize(&field, size, size);
    Heightmap resized = field_to_heightmap(&field);
    field_free(&field);
    return resized;
}

bool heightmap_check_size(int size, Error *err) {
    return (size >= MIN_WORLD_SIZE && size <= MAX_WORLD_SIZE) ||
           FAIL(err, ERROR_INVALID, "A terrain's size must be from %d to %d, not %d.",
                MIN_WORLD_SIZE, MAX_WORLD_SIZE, size);
}
