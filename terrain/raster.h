// What the image decoders share. A decoder hands its pixels to a Raster, which turns the image
// upright, keeps the largest square of ground at its middle, and reads each colour as a height.
#pragma once

#include "common/bytes.h"
#include "common/error.h"
#include "common/words.h"
#include "terrain/height_grid.h"

// How a pixel's colour stands for a height.
typedef enum { ENCODING_GREY, ENCODING_TERRARIUM, ENCODING_TERRAIN_RGB, ENCODING_COUNT } Encoding;

// The last sentence of most refusals.
#define SAVE_AS_PNG "Open it in an image editor and save it as a PNG."

typedef struct {
    double red, green, blue; // All the same for grey.
    bool missing;
} Pixel;

// As a decoder describes its image.
typedef struct {
    int64_t width, height; // As stored.
    int orientation;       // As in TIFF and EXIF, from 1 to 8. Anything else counts as 1.
    double white;          // The value of a channel at full brightness.
    bool lossy;
    double aspect;      // A stored pixel's width on the ground, over its height. 0 if not a map.
    const char *caveat; // Something to tell the user, or NULL. Static.
} RasterShape;

// Starts as {.encoding = ...}. Owns its field.
typedef struct {
    Encoding encoding;
    RasterShape shape;
    int width, height; // Once upright.
    int columns, rows; // Of the square of ground.
    int stride;        // Of those, one in so many is kept.
    HeightGrid grid;   // Heights above `origin`, so that a narrow range keeps its precision.
    double origin;
    double mark; // A number that often marks gaps, if one was met. It is -INFINITY in the field.
    int known, colourful; // Counts of pixels that were put in the field.
    bool fractional;      // Some height was no whole number.
} Raster;

// Refuses an image that is empty or has too long a side. Decoders call it before any real work.
bool raster_check_size(int64_t width, int64_t height, int longest, Error *err);

// Call this once, and then raster_put() for the pixels, in any order. Those left out are missing.
void raster_start(Raster *raster, RasterShape shape);
void raster_put(Raster *raster, int x, int y, Pixel pixel);

static inline Pixel pixel_of_height(double height, bool missing) {
    return (Pixel){height, height, height, missing};
}

// Ends the decoding. Afterwards each value in the field is a height, or NAN.
void raster_finish(Raster *raster);

// The width of a degree of longitude, in degrees of latitude.
double raster_degree_width(double latitude);

// Each fills in the error for a file of the named format, and returns false.
bool raster_cut_short(const char *format, Error *err);
bool raster_damaged(const char *format, const char *detail, Error *err);

// An unsigned number of up to four bytes, or 0 if it does not lie wholly within the file.
uint32_t raster_number(Bytes file, size_t at, int bytes, bool big_endian);
bool raster_has_text(Bytes file, size_t at, const char *text);
