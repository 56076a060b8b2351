#include "images.h"

#include <arpa/inet.h>
#include <stb_image_write.h>
#include <string.h>
#include <tiffio.h>
#include <zip.h>
#include <zlib.h>

#include "common/file.h"
#include "common/maths.h"
#include "common/memory.h"
#include "support/test.h"

double test_landscape(int x, int y) {
    double u = x / (SIDE - 1.0), v = y / (SIDE - 1.0);
    return 0.3 * u + 0.7 * v * v + 2 * u * (1 - u) * v * (1 - v);
}

static Image with_defaults(Image image) {
    image.width = image.width ? image.width : SIDE;
    image.height = image.height ? image.height : SIDE;
    image.channels = MAX(image.channels, 1);
    image.format = image.format ? image.format : SAMPLEFORMAT_UINT;
    if (image.low == image.high)
        image.high = ldexp(1, image.bits) - 1;
    return image;
}

static double sample_at(const Image *image, int x, int y, int channel) {
    double full = ldexp(1, image->bits) - 1;
    if (image->sampler)
        return image->sampler(x, y, channel);
    if (image->channels % 2 == 0 && channel == image->channels - 1)
        return full;
    double value = image->low + (image->high - image->low) * test_landscape(x, y);
    return image->palette || image->min_is_white ? full - value : value;
}

// Whole bytes go in this machine's order unless `big_endian`.
static void pack(const Image *image, double value, bool big_endian, uint8_t *row, int index) {
    int bits = image->bits, bytes = bits / 8;
    uint64_t whole = 0;
    if (image->format != SAMPLEFORMAT_IEEEFP)
        whole = (uint64_t)llround(value);
    else
        memcpy(&whole, bits == 32 ? (void *)&(float){(float)value} : &value, (size_t)bytes);
    for (int i = 0; bits % 8 == 0 && i < bytes; i++)
        row[index * bytes + i] = (uint8_t)(whole >> 8 * (big_endian ? bytes - 1 - i : i));
    for (int i = 0, at = index * bits; bits % 8 != 0 && i < bits; i++, at++)
        row[at / 8] |= (whole >> (bits - 1 - i) & 1) << (7 - at % 8);
}

// The rows from the top, each after `margin` zero bytes.
static Buffer pack_rows(const Image *image, int margin) {
    size_t stride = (size_t)margin + divide_up(image->width * image->channels * image->bits, 8);
    size_t size = stride * (size_t)image->height;
    Buffer rows = {NEW(uint8_t, size), size, size};
    for (int y = 0; y < image->height; y++)
        for (int i = 0; i < image->width * image->channels; i++)
            pack(image, sample_at(image, i / image->channels, y, i % image->channels), true,
                 rows.data + (size_t)y * stride + margin, i);
    return rows;
}

static void add_chunk(Buffer *png, const char *type, const void *data, size_t size) {
    uint32_t checksum = (uint32_t)crc32_z(crc32_z(0, (const uint8_t *)type, 4), data, size);
    buffer_put(png, &(uint32_t){htonl((uint32_t)size)}, 4);
    buffer_put_text(png, type);
    buffer_put(png, data, size);
    buffer_put(png, &(uint32_t){htonl(checksum)}, 4);
}

void png_set_header(Buffer *png, int offset, uint32_t value) {
    memcpy(png->data + 16 + offset, &(uint32_t){htonl(value)}, 4);
    memcpy(png->data + 29, &(uint32_t){htonl((uint32_t)crc32_z(0, png->data + 12, 17))}, 4);
}

static int palette_grey(const Image *image, int index) {
    return 255 - index * 255 / ((1 << image->bits) - 1);
}

Buffer make_png(Image image) {
    static const uint8_t colour_types[] = {0, 4, 2, 6};
    image = with_defaults(image);
    Buffer png = {0}, rows = pack_rows(&image, 1);
    buffer_put_text(&png, "\x89PNG\r\n\x1a\n");
    uint8_t header[13] = {[8] = image.bits, image.palette ? 3 : colour_types[image.channels - 1]};
    add_chunk(&png, "IHDR", header, sizeof header);
    png_set_header(&png, 0, (uint32_t)image.width);
    png_set_header(&png, 4, (uint32_t)image.height);
    if (image.palette) {
        uint8_t palette[3 * 256];
        for (int i = 0; i < 3 << image.bits; i++)
            palette[i] = (uint8_t)palette_grey(&image, i / 3);
        add_chunk(&png, "PLTE", palette, (size_t)3 << image.bits);
    }
    if (image.chunk_type)
        add_chunk(&png, image.chunk_type, image.chunk.data, image.chunk.size);
    uLongf size = compressBound(rows.size);
    uint8_t *packed = NEW(uint8_t, size);
    ck_assert_int_eq(compress2(packed, &size, rows.data, rows.size, 1), Z_OK);
    add_chunk(&png, "IDAT", packed, size);
    add_chunk(&png, "IEND", "", 0);
    free(packed);
    buffer_free(&rows);
    return png;
}

