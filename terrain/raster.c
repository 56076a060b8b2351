#include "terrain/raster.h"

#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"

bool raster_check_size(int64_t width, int64_t height, Error *err) {
    if (width < 1 || height < 1)
        return FAIL(err, ERROR_INVALID, "The image has no pixels. Export it again.");
    if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE)
        return FAIL(err, ERROR_LIMIT,
                    "The image is too large: %lld by %lld pixels, and the limit is %d a side. "
                    "Scale it down or crop it.",
                    (long long)width, (long long)height, MAX_IMAGE_SIDE);
    return true;
}

static bool lies_on_its_side(int orientation) {
    return orientation >= 5;
}

bool raster_start(Raster *raster, RasterShape shape, Error *err) {
    if (!raster_check_size(shape.width, shape.height, err))
        return false;
    if (shape.orientation < 1 || shape.orientation > 8)
        shape.orientation = 1;
    raster->shape = shape;
    raster->width = (int)shape.width;
    raster->height = (int)shape.height;
    if (lies_on_its_side(shape.orientation))
        SWAP(raster->width, raster->height);
    raster->field = field_new(MIN(raster->width, raster->height));
    for (int i = 0; i < raster->field.size * raster->field.size; i++)
        raster->field.values[i] = NAN;
    return true;
}

// Both colour encodings are a number of three digits in base 256. They differ in their unit and
// their zero, which the stretch to the full range of heights takes away.
static double pixel_height(const Raster *raster, Pixel pixel) {
    if (raster->encoding != ENCODING_GREY)
        return (pixel.red * 256 + pixel.green) * 256 + pixel.blue;
    // Brightness, arranged so that a grey is exactly itself.
    return pixel.green + 0.299 * (pixel.red - pixel.green) + 0.114 * (pixel.blue - pixel.green);
}

static bool is_colourful(Pixel pixel, double white) {
    return fabs(pixel.red - pixel.green) > white / 10 ||
           fabs(pixel.green - pixel.blue) > white / 10 || fabs(pixel.blue - pixel.red) > white / 10;
}

// Elevation files often mark gaps with one of these, and lose the tag that says so.
static bool is_common_mark(double height) {
    return height <= -9999 && (height == -9999 || height == -32767 || height == -32768 ||
                               height == -99999 || height == -999999 || height == INT32_MIN);
}

void raster_put(Raster *raster, int x, int y, Pixel pixel) {
    int orientation = raster->shape.orientation, size = raster->field.size;
    if (lies_on_its_side(orientation))
        SWAP(x, y);
    if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7)
        x = raster->width - 1 - x;
    if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8)
        y = raster->height - 1 - y;
    x -= (raster->width - size) / 2;
    y -= (raster->height - size) / 2;

    double height = pixel_height(raster, pixel);
    bool plausible = fabs(height) < 1e30; // Not NaN, nor the largest float, a common mark of gaps.
    if (pixel.missing || !plausible || x < 0 || y < 0 || x >= size || y >= size)
        return;
    if (is_common_mark(height) && (raster->mark == 0 || raster->mark == height)) {
        raster->mark = height;
        raster->field.values[y * size + x] = -INFINITY;
        return;
    }
    if (raster->known++ == 0)
        raster->origin = height;
    raster->field.values[y * size + x] = (float)(height - raster->origin);
    raster->colourful += is_colourful(pixel, raster->shape.white);
    raster->fractional = raster->fractional || height != floor(height);
}

// The suspect number is a real height unless it lies further below the rest than the rest is tall.
void raster_finish(Raster *raster) {
    if (raster->mark == 0)
        return;
    Field *field = &raster->field;
    FieldRange rest = field_range(field);
    float mark = (float)(raster->mark - raster->origin);
    bool real = raster->known == 0 || rest.low - mark <= MAX(rest.high - rest.low, 1);
    for (int i = 0; i < field->size * field->size; i++) {
        if (field->values[i] == -INFINITY) {
            field->values[i] = real ? mark : NAN;
            raster->known += real;
        }
    }
}

bool raster_cut_short(const char *format, Error *err) {
    return FAIL(err, ERROR_INVALID,
                "The %s file is truncated: it ends before the image does. Download or export it "
                "again.",
                format);
}

bool raster_damaged(const char *format, const char *detail, Error *err) {
    return FAIL(err, ERROR_INVALID, "The %s file is damaged (%s). Download or export it again.",
                format, detail);
}

uint32_t raster_number(Bytes file, size_t at, int bytes, bool big_endian) {
    if (at > file.size || file.size - at < (size_t)bytes)
        return 0;
    uint32_t number = 0;
    for (int i = 0; i < bytes; i++)
        number = number << 8 | file.data[at + (size_t)(big_endian ? i : bytes - 1 - i)];
    return number;
}

bool raster_has_text(Bytes file, size_t at, const char *text) {
    size_t length = strlen(text);
    return at < file.size && file.size - at >= length && memcmp(file.data + at, text, length) == 0;
}
