#include "terrain/heightmap.h"

#include <stdlib.h>

#include "terrain/field.h"

void heightmap_free(Heightmap *map) {
    free(map->heights);
    *map = (Heightmap){0};
}

Heightmap heightmap_resize(const Heightmap *map, int size) {
    Field field = field_new(map->size);
    for (int i = 0; i < map->size * map->size; i++)
        field.values[i] = map->heights[i];
    field_resize(&field, size);
    Heightmap resized = field_to_heightmap(&field);
    field_free(&field);
    return resized;
}
