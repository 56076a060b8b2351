// A square of heights, as imported or generated, before it becomes a world's ground.
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "terrain/height_grid.h"

enum { MAX_HEIGHT = UINT16_MAX };

// Owns its heights, which run in rows from the top left. The lowest is 0 and the highest
// MAX_HEIGHT, unless it is flat: then all are 0.
typedef struct {
    int size;
    uint16_t *heights;
} Heightmap;

void heightmap_free(Heightmap *map);

// A smooth copy at another size, stretched over the whole range again. The caller frees it.
Heightmap heightmap_resize(const Heightmap *map, int size);

// Refuses a size that no world can have.
bool heightmap_check_size(int size, Error *err);

// Stretches the values of a square over the whole range of heights. The caller frees the heightmap.
Heightmap heightmap_from_grid(const HeightGrid *grid);
