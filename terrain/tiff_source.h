// Opens a TIFF file that is in memory, and keeps libtiff's messages off standard error.
#pragma once

#include <tiffio.h>

#include "common/bytes.h"

// The largest block that may be allocated: one strip that holds the largest image, in float64.
enum { MAX_TIFF_BLOCK_BYTES = 512 << 20 };

// Starts as {file}, and must not move while the file is open.
typedef struct {
    Bytes file;
    uint64_t position;
    bool overran;        // libtiff asked for bytes past the end.
    char complaint[160]; // Its first error.
} TiffSource;

// The caller calls TIFFClose(). NULL on failure.
TIFF *tiff_source_open(TiffSource *source);

// Says why a call to libtiff failed, and returns false.
bool tiff_source_fail(const TiffSource *source, Error *err);
