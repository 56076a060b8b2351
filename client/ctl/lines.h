// Splits a stream into lines as its bytes come, in any form that common/typed.h reads.
#pragma once

#include "common/typed.h"

enum { MAX_LINE_BYTES = 1 << 20 };

// Starts as {0}.
typedef struct {
    Buffer raw; // What has come, of which `taken` bytes have been looked at.
    size_t taken;
    TypedUnits units;
    bool units_known, ended, after_return, begun;

    // The line that lines_next() last gave.
    Buffer text; // UTF-8, with no line ending.
    long number; // From 1.
    bool too_long;
} Lines;

void lines_free(Lines *lines);

// Adds to the stream. No bytes at all mean its end.
void lines_feed(Lines *lines, Bytes bytes);

// Moves to the next line that is not blank, if the whole of it has come.
bool lines_next(Lines *lines);
