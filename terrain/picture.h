// Heightmaps as PNG files, which are appended to the caller's buffer.
#pragma once

#include "common/bytes.h"
#include "common/words.h"
#include "terrain/heightmap.h"

// 16-bit grey. Importing it gives back the same heights.
void picture_heights_png(const Heightmap *map, Buffer *out);

// The map as clients draw it, `pixels` a side (2 to MAX_WORLD_SIZE): contour bands on the biome's
// ramp of colours, lit from the north-west.
void picture_preview_png(const Heightmap *map, Biome biome, int pixels, Buffer *out);