static void append(void *buffer, void *data, int size) {
    buffer_put(buffer, data, (size_t)size);
}

Buffer make_jpeg(Image image) {
    image.bits = 8;
    image = with_defaults(image);
    Buffer file = {0}, rows = pack_rows(&image, 0);
    ck_assert(stbi_write_jpg_to_func(append, &file, image.width, image.height, image.channels,
                                     rows.data, 98));
    buffer_free(&rows);
    return file;
}

// Stored from the top down. stb_image_write has only the forms without a palette.
static Buffer make_palette_bmp(const Image *image, Bytes rows) {
    uint32_t colours = 1U << image->bits;
    uint32_t header[13] = {0,
                           0,
                           54 + 4 * colours,
                           40,
                           (uint32_t)image->width,
                           (uint32_t)-image->height,
                           1 | (uint32_t)image->bits << 16};
    Buffer file = {0};
    buffer_put_text(&file, "BM");
    buffer_put(&file, header, sizeof header);
    for (int i = 0; i < (int)colours; i++)
        buffer_put(&file, &(int32_t){0x010101 * palette_grey(image, i)}, 4);
    buffer_put(&file, rows.data, rows.size);
    return file;
}

Buffer make_bmp(Image image) {
    image = with_defaults(image);
    Buffer file = {0}, rows = pack_rows(&image, 0);
    if (image.palette)
        file = make_palette_bmp(&image, buffer_bytes(&rows));
    else
        ck_assert(stbi_write_bmp_to_func(append, &file, image.width, image.height, image.channels,
                                         rows.data));
    buffer_free(&rows);
    return file;
}

static void set_colour_tags(TIFF *tiff, const Image *image) {
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                 image->channels >= 3  ? PHOTOMETRIC_RGB
                 : image->palette      ? PHOTOMETRIC_PALETTE
                 : image->min_is_white ? PHOTOMETRIC_MINISWHITE
                                       : PHOTOMETRIC_MINISBLACK);
    if (image->channels % 2 == 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_UNASSALPHA});
    if (image->palette) {
        uint16_t greys[256];
        for (int i = 0; i < 1 << image->bits; i++)
            greys[i] = (uint16_t)(257 * palette_grey(image, i));
        TIFFSetField(tiff, TIFFTAG_COLORMAP, greys, greys, greys);
    }
}

static void set_geo_tags(TIFF *tiff, const Image *image) {
    static const TIFFFieldInfo fields[] = {
        {33550, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "Scale"},
        {33922, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "TiePoint"},
        {34264, -1, -1, TIFF_DOUBLE, FIELD_CUSTOM, 1, 1, "Transformation"},
        {34735, -1, -1, TIFF_SHORT, FIELD_CUSTOM, 1, 1, "Keys"},
    };
    const double *it = image->placing;
    double matrix[16] = {it[0], it[2], 0, 0, it[1], it[3], 0, it[4], [15] = 1};
    double scale[3] = {it[0], -it[3]}, tie[6] = {[4] = it[4]};
    uint16_t keys[8] = {1, 1, 0, 1, 1024, 0, 1, image->in_degrees ? 2 : 1};
    TIFFMergeFieldInfo(tiff, fields, COUNT_OF(fields));
    if (it[0] > 0 && it[1] == 0 && it[3] < 0)
        ck_assert(TIFFSetField(tiff, 33550, 3, scale) && TIFFSetField(tiff, 33922, 6, tie));
    else
        ck_assert(TIFFSetField(tiff, 34264, 16, matrix));
    ck_assert(TIFFSetField(tiff, 34735, 8, keys));
}

static void set_tags(TIFF *tiff, const Image *image) {
    static const TIFFFieldInfo no_data = {42113, -1, -1, TIFF_ASCII, FIELD_CUSTOM, 1, 0, "NoData"};
    const int tags[][2] = {
        {TIFFTAG_IMAGEWIDTH, image->width},
        {TIFFTAG_IMAGELENGTH, image->height},
        {TIFFTAG_BITSPERSAMPLE, image->bits},
        {TIFFTAG_SAMPLESPERPIXEL, image->channels},
        {TIFFTAG_SAMPLEFORMAT, image->format},
        {TIFFTAG_PLANARCONFIG, image->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_COMPRESSION, image->compression},
        {TIFFTAG_PREDICTOR, image->predictor},
        {TIFFTAG_ORIENTATION, image->orientation},
        {TIFFTAG_TILEWIDTH, image->tile},
        {TIFFTAG_TILELENGTH, image->tile},
        {TIFFTAG_ROWSPERSTRIP, image->tile ? 0 : 48},
    };
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        ck_assert(!tags[i][1] || TIFFSetField(tiff, (uint32_t)tags[i][0], tags[i][1]));
    set_colour_tags(tiff, image);
    if (image->placing)
        set_geo_tags(tiff, image);
    if (image->no_data) {
        TIFFMergeFieldInfo(tiff, &no_data, 1);
        ck_assert(TIFFSetField(tiff, no_data.field_tag, image->no_data));
    }
}

