// TIFF and GeoTIFF. libtiff unpacks each strip or tile, here called a block, and the samples are
// read as they are, so that they keep their precision.
#include <string.h>

#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "terrain/geotiff.h"
#include "terrain/tiff_source.h"

enum { NO_DATA_TAG = 42113, MAX_CHANNELS = 4, MAX_PAGES = 16 };

typedef struct {
    TIFF *tiff;
    uint32_t width, height, block_width, block_height;
    uint16_t bits, format, samples, photometric, compression, orientation;
    bool tiled, planar; // Planar: each channel has blocks of its own.
    int colours;        // 1 or 3. An alpha channel, if there is one, comes next.
    bool alpha, premultiplied, has_no_data;
    uint16_t *palette[3];
    double white, no_data;
    size_t row_bytes, block_bytes;
} Layout;

// GDAL writes it as text.
static void read_no_data(Layout *layout) {
    const void *text;
    uint32_t count = tiff_source_values(layout->tiff, NO_DATA_TAG, TIFF_ASCII, &text);
    char copy[64], *end;
    snprintf(copy, sizeof copy, "%.*s", (int)MIN(count, sizeof copy),
             text ? (const char *)text : "");
    double value = strtod(copy, &end);
    bool single = layout->format == SAMPLEFORMAT_IEEEFP && layout->bits == 32;
    layout->has_no_data = end > copy;
    layout->no_data = !layout->has_no_data ? NAN : single ? (float)value : value;
}

static void read_colours(Layout *layout) {
    TIFF *tiff = layout->tiff;
    if (!TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &layout->photometric))
        layout->photometric = PHOTOMETRIC_MINISBLACK;
    if (layout->photometric == PHOTOMETRIC_YCBCR && layout->compression == COMPRESSION_JPEG &&
        !layout->planar && TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
        layout->photometric = PHOTOMETRIC_RGB;
    if (layout->photometric == PHOTOMETRIC_CIELAB) // Its first channel is the lightness.
        layout->photometric = PHOTOMETRIC_MINISBLACK;
    layout->colours = layout->photometric == PHOTOMETRIC_RGB && layout->samples >= 3 ? 3 : 1;
    layout->white = layout->format == SAMPLEFORMAT_IEEEFP ? 1 : ldexp(1, layout->bits) - 1;
    if (layout->photometric == PHOTOMETRIC_PALETTE && layout->format == SAMPLEFORMAT_UINT &&
        layout->bits <= 16)
        TIFFGetField(tiff, TIFFTAG_COLORMAP, &layout->palette[0], &layout->palette[1],
                     &layout->palette[2]);

    uint16_t extras = 0, *kinds = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    if (extras > 0 && layout->samples > layout->colours) {
        layout->premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
        layout->alpha = layout->premultiplied || kinds[0] == EXTRASAMPLE_UNASSALPHA;
    }
}

static Layout read_layout(TIFF *tiff) {
    Layout layout = {tiff, .tiled = TIFFIsTiled(tiff)};
    uint16_t planes = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &layout.height);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &layout.compression);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &layout.orientation);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planes);
    layout.planar = planes == PLANARCONFIG_SEPARATE;
    read_colours(&layout);
    read_no_data(&layout);
    if (layout.tiled) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &layout.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &layout.block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &layout.block_height);
        layout.block_width = layout.width;
        layout.block_height = MIN(layout.block_height, layout.height);
    }
    layout.row_bytes = layout.tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    layout.block_bytes = layout.tiled ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    return layout;
}

