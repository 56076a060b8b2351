// A ground, as the pieces in which it is sent: see "Ground" in docs/frames.md.
// A sheet never changes, and is shared between threads by counting references.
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
} Sheet;

// If `last`, which may be NULL, shows this very ground, that sheet is shared.
Sheet *sheet_of(const Ground *ground, Sheet *last);

Sheet *sheet_retain(Sheet *sheet);
void sheet_release(Sheet *sheet); // Accepts NULL.

static inline int sheet_index(const Sheet *sheet, Piece piece) {
    int side = divide_up(sheet->ground.side, 1 << piece.shift);
    return sheet->first[piece.shift] + ((int)piece.layer * side + piece.row) * side + piece.column;
}

// Each appends a section.
void sheet_write_coarse(const Sheet *sheet, Buffer *out);
void sheet_write_piece(const Sheet *sheet, Piece piece, Buffer *out);
