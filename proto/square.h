// Squares of ground pixels, packed for the wire and for the room's file: see docs/frames.md.
// Heights are uint16_t, and biomes are bytes.
#pragma once

#include "common/bytes.h"
#include "common/words.h"

typedef enum { SECTION_COARSE = 1, SECTION_TILE = 2, SECTION_PATCH = 3 } GroundSection;

enum { COARSE_SIDE = 128, MAX_COARSE_SIDE = 512 };
enum { PATCH_SIDE = 65, MAX_PATCH_SHIFT = 6, PATCH_HEIGHT_STEP = 16 };

void square_encode(Layer layer, int side, const void *pixels, Buffer *out);

// Safe on any bytes. Fills all the pixels, or returns false.
bool square_decode(Layer layer, int side, Bytes data, void *pixels);
