// A world's exact state, stored field by field.
#pragma once

#include "timeline/history.h"
#include "timeline/tiling.h"

// A world but for its tick and its ground, of which only the tiles' ids are kept. A scenario's
// starting world is packed by these too. Unpacking is safe on any bytes, and takes the world's size
// from the tiling; the caller frees the world, also after a failure.
void checkpoint_pack(const World *world, const Tiling *tiling, Buffer *out);
bool checkpoint_unpack(Bytes packed, Tiling *tiling, uint32_t *ids, World *world);

// The tiling holds the world's ground.
bool checkpoint_save(Store *store, int64_t branch, const CheckpointRow *row, const World *world,
                     const Tiling *tiling, Error *err);

// Reads the last checkpoint up to the position, as a world that the step can take and the caller
// frees. It shares what tiles it can with `like`, which may be NULL.
bool checkpoint_load(const History *history, HistoryPosition until, const Ground *like,
                     CheckpointRow *row, World *out, Error *err);

// Checks a world that was made from stored data, and says where that is if it fails.
bool checkpoint_check(const World *world, int64_t branch, Error *err);
