// A ground beside the ids under which its tiles are stored, and the lists that name those ids.
#pragma once

#include "store/rows.h"
#include "terrain/ground.h"

// Owns both. A slot's id is 0 until its tile has been saved or loaded.
typedef struct {
    Ground ground;
    uint32_t *ids;
} Tiling;

Tiling tiling_new(const RoomRow *room);
void tiling_free(Tiling *tiling);

// Takes on a ground, and stores those of its tiles that the file lacks.
bool tiling_save(Tiling *tiling, Store *store, const Ground *ground, Error *err);

// Takes on the ground that the ids name. Tiles that `like` has are shared, not decoded; it may be
// NULL.
bool tiling_load(Tiling *tiling, Store *store, const uint32_t *ids, const Ground *like, Error *err);

// The stored form of the tile that has this hash, into an empty buffer; or ERROR_NOT_FOUND.
bool tiling_get_square(Store *store, Bytes name, Buffer *square, Error *err);

// Appends to a frame a section with the ids that differ from `old`, if any do. NULL means all.
void tiling_write_ids(const Tiling *tiling, const uint32_t *old, Buffer *frame);

// Applies a frame's section, if it has one, to `count` ids. Safe on any bytes.
bool tiling_read_ids(Bytes frame, uint32_t *ids, int count);

// Appends the body of a frame's section, if it has one.
void tiling_collect(Bytes frame, Buffer *out);

// Visits each stored tile that such bodies name, once, until the visitor fails.
typedef bool TileVisitor(void *context, uint32_t id, Error *err);
bool tiling_visit_named(Store *store, Bytes runs, TileVisitor *visit, void *context, Error *err);

// Deletes the tiles that no chunk names. A checkpoint names only those that its chunk does.
bool tiling_drop_unused(Store *store, Error *err);
