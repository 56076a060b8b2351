// Samples that stand in for one layer of some ground, until its exact tiles come: the coarse
// picture or a patch of docs/frames.md. A pixel is worked out only when it is asked for, so a large
// world costs no more than the part of it that is drawn.
#pragma once

#include "common/bytes.h"
#include "common/words.h"

typedef struct Sketch Sketch;

// Each gives one reference, or NULL if the packed square is damaged. `left` and `top` are pixels.
Sketch *sketch_of_world(Layer layer, int world_size, int side, Bytes packed);
Sketch *sketch_of_patch(Layer layer, int left, int top, int shift, Bytes packed);

Sketch *sketch_retain(Sketch *sketch); // Both accept NULL.
void sketch_release(Sketch *sketch);

// Of a pixel that it covers, in its own layer.
int sketch_height(const Sketch *sketch, int x, int y);
Biome sketch_biome(const Sketch *sketch, int x, int y);
