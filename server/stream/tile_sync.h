// What one client has of the ground, and which pieces it is due. Edits, rewinds, reviews, late
// joins and panning all come to the same thing: a tile in view whose hash is not that of the tile
// pyramid.
#pragma once

#include "room/tile_pyramid.h"
#include "room/view.h"

// A room's pieces, each packed when it is first asked for, and then kept for everyone until it
// changes. Owns them. Starts as {0}.
typedef struct {
    struct Packed *pieces; // By a tile pyramid's index, and then the coarse picture.
    int count;
} TileCache;

void tile_cache_free(TileCache *cache);

// Starts as {0}.
typedef struct {
    TilePyramid *pyramid; // That it is being brought to.
    uint64_t *tiles; // For each, the hash of the piece that last drew it. NULL until it has the
                     // coarse picture.
    struct Due *due; // The most pressing is last.
    int left, capacity;
    bool stale; // Set this when the view changes: the list must be made again.
} TileSync;

void tile_sync_free(TileSync *sync);

// Returns whether the tile pyramid, which it shares, is a new one.
bool tile_sync_follow(TileSync *sync, TilePyramid *pyramid);

static inline bool tile_sync_is_settled(const TileSync *sync) {
    return !sync->stale && sync->left == 0;
}

// Appends a "ground" message of about so many bytes at most, unless nothing is due.
bool tile_sync_take(TileSync *sync, const View *view, TileCache *cache, size_t usage, Buffer *out);
