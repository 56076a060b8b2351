// TIFF and GeoTIFF. libtiff unpacks each strip or tile, here called a block, and the samples are
// read as they are, so that they keep their precision.
#include <string.h>

#include "common/maths.h"
#include "common/memory.h"
#include "terrain/raster.h"
#include "terrain/tiff_source.h"

enum { NO_DATA_TAG = 42113, MAX_CHANNELS = 4, MAX_PREVIEWS = 16 };

typedef struct {
    TIFF *tiff;
    uint32_t width, height, block_width, block_height;
    uint16_t bits, format, samples, photometric, compression, orientation;
    bool tiled, planar; // Planar: each channel has blocks of its own.
    int colours;        // 1 or 3. An alpha channel, if there is one, comes next.
    bool alpha, premultiplied;
    uint16_t *palette[3];
    double white, no_data;
    size_t row_bytes, block_bytes;
} Layout;

// GDAL writes it as text. To some versions of libtiff it is an unknown tag, which has a count.
static double read_no_data(const Layout *layout) {
    const TIFFField *field = TIFFFindField(layout->tiff, NO_DATA_TAG, TIFF_ANY);
    if (!field || TIFFFieldDataType(field) != TIFF_ASCII)
        return NAN;
    const char *text = NULL;
    uint32_t count = UINT32_MAX;
    bool found = TIFFFieldPassCount(field) ? TIFFGetField(layout->tiff, NO_DATA_TAG, &count, &text)
                                           : TIFFGetField(layout->tiff, NO_DATA_TAG, &text);
    if (!found || !text)
        return NAN;
    char copy[64], *end;
    snprintf(copy, sizeof copy, "%.*s", (int)MIN(count, sizeof copy), text);
    double value = strtod(copy, &end);
    if (end == copy)
        return NAN;
    return layout->format == SAMPLEFORMAT_IEEEFP && layout->bits == 32 ? (float)value : value;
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
    layout.no_data = read_no_data(&layout);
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
            raster_put(raster, (int)(left + x), (int)(top + y), make_pixel(layout, samples));
        }
    }
}

static uint32_t block_at(const Layout *layout, uint32_t x, uint32_t y, int plane) {
    return layout->tiled ? TIFFComputeTile(layout->tiff, x, y, 0, (uint16_t)plane)
                         : TIFFComputeStrip(layout->tiff, y, (uint16_t)plane);
}

// GDAL may leave out a block that has no data.
static bool is_left_out(const Layout *layout, uint32_t block) {
    return TIFFGetStrileOffset(layout->tiff, block) == 0 &&
           TIFFGetStrileByteCount(layout->tiff, block) == 0;
}

static bool read_blocks(const Layout *layout, int planes, Raster *raster) {
    uint8_t *blocks = memory_new((size_t)planes, layout->block_bytes);
    bool ok = true;
    for (uint32_t y = 0; ok && y < layout->height; y += layout->block_height) {
        for (uint32_t x = 0; ok && x < layout->width; x += layout->block_width) {
            if (is_left_out(layout, block_at(layout, x, y, 0)))
                continue;
            for (int i = 0; ok && i < planes; i++)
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
    return layout->photometric > PHOTOMETRIC_PALETTE;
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

static bool decode_image(TIFF *tiff, TiffSource *source, Raster *raster, Error *err) {
    Layout layout = read_layout(tiff);
    if (!raster_check_size(layout.width, layout.height, err))
        return false;
    if (!TIFFIsCODECConfigured(layout.compression))
        return FAIL(err, ERROR_INVALID,
                    "This TIFF's compression (number %d) is not supported. Export it again with "
                    "LZW, Deflate or no compression.",
                    layout.compression);
    if (!is_supported(&layout))
        return FAIL(err, ERROR_INVALID,
                    "This TIFF's kind of pixel is not supported. Export it again as one grey band "
                    "of 16-bit integers or 32-bit floats.");
    int planes = layout.planar ? layout.colours + layout.alpha : 1;
    if (layout.block_bytes > (size_t)(MAX_TIFF_BLOCK_BYTES / planes))
        return FAIL(err, ERROR_LIMIT,
                    "This TIFF's strips or tiles pass the limit of %d MB each. Export it again "
                    "with smaller ones, or with a single band.",
                    MAX_TIFF_BLOCK_BYTES >> 20);
    // A file that ends among its tags may have lost the one that marks missing data.
    if (source->overran || !layout.block_bytes || !layout.block_width || !layout.block_height)
        return tiff_source_fail(source, err);

    bool converted = needs_converting(&layout);
    RasterShape shape = {layout.width, layout.height, layout.orientation, layout.white,
                         layout.compression == COMPRESSION_JPEG};
    if (converted || layout.palette[0])
        shape.white = converted ? UINT8_MAX : UINT16_MAX;
    if (!raster_start(raster, shape, err))
        return false;
    source->complaint[0] = '\0';
    return (converted ? read_converted(&layout, raster) : read_blocks(&layout, planes, raster)) ||
           tiff_source_fail(source, err);
}

// Some programs put a small preview before the image itself.
static bool skip_previews(TIFF *tiff) {
    for (int i = 0; i < MAX_PREVIEWS && !TIFFLastDirectory(tiff); i++) {
        uint32_t kind = 0;
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & FILETYPE_REDUCEDIMAGE))
            break;
        if (!TIFFReadDirectory(tiff))
            return false;
    }
    return true;
}

bool decode_tiff(Bytes file, Raster *raster, Error *err) {
    TiffSource source = {file};
    TIFF *tiff = tiff_source_open(&source);
    if (!tiff)
        return tiff_source_fail(&source, err);
    bool ok = skip_previews(tiff) ? decode_image(tiff, &source, raster, err)
                                  : tiff_source_fail(&source, err);
    TIFFClose(tiff);
    return ok;
}