static void write_block(TIFF *tiff, const Image *image, int left, int top, int plane) {
    int width = image->tile ? image->tile : image->width;
    int height = image->tile ? image->tile : MIN(48, image->height - top);
    int channels = image->planar ? 1 : image->channels;
    int stride = divide_up(width * channels * image->bits, 8);
    uint8_t *block = NEW(uint8_t, stride *height);
    for (int y = 0; y < MIN(height, image->height - top); y++)
        for (int i = 0; i < MIN(width, image->width - left) * channels; i++)
            pack(image, sample_at(image, left + i / channels, top + y, plane + i % channels), false,
                 block + y * stride, i);
    if (image->tile)
        ck_assert(TIFFWriteTile(tiff, block, left, top, 0, plane) > 0);
    else
        ck_assert(TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block,
                                        stride * height) > 0);
    free(block);
}

static void write_image(TIFF *tiff, Image image, bool is_mask) {
    image = with_defaults(image);
    set_tags(tiff, &image);
    if (is_mask)
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MASK);
    for (int plane = 0; plane < (image.planar ? image.channels : 1); plane++)
        for (int y = 0; y < image.height; y += image.tile ? image.tile : 48)
            for (int x = 0; x < image.width; x += image.tile ? image.tile : image.width)
                write_block(tiff, &image, x, y, plane);
    ck_assert(TIFFWriteDirectory(tiff));
}

Buffer make_tiff(Image image) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/made.tif", test_folder());
    TIFF *tiff = TIFFOpen(path, image.mode ? image.mode : "wl");
    ck_assert_ptr_nonnull(tiff);
    if (image.preview_first) {
        TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE);
        write_image(tiff, (Image){8, 8, 8}, false);
    }
    write_image(tiff, image, false);
    if (image.mask) {
        write_image(tiff, (Image){8, 8, 1}, true); // That of a smaller copy.
        write_image(tiff, (Image){image.width, image.height, 1, .sampler = image.mask}, true);
    }
    TIFFClose(tiff);
    Buffer file = {0};
    Error err;
    ck_ok(file_read(path, SIZE_MAX, &file, &err));
    return file;
}

Buffer make_ascii_grid(Image image, const char *header) {
    image = with_defaults(image);
    Buffer file = {0};
    buffer_printf(&file, "ncols %d\nnrows %d\n%s", image.width, image.height, header);
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            buffer_printf(&file, "%.2f%c", sample_at(&image, x, y, 0),
                          x + 1 < image.width ? ' ' : '\n');
    return file;
}

Buffer make_raw(Image image, bool big_endian) {
    image.bits = 16;
    image = with_defaults(image);
    Buffer rows = pack_rows(&image, 0);
    for (size_t i = 0; !big_endian && i < rows.size; i += 2)
        SWAP(rows.data[i], rows.data[i + 1]);
    return rows;
}

Buffer make_zip(const char *const *names, Buffer *files) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/made.zip", test_folder());
    zip_t *zip = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (int i = 0; names[i]; i++)
        ck_assert(zip_file_add(zip, names[i],
                               zip_source_buffer(zip, files[i].data, files[i].size, true), 0) >= 0);
    ck_assert_int_eq(zip_close(zip), 0);
    Buffer file = {0};
    Error err;
    ck_ok(file_read(path, SIZE_MAX, &file, &err));
    return file;
}

Heightmap import_or_fail(Buffer file, ImportOptions options, ImportNotices *notices) {
    Heightmap map;
    ImportNotices unwanted;
    Error err;
    ck_ok(
        import_heightmap(buffer_bytes(&file), &options, &map, notices ? notices : &unwanted, &err));
    buffer_free(&file);
    return map;
}

double distance_from(Heightmap map, double (*expected)(int x, int y)) {
    double worst = 0;
    for (int y = 0; y < map.size; y++)
        for (int x = 0; x < map.size; x++)
            worst = fmax(worst, fabs(map.heights[y * map.size + x] / 65535.0 - expected(x, y)));
    heightmap_free(&map);
    return worst;
}

int steepest_step(const Heightmap *map) {
    int worst = 0;
    for (int i = 0; i < map->size * map->size; i++) {
        int across = i % map->size ? abs(map->heights[i] - map->heights[i - 1]) : 0;
        int down = i >= map->size ? abs(map->heights[i] - map->heights[i - map->size]) : 0;
        worst = MAX(worst, MAX(across, down));
    }
    return worst;
}

bool same_heights(const Heightmap *a, const Heightmap *b) {
    return a->size == b->size &&
           memcmp(a->heights, b->heights, sizeof *a->heights * a->size * a->size) == 0;
}
