#include "terrain/raster.h"

#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"

bool raster_check_size(int64_t width, int64_t height, int longest, Error *err) {
    if (width < 1 || height < 1)
        return FAIL(err, ERROR_INVALID, "The image has no pixels. Export it again.");
    if (width > longest || height > longest)
        return FAIL(err, ERROR_LIMIT,
                    "The image is too large: %lld by %lld pixels, and the limit is %d a side. "
                    "Scale it down or crop it.",
                    (long long)width, (long long)height, longest);
    return true;
}

static bool lies_on_its_side(int orientation) {
    return orientation >= 5;
}

double raster_degree_width(double latitude) {
    return cos(latitude * M_PI / 180);
}

static void choose_square(Raster *raster, double aspect) {
    double side = MIN(raster->width * aspect, raster->height); // In the heights of pixels.
    raster->columns = CLAMP((int)lround(side / aspect), 1, raster->width);
    raster->rows = CLAMP((int)lround(side), 1, raster->height);
    int longer = MAX(raster->columns, raster->rows);
    raster->stride = longer > MAX_IMAGE_SIDE ? divide_up(longer, MAX_WORLD_SIZE) : 1;
}

void raster_start(Raster *raster, RasterShape shape) {
    enum { MOST_OBLONG = 1000 };
    if (shape.orientation < 1 || shape.orientation > 8)
        shape.orientation = 1;
    raster->shape = shape;
    raster->width = (int)shape.width;
    raster->height = (int)shape.height;
    bool credible = shape.aspect > 1.0 / MOST_OBLONG && shape.aspect < MOST_OBLONG;
    double aspect = credible ? shape.aspect : 1;
    if (lies_on_its_side(shape.orientation)) {
        SWAP(raster->width, raster->height);
        aspect = 1 / aspect;
    }
    choose_square(raster, aspect);
    raster->grid = height_grid_new(divide_up(raster->columns, raster->stride),
                                   divide_up(raster->rows, raster->stride));
    for (int i = 0; i < height_grid_count(&raster->grid); i++)
        raster->grid.values[i] = NAN;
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

// NULL for a pixel that is cropped or skipped.
static float *place_in_grid(const Raster *raster, int x, int y) {
    int orientation = raster->shape.orientation, stride = raster->stride;
    if (lies_on_its_side(orientation))
        SWAP(x, y);
    if (orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7)
        x = raster->width - 1 - x;
    if (orientation == 3 || orientation == 4 || orientation == 7 || orientation == 8)
        y = raster->height - 1 - y;
    x -= (raster->width - raster->columns) / 2;
    y -= (raster->height - raster->rows) / 2;
    if (x < 0 || y < 0 || x >= raster->columns || y >= raster->rows || y % stride || x % stride)
        return NULL;
    return &raster->grid.values[y / stride * raster->grid.width + x / stride];
}

// The origin is the first height, unless that proves so wild that the others would be rounded away.
static void choose_origin(Raster *raster, double height) {
    if (raster->known == 0) {
        raster->origin = height;
    } else if (fabs(raster->origin) > 1 << 20 && fabs(height) < fabs(raster->origin) / 16) {
        for (int i = 0; i < height_grid_count(&raster->grid); i++)
            raster->grid.values[i] += (float)(raster->origin - height);
        raster->origin = height;
    }
}

void raster_put(Raster *raster, int x, int y, Pixel pixel) {
    float *value = place_in_grid(raster, x, y);
    if (!value)
        return;
    double height = pixel_height(raster, pixel);
    bool plausible = fabs(height) < 1e30; // Not NaN, nor the largest float, a common mark of gaps.
    if (pixel.missing || !plausible) {
        *value = NAN;
    } else if (is_common_mark(height) && (raster->mark == 0 || raster->mark == height)) {
        raster->mark = height;
        *value = -INFINITY;
    } else {
        choose_origin(raster, height);
        *value = (float)(height - raster->origin);
        raster->known++;
        raster->colourful += is_colourful(pixel, raster->shape.white);
        raster->fractional = raster->fractional || height != floor(height);
    }
}

// The suspect number is a real height unless it lies further below the rest than the rest is tall.
void raster_finish(Raster *raster) {
    if (raster->mark == 0)
        return;
    HeightGrid *grid = &raster->grid;
    HeightGridRange rest = height_grid_range(grid);
    float mark = (float)(raster->mark - raster->origin);
    bool real = raster->known == 0 || rest.low - mark <= MAX(rest.high - rest.low, 1);
    for (int i = 0; i < height_grid_count(grid); i++)
        if (grid->values[i] == -INFINITY)
            grid->values[i] = real ? mark : NAN;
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
