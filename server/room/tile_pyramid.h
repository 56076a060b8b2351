// The ground at every level of detail at which it is sent: see "Ground" in docs/frames.md.
//
// The bottom level is the ground's own tiles. Each level above has patches that cover twice the
// width with the same number of samples, so a client that is zoomed out needs only a few pieces.
// The pyramid holds no pixels of its own, only a hash for each piece. A client is sent the pieces
// in its view whose hashes differ from those that it was last sent, and that one rule serves for
// edits, rewinds and late joins alike.
//
// A pyramid never changes, and is shared between threads by counting references.
#pragma once

#include "common/bytes.h"
#include "proto/square.h"
#include "terrain/ground.h"

// With a shift of 0 it is a tile, and else a patch.
typedef struct {
    Layer layer;
    int shift, column, row;
} Piece;

typedef struct {
    atomic_int references;
    Ground ground;
    uint64_t hash;                  // Of it all.
    int first[MAX_PATCH_SHIFT + 2]; // The index of each shift's first piece, and then their count.
    uint64_t hashes[];              // Of each piece. Never 0, so that 0 can mean "none".
} TilePyramid;

// If `last`, which may be NULL, shows this very ground, that tile pyramid is shared.
TilePyramid *tile_pyramid_of(const Ground *ground, TilePyramid *last);

TilePyramid *tile_pyramid_retain(TilePyramid *pyramid);
void tile_pyramid_release(TilePyramid *pyramid); // Accepts NULL.

static inline int tile_pyramid_index(const TilePyramid *pyramid, Piece piece) {
    int side = divide_up(pyramid->ground.side, 1 << piece.shift);
    return pyramid->first[piece.shift] + ((int)piece.layer * side + piece.row) * side +
           piece.column;
}

// Each appends a section.
void tile_pyramid_write_coarse(const TilePyramid *pyramid, Buffer *out);
void tile_pyramid_write_piece(const TilePyramid *pyramid, Piece piece, Buffer *out);
