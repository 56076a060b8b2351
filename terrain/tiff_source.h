// Opens a TIFF file from a stream, and keeps libtiff's messages off standard error.
#pragma once

#include <tiffio.h>

#include "terrain/decode.h"

// The largest block that may be allocated: one strip that holds the largest image, in float64.
enum { MAX_TIFF_BLOCK_BYTES = 512 << 20 };

// Starts as {file}, and must not move while the file is open.
typedef struct {
    const ImageFile *file;
    uint64_t position;
    bool overran;        // libtiff asked for bytes past the end.
    char complaint[160]; // Its first error.
} TiffSource;

// The caller calls TIFFClose(). NULL on failure.
TIFF *tiff_source_open(TiffSource *source);

// The values of a tag that libtiff may not know, if it has that type. Gives their number.
uint32_t tiff_source_values(TIFF *tiff, uint32_t tag, TIFFDataType type, const void **values);

// Says why a call to libtiff failed, and returns false.
bool tiff_source_fail(const TiffSource *source, Error *err);
