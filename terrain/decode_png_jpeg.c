// PNG and JPEG. stb_image decodes the pixels, but does not notice every file that is cut short or
// damaged, and ignores orientation, so each file's outline is read here first.
#include <string.h>
#include <zlib.h>

#include "common/limits.h"
#include "common/memory.h"
#include "terrain/decode.h"
#include "terrain/stb.h"

// EXIF data is laid out as a TIFF file. Gives 0 if it holds no orientation.
static int exif_orientation(Bytes exif) {
    enum { ENTRY_BYTES = 12, ORIENTATION_TAG = 274, TYPE_LONG = 4 };
    bool big = raster_has_text(exif, 0, "MM");
    size_t directory = raster_number(exif, 4, 4, big);
    for (size_t i = 0; i < raster_number(exif, directory, 2, big); i++) {
        size_t entry = directory + 2 + i * ENTRY_BYTES;
        int bytes = raster_number(exif, entry + 2, 2, big) == TYPE_LONG ? 4 : 2;
        if (raster_number(exif, entry, 2, big) == ORIENTATION_TAG)
            return (int)raster_number(exif, entry + 8, bytes, big);
    }
    return 0;
}

static Pixel pixel_at(const StbImage *image, size_t index) {
    double samples[4] = {0};
    for (int i = 0; i < image->channels; i++) {
        size_t at = index * (size_t)image->channels + (size_t)i;
        samples[i] = image->deep ? ((const uint16_t *)image->samples)[at]
                                 : ((const uint8_t *)image->samples)[at];
    }
    bool clear = image->channels % 2 == 0 && samples[image->channels - 1] == 0;
    return image->channels < 3 ? (Pixel){samples[0], samples[0], samples[0], clear}
                               : (Pixel){samples[0], samples[1], samples[2], clear};
}

static bool decode_pixels(Bytes file, const char *format, RasterShape shape, Raster *raster,
                          Error *err) {
    if (!raster_check_size(shape.width, shape.height, MAX_IMAGE_SIDE, err))
        return false;
    // An honest file needs blocks as large as itself and as its pixels, and they grow by doubling.
    size_t pixel_bytes = 8 * (size_t)(shape.width + 32) * (size_t)(shape.height + 32);
    StbImage image = stb_decode(file, 2 * (file.size + pixel_bytes) + (1 << 16));
    if (!image.samples) {
        bool greedy = image.failure && strcmp(image.failure, "Out of memory") == 0;
        return raster_damaged(format,
                              greedy ? "it holds more data than its size in pixels allows"
                                     : "its pixels cannot be decoded",
                              err);
    }
    shape.width = image.width;
    shape.height = image.height;
    shape.white = image.deep ? UINT16_MAX : UINT8_MAX;
    raster_start(raster, shape);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            raster_put(raster, x, y, pixel_at(&image, (size_t)y * (size_t)image.width + (size_t)x));
    free(image.samples);
    return true;
}

bool decode_png(Bytes file, Raster *raster, Error *err) {
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 }; // A chunk has a length, a type and a checksum.
    RasterShape shape = {0};
    for (size_t at = SIGNATURE_BYTES; !raster_has_text(file, at + 4, "IEND");) {
        size_t length = raster_number(file, at, 4, true);
        if (file.size < at + FRAME_BYTES || file.size - at - FRAME_BYTES < length)
            return raster_cut_short("PNG", err);
        Bytes chunk = {file.data + at + 8, length};
        if (raster_has_text(file, at + 4, "IHDR")) {
            shape.width = raster_number(chunk, 0, 4, true);
            shape.height = raster_number(chunk, 4, 4, true);
            if (!raster_check_size(shape.width, shape.height, MAX_IMAGE_SIDE, err))
                return false;
        } else if (raster_has_text(file, at + 4, "eXIf")) {
            shape.orientation = exif_orientation(chunk);
        }
        bool essential = file.data[at + 4] < 'a';
        if (essential && crc32_z(0, file.data + at + 4, length + 4) !=
                             raster_number(file, at + 8 + length, 4, true))
            return raster_damaged("PNG", "a checksum is wrong", err);
        at += FRAME_BYTES + length;
    }
    return decode_pixels(file, "PNG", shape, raster, err);
}

enum {
    JPEG_BASELINE = 0xc0,
    JPEG_PROGRESSIVE = 0xc2,
    JPEG_HUFFMAN_TABLE = 0xc4,
    JPEG_LAST_FRAME = 0xcf,
    JPEG_FIRST_RESTART = 0xd0,
    JPEG_START = 0xd8,
    JPEG_END = 0xd9,
    JPEG_SCAN = 0xda,
    JPEG_EXIF = 0xe1,
    MAX_JPEG_SCANS = 100, // Each may cover the whole image. Real files have about ten.
};

// Moves past the next marker that starts a segment or ends the image. Gives 0 if there is none.
static int next_marker(Bytes file, size_t *at) {
    for (; *at + 1 < file.size; ++*at) {
        int marker = file.data[*at + 1];
        bool stands_alone = marker >= JPEG_FIRST_RESTART && marker <= JPEG_START;
        if (file.data[*at] == 0xff && marker >= JPEG_BASELINE && marker != 0xff && !stands_alone) {
            *at += 2;
            return marker;
        }
    }
    return 0;
}

// Each table is a byte to name it, 16 counts, and that many codes. stb_image 2.27 trusts the
// counts, and writes past its arrays if they are too large.
static bool huffman_tables_fit(Bytes segment) {
    enum { COUNTS = 16, MOST_CODES = 256 };
    size_t at = 2;
    while (at < segment.size) {
        size_t codes = 0;
        for (size_t i = 1; i <= COUNTS; i++)
            codes += raster_number(segment, at + i, 1, true);
        if (codes > MOST_CODES)
            return false;
        at += 1 + COUNTS + codes;
    }
    return at == segment.size;
}

bool decode_jpeg(Bytes file, Raster *raster, Error *err) {
    RasterShape shape = {.lossy = true};
    size_t at = 0;
    int scans = 0;
    for (int marker; (marker = next_marker(file, &at)) != JPEG_END;) {
        size_t length = raster_number(file, at, 2, true);
        if (marker == 0 || file.size - at < length)
            return raster_cut_short("JPEG", err);
        Bytes segment = {file.data + at, length};
        if (marker <= JPEG_LAST_FRAME && marker != JPEG_HUFFMAN_TABLE && length > 0) {
            if (marker > JPEG_PROGRESSIVE || raster_number(segment, 2, 1, true) != 8)
                return FAIL(err, ERROR_INVALID,
                            "This kind of JPEG (12-bit, lossless or arithmetic) is not "
                            "supported. " SAVE_AS_PNG);
            shape.height = raster_number(segment, 3, 2, true);
            shape.width = raster_number(segment, 5, 2, true);
            if (!raster_check_size(shape.width, shape.height, MAX_IMAGE_SIDE, err))
                return false;
        } else if (marker == JPEG_HUFFMAN_TABLE && !huffman_tables_fit(segment)) {
            return raster_damaged("JPEG", "a table of codes is the wrong size", err);
        } else if (marker == JPEG_EXIF && length > 8 && raster_has_text(segment, 2, "Exif")) {
            shape.orientation = exif_orientation((Bytes){segment.data + 8, length - 8});
        }
        scans += marker == JPEG_SCAN;
        at += length;
    }
    if (scans == 0 || scans > MAX_JPEG_SCANS)
        return raster_damaged("JPEG", scans ? "it has too many scans" : "it has no pixels", err);
    return decode_pixels(file, "JPEG", shape, raster, err);
}
