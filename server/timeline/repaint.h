// The pixels that differ between two grounds, in one layer, as runs: see docs/room-file.md.
#pragma once

#include "common/bytes.h"
#include "terrain/ground.h"

// Appends nothing if they are the same, and stops soon after `out` has passed `limit` bytes.
void repaint_write(const Ground *old, const Ground *now, Layer layer, size_t limit, Buffer *out);

// Whether the runs suit a world of this size. Safe on any bytes.
bool repaint_check(Bytes runs, Layer layer, int size);

// For runs that the check accepts. Leaves the ground sealed.
void repaint_apply(Bytes runs, Layer layer, Ground *ground);