static double half_float(uint64_t bits) {
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double size = exponent == 31  ? NAN
                  : exponent == 0 ? ldexp(fraction, -24)
                                  : ldexp(1024 + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

// libtiff has put samples of 16, 24, 32 and 64 bits into this machine's byte order. Others are
// packed, high bit first.
static double read_sample(const Layout *layout, const uint8_t *row, size_t index) {
    union {
        uint64_t whole;
        float single;
        double twice;
    } sample = {0};
    size_t bits = layout->bits, start = index * bits;
    if (bits % 8 == 0)
        for (size_t i = 0; i < bits / 8; i++)
            sample.whole |= (uint64_t)row[start / 8 + i] << 8 * i;
    else
        for (size_t bit = start; bit < start + bits; bit++)
            sample.whole = sample.whole << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);

    if (layout->format == SAMPLEFORMAT_IEEEFP)
        return bits == 64 ? sample.twice : bits == 32 ? sample.single : half_float(sample.whole);
    if (layout->format == SAMPLEFORMAT_INT)
        return (double)((int64_t)(sample.whole << (64 - bits)) >> (64 - bits));
    return (double)sample.whole;
}

static Pixel make_pixel(const Layout *layout, const double *samples) {
    bool grey = layout->colours == 1;
    double colour[3] = {samples[0], samples[grey ? 0 : 1], samples[grey ? 0 : 2]};
    double opacity = layout->alpha ? samples[layout->colours] / layout->white : 1;
    bool missing = opacity == 0 || (colour[0] == layout->no_data && colour[1] == layout->no_data &&
                                    colour[2] == layout->no_data);
    for (int i = 0; i < 3 && !missing; i++) {
        if (layout->palette[i])
            colour[i] = layout->palette[i][(int)colour[i]];
        else if (layout->premultiplied)
            colour[i] /= opacity;
        if (layout->photometric == PHOTOMETRIC_MINISWHITE)
            colour[i] = -colour[i]; // Only differences of height matter.
    }
    return (Pixel){colour[0], colour[1], colour[2], missing};
}

// A page that only says which of the image's pixels are missing.
static bool is_mask(const Layout *layout) {
    return layout->photometric == PHOTOMETRIC_MASK;
}

// `blocks` holds one block, or one for each channel.
static void put_block(const Layout *layout, const uint8_t *blocks, uint32_t left, uint32_t top,
                      Raster *raster) {
    uint32_t width = MIN(layout->block_width, layout->width - left);
    uint32_t height = MIN(layout->block_height, layout->height - top);
    for (uint32_t y = 0; y < height; y++) {
        const uint8_t *row = blocks + y * layout->row_bytes;
        for (size_t x = 0; x < width; x++) {
            double samples[MAX_CHANNELS] = {0};
            for (size_t i = 0; i < (size_t)layout->colours + layout->alpha; i++)
                samples[i] = layout->planar ? read_sample(layout, row + i * layout->block_bytes, x)
                                            : read_sample(layout, row, x * layout->samples + i);
            if (!is_mask(layout))
                raster_put(raster, (int)(left + x), (int)(top + y), make_pixel(layout, samples));
            else if (samples[0] == 0)
                raster_put(raster, (int)(left + x), (int)(top + y), (Pixel){.missing = true});
        }
    }
}

static uint32_t block_at(const Layout *layout, uint32_t x, uint32_t y, int plane) {
    return layout->tiled ? TIFFComputeTile(layout->tiff, x, y, 0, (uint16_t)plane)
                         : TIFFComputeStrip(layout->tiff, y, (uint16_t)plane);
}

// GDAL may leave out a block that has no data, or that is all 0 if it has no mark for that.
static bool is_left_out(const Layout *layout, uint32_t block) {
    return TIFFGetStrileOffset(layout->tiff, block) == 0 &&
           TIFFGetStrileByteCount(layout->tiff, block) == 0;
}

static int planes_of(const Layout *layout) {
    return layout->planar ? layout->colours + layout->alpha : 1;
}

static bool read_blocks(const Layout *layout, Raster *raster) {
    int planes = planes_of(layout);
    uint8_t *blocks = memory_new((size_t)planes, layout->block_bytes);
    bool ok = true;
    for (uint32_t y = 0; ok && y < layout->height; y += layout->block_height) {
        for (uint32_t x = 0; ok && x < layout->width; x += layout->block_width) {
            bool left_out = is_left_out(layout, block_at(layout, x, y, 0));
            if (left_out && layout->has_no_data)
                continue;
            if (left_out)
                memset(blocks, 0, layout->block_bytes);
            for (int i = 0; ok && !left_out && i < planes; i++)
                ok = (layout->tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(
                         layout->tiff, block_at(layout, x, y, i),
                         blocks + (size_t)i * layout->block_bytes, -1) > 0;
            if (ok)
                put_block(layout, blocks, x, y, raster);
        }
    }
    free(blocks);
    return ok;
}

// For the colour spaces of print and video, which libtiff can turn into 8-bit RGB.
static bool read_converted(const Layout *layout, Raster *raster) {
    uint32_t *pixels = NEW(uint32_t, (size_t)layout->width * layout->height);
    bool ok = TIFFReadRGBAImageOriented(layout->tiff, layout->width, layout->height, pixels,
                                        layout->orientation, true);
    for (uint32_t i = 0; ok && i < layout->width * layout->height; i++)
        raster_put(raster, (int)(i % layout->width), (int)(i / layout->width),
                   (Pixel){TIFFGetR(pixels[i]), TIFFGetG(pixels[i]), TIFFGetB(pixels[i]),
                           TIFFGetA(pixels[i]) == 0});
    free(pixels);
    return ok;
}

static bool needs_converting(const Layout *layout) {
    return layout->photometric > PHOTOMETRIC_MASK;
}

static bool is_supported(const Layout *layout) {
    char reason[1024];
    if (needs_converting(layout))
        return TIFFRGBAImageOK(layout->tiff, reason);
    int bits = layout->bits;
    if (layout->format == SAMPLEFORMAT_IEEEFP)
        return bits == 16 || bits == 32 || bits == 64;
    return layout->format < SAMPLEFORMAT_COMPLEXINT && bits > 0 && (bits <= 32 || bits == 64);
}

static bool check_layout(const Layout *layout, const TiffSource *source, Error *err) {
    int longest = needs_converting(layout) ? MAX_IMAGE_SIDE : MAX_GRID_SIDE;
    if (!raster_check_size(layout->width, layout->height, longest, err))
        return false;
    if (!TIFFIsCODECConfigured(layout->compression))
        return FAIL(err, ERROR_INVALID,
                    "This TIFF's compression (number %d) is not supported. Export it again with "
                    "LZW, Deflate or no compression.",
                    layout->compression);
    if (!is_supported(layout))
        return FAIL(err, ERROR_INVALID,
                    "This TIFF's kind of pixel is not supported. Export it again as one grey band "
                    "of 16-bit integers or 32-bit floats.");
    if (layout->block_bytes > (size_t)(MAX_TIFF_BLOCK_BYTES / planes_of(layout)))
        return FAIL(err, ERROR_LIMIT,
                    "This TIFF's strips or tiles pass the limit of %d MB each. Export it again "
                    "with smaller ones, or with a single band.",
                    MAX_TIFF_BLOCK_BYTES >> 20);
    // A file that ends among its tags may have lost the one that marks missing data.
    return (!source->overran && layout->block_bytes && layout->block_width &&
            layout->block_height) ||
           tiff_source_fail(source, err);
}

static bool decode_image(TIFF *tiff, TiffSource *source, Raster *raster, Error *err) {
    Layout layout = read_layout(tiff);
    if (!check_layout(&layout, source, err))
        return false;
    bool converted = needs_converting(&layout);
    RasterShape shape = {layout.width, layout.height, layout.orientation, layout.white,
                         layout.compression == COMPRESSION_JPEG};
    if (converted || layout.palette[0])
        shape.white = converted ? UINT8_MAX : UINT16_MAX;
    geotiff_place(tiff, &shape);
    raster_start(raster, shape);
    source->complaint[0] = '\0';
    return (converted ? read_converted : read_blocks)(&layout, raster) ||
           tiff_source_fail(source, err);
}

// It comes after the image, perhaps among smaller copies of both.
static bool apply_mask(TIFF *tiff, TiffSource *source, Raster *raster, Error *err) {
    for (int i = 0; i < MAX_PAGES && TIFFReadDirectory(tiff); i++) {
        Layout layout = read_layout(tiff);
        if (is_mask(&layout) && layout.width == raster->shape.width &&
            layout.height == raster->shape.height)
            return check_layout(&layout, source, err) &&
                   (read_blocks(&layout, raster) || tiff_source_fail(source, err));
    }
    return true;
}

// Some programs put a small preview before the image itself.
static bool skip_previews(TIFF *tiff) {
    for (int i = 0; i < MAX_PAGES && !TIFFLastDirectory(tiff); i++) {
        uint32_t kind = 0;
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & FILETYPE_REDUCEDIMAGE))
            break;
        if (!TIFFReadDirectory(tiff))
            return false;
    }
    return true;
}

bool decode_tiff(const ImageFile *file, Raster *raster, Error *err) {
    TiffSource source = {file};
    TIFF *tiff = tiff_source_open(&source);
    if (!tiff)
        return tiff_source_fail(&source, err);
    bool ok = (skip_previews(tiff) || tiff_source_fail(&source, err)) &&
              decode_image(tiff, &source, raster, err) && apply_mask(tiff, &source, raster, err);
    TIFFClose(tiff);
    return ok;
}
