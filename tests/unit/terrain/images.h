// Image files for the importer's tests, made from a formula.
#pragma once

#include "terrain/import.h"

enum { SIDE = 256 }; // The smallest size at which an image is not resampled.

// A channel of a pixel, as it is to be stored.
typedef double Sampler(int x, int y, int channel);

// What is left out is 0, and gives: SIDE by SIDE, one channel, and the test landscape in every
// colour channel, from `low` to `high`, which then span all the bits.
typedef struct {
    int width, height, bits, channels;
    double low, high;
    Sampler *sampler;
    bool palette; // Samples are stored as indices into a palette of greys, lightest first.
    // PNG only.
    const char *chunk_type;
    Bytes chunk; // One more, before the pixels.
    // TIFF only, in libtiff's numbers.
    int format, compression, predictor, tile, orientation;
    bool min_is_white, planar, preview_first;
    const char *mode, *no_data;
    const double
        *placing; // East and north for each column, the same for each row, and the corner's north.
    bool in_degrees;
    Sampler *mask;
} Image;

// From 0 to 1 over SIDE by SIDE pixels, and unlike itself when turned or flipped.
double test_landscape(int x, int y);

// The caller frees each file.
Buffer make_png(Image image);
Buffer make_tiff(Image image);
Buffer make_jpeg(Image image);
Buffer make_bmp(Image image);

Buffer make_ascii_grid(Image image, const char *header);
Buffer make_raw(Image image, bool big_endian);

// The names end with NULL. Frees the files.
Buffer make_zip(const char *const *names, Buffer *files);

// Rewrites a number in a PNG's header, and the checksum with it.
void png_set_header(Buffer *png, int offset, uint32_t value);

// Must succeed. Frees the file. `notices` may be NULL.
Heightmap import_or_fail(Buffer file, ImportOptions options, ImportNotices *notices);

// The greatest difference from a formula, as a share of the whole range. Frees the map.
double distance_from(Heightmap map, double (*expected)(int x, int y));

// The greatest difference between two pixels side by side.
int steepest_step(const Heightmap *map);

bool same_heights(const Heightmap *a, const Heightmap *b);
