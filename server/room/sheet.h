// A ground, packed once for every client: see "Ground" in docs/frames.md.
// A sheet never changes, and is shared between threads by counting references.
#pragma once

#include "common/bytes.h"
#include "terrain/ground.h"

typedef struct {
    uint64_t hash; // Never 0, so that 0 can mean "no tile".
    Blob *section;
} SheetTile;

typedef struct {
    atomic_int references;
    Blob *coarse; // A section, too.
    int count;
    SheetTile tiles[]; // By the ground's slots.
} Sheet;

// Packs only the tiles that neither of the two earlier sheets has; either may be NULL. If the first
// shows this very ground, that sheet is shared.
Sheet *sheet_of(const Ground *ground, Sheet *last, const Sheet *other);

Sheet *sheet_retain(Sheet *sheet);
void sheet_release(Sheet *sheet); // Accepts NULL.
