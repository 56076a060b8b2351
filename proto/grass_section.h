// The body of a frame's grass section: see docs/frames.md. `levels` is as in a Scene.
#pragma once

#include "common/bytes.h"

// Gives `levels` the length that it has with foraging on or off. Cells that this adds are lush.
void grass_section_fit(Buffer *levels, int world_size, bool foraging);
void grass_section_widen(Buffer *levels, size_t count); // To so many lush cells, if it has none.

// Appends the cells in which `now` differs from `old`, which is as long, or empty for all lush.
void grass_section_write(Bytes old, Bytes now, Buffer *out);

// Safe on any bytes.
bool grass_section_read(Reader *body, Buffer *levels);
