// Squares of 16-bit heights with no header: SRTM's .hgt tiles, and game engines' .r16 and .raw.
#include <ctype.h>
#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "terrain/decode.h"

static int64_t side_of(const ImageFile *file) {
    return llround(sqrt((double)file->size / 2));
}

bool raw_is_square(const ImageFile *file) {
    return 2 * side_of(file) * side_of(file) == (int64_t)file->size;
}

// A degree, with a sample at every third second of arc or at every one.
bool raw_is_srtm_size(const ImageFile *file) {
    return raw_is_square(file) && (side_of(file) == 1201 || side_of(file) == 3601);
}

// A tile is named for its south-west corner, as N47E008. Gives its middle, or NAN.
static double latitude_in(const char *name) {
    const char *folder_end = strrchr(name, '/');
    for (const char *at = folder_end ? folder_end : name; *at; at++) {
        char hemisphere[2], degrees[3], meridian[2];
        if (sscanf(at, "%1[NSns]%2[0-9]%1[EWew]", hemisphere, degrees, meridian) == 3)
            return (tolower(*hemisphere) == 's' ? -1 : 1) * strtod(degrees, NULL) + 0.5;
    }
    return NAN;
}

static int sample_at(const uint8_t *row, int x, bool big_endian) {
    return row[2 * x + !big_endian] << 8 | row[2 * x + big_endian];
}

// Engines write either order, and say which nowhere. Ground is far smoother in the right one.
static bool seems_big_endian(const ImageFile *file, uint8_t *row, int side) {
    enum { ROWS_TRIED = 16 };
    int64_t roughness[2] = {0};
    for (int i = 0; i < ROWS_TRIED; i++) {
        fseeko(file->stream, 2 * (off_t)side * (side * i / ROWS_TRIED), SEEK_SET);
        int count = (int)fread(row, 2, (size_t)side, file->stream);
        for (int x = 1; x < count; x++)
            for (int big = 0; big < 2; big++)
                roughness[big] += abs(sample_at(row, x, big) - sample_at(row, x - 1, big));
    }
    fseek(file->stream, 0, SEEK_SET);
    return roughness[true] < roughness[false];
}

static RasterShape shape_of(const ImageFile *file, bool srtm) {
    RasterShape shape = {side_of(file), side_of(file), .white = UINT16_MAX};
    double latitude = latitude_in(file->name);
    if (srtm && isnan(latitude))
        shape.caveat = "The tile's name does not give its latitude, as N47E008.hgt does, so the "
                       "ground may be too wide from east to west.";
    else if (srtm)
        shape.aspect = raster_degree_width(latitude);
    return shape;
}

bool decode_raw(const ImageFile *file, Raster *raster, Error *err) {
    bool srtm = !name_has_extension(file->name, ".r16 .raw");
    if (!raw_is_square(file))
        return FAIL(err, ERROR_INVALID,
                    "The file's %zu bytes are not a square of 16-bit heights. %s", file->size,
                    srtm ? "It may be truncated: download it again."
                         : "Export it again as a square, with a depth of 16 bits.");
    RasterShape shape = shape_of(file, srtm);
    if (!raster_check_size(shape.width, shape.height, MAX_GRID_SIDE, err))
        return false;
    raster_start(raster, shape);
    int side = (int)shape.width, y = 0;
    uint8_t *row = NEW(uint8_t, 2 * side);
    bool big_endian = srtm || seems_big_endian(file, row, side);
    for (; y < side && fread(row, 2 * (size_t)side, 1, file->stream) == 1; y++) {
        for (int x = 0; x < side; x++) {
            int sample = sample_at(row, x, big_endian), height = srtm ? (int16_t)sample : sample;
            raster_put(raster, x, y, pixel_of_height(height, height == INT16_MIN));
        }
    }
    free(row);
    return y == side || raster_cut_short("raw", err);
}
