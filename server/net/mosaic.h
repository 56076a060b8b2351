// What one client has of the ground, and which pieces it is due. Edits, rewinds, reviews, late
// joins and panning all come to the same thing: a tile in view whose hash is not that of the sheet.
#pragma once

#include "room/sheet.h"
#include "room/view.h"

// A room's pieces, each packed when it is first asked for, and then kept for everyone until it
// changes. Owns them. Starts as {0}.
typedef struct {
    struct Packed *pieces; // By a sheet's index, and then the coarse picture.
    int count;
} Atlas;

void atlas_free(Atlas *atlas);

// Starts as {0}.
typedef struct {
    Sheet *sheet;    // That it is being brought to.
    uint64_t *tiles; // For each, the hash of the piece that last drew it. NULL until it has the
                     // coarse picture.
    struct Due *due; // The most pressing is last.
    int left, capacity;
    bool stale; // Set this when the view changes: the list must be made again.
} Mosaic;

void mosaic_free(Mosaic *mosaic);

// Returns whether the sheet, which it shares, is a new one.
bool mosaic_follow(Mosaic *mosaic, Sheet *sheet);

static inline bool mosaic_is_settled(const Mosaic *mosaic) {
    return !mosaic->stale && mosaic->left == 0;
}

// Appends a "ground" message of about so many bytes at most, unless nothing is due.
bool mosaic_take(Mosaic *mosaic, const View *view, Atlas *atlas, size_t allowance, Buffer *out);
