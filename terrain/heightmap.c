#include "terrain/heightmap.h"

#include <stdlib.h>

void heightmap_free(Heightmap *map) {
    free(map->heights);
    *map = (Heightmap){0};
}
