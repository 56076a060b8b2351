// The decoders: one for each format that heightmaps come in.
#pragma once

#include <stdio.h>

#include "terrain/raster.h"

// In memory or on disk. A decoder may seek in it.
typedef struct {
    FILE *stream;
    size_t size;
    const char *name; // Which tells what a file of bare numbers is. May be empty.
} ImageFile;

// The caller closes its stream, before the bytes go.
ImageFile image_file_in_memory(Bytes bytes, const char *name);

// Whether a name ends with one of these, in any letter case. They are written as ".hgt .raw".
bool name_has_extension(const char *name, const char *extensions);

bool decode_any(const ImageFile *file, Raster *raster, Error *err); // Chooses among those below.

bool decode_bmp(Bytes file, Raster *raster, Error *err);
bool decode_jpeg(Bytes file, Raster *raster, Error *err);
bool decode_png(Bytes file, Raster *raster, Error *err);
bool decode_zip(Bytes file, Raster *raster, Error *err);

// These read a part at a time, so a file can be much larger than the memory that they use.
bool decode_ascii_grid(const ImageFile *file, Raster *raster, Error *err);
bool decode_raw(const ImageFile *file, Raster *raster, Error *err);
bool decode_tiff(const ImageFile *file, Raster *raster, Error *err);

// Raw heights have no signature, only a name and a size.
#define RAW_EXTENSIONS ".hgt .r16 .raw"
bool raw_is_square(const ImageFile *file);
bool raw_is_srtm_size(const ImageFile *file);

// Refuses a file of more than MAX_IMAGE_BYTES, which lets a caller do so before it has the file.
bool decode_check_length(size_t bytes, Error *err);
