// Samples that stand in for one layer of some ground, until its exact tiles come: the coarse
// picture or a patch of docs/frames.md. A pixel is worked out only when it is asked for, so a large
// world costs no more than the part of it that is drawn.
#pragma once

#include "common/bytes.h"
#include "common/words.h"

typedef struct CoarseGround CoarseGround;

// Each gives one reference, or NULL if the packed square is damaged. `left` and `top` are pixels.
CoarseGround *coarse_ground_of_world(Layer layer, int world_size, int side, Bytes packed);
CoarseGround *coarse_ground_of_patch(Layer layer, int left, int top, int shift, Bytes packed);

CoarseGround *coarse_ground_retain(CoarseGround *coarse); // Both accept NULL.
void coarse_ground_release(CoarseGround *coarse);

// Of a pixel that it covers, in its own layer.
int coarse_ground_height(const CoarseGround *coarse, int x, int y);
Biome coarse_ground_biome(const CoarseGround *coarse, int x, int y);
