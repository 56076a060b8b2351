// The pixels that differ between two grounds, in one layer, as runs: see docs/room-file.md.
#pragma once

#include "common/bytes.h"
#include "terrain/ground.h"

// Fills an empty buffer with the rows from `row` on, as far as `limit` bytes allow, and returns the
// next. It stays empty if they are the same.
int repaint_write(const Ground *old, const Ground *now, Layer layer, int row, size_t limit,
                  Buffer *out);

// Whether the runs suit a world of this size. Safe on any bytes.
bool repaint_check(Bytes runs, Layer layer, int size);

// For runs that the check accepts. Leaves the ground sealed.
void repaint_apply(Bytes runs, Layer layer, Ground *ground);
