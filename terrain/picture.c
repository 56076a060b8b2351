#include "terrain/picture.h"

#include <arpa/inet.h>
#include <assert.h>
#include <zlib.h>

#include "common/memory.h"
#include "terrain/ground.h"

typedef struct {
    int size, channels, bits;
    uint8_t *samples; // In rows, high byte first.
} Picture;

static void put_big_endian(Buffer *out, uint32_t value) {
    buffer_put(out, &(uint32_t){htonl(value)}, sizeof value);
}

static void put_chunk(Buffer *out, const char *type, Bytes contents) {
    put_big_endian(out, (uint32_t)contents.size);
    size_t start = out->size;
    buffer_put(out, type, 4);
    buffer_put(out, contents.data, contents.size);
    put_big_endian(out, (uint32_t)crc32_z(0, out->data + start, out->size - start));
}

// Each row is stored as its difference from the row above, which is small on smooth ground.
static Buffer deflate_rows(const Picture *picture) {
    enum { FILTER_UP = 2, EFFORT = 3 };
    size_t stride = (size_t)(picture->size * picture->channels * picture->bits / 8);
    Buffer rows = {0}, packed = {0};
    for (int y = 0; y < picture->size; y++) {
        const uint8_t *row = picture->samples + (size_t)y * stride;
        const uint8_t *above = y > 0 ? row - stride : NULL;
        buffer_put_byte(&rows, FILTER_UP);
        uint8_t *differences = buffer_extend(&rows, stride);
        for (size_t i = 0; i < stride; i++)
            differences[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
    }
    uLongf size = compressBound(rows.size);
    int status = compress2(buffer_extend(&packed, size), &size, rows.data, rows.size, EFFORT);
    assert(status == Z_OK);
    packed.size = size;
    buffer_free(&rows);
    return packed;
}

// stb_image_write cannot write 16 bits.
static void put_png(const Picture *picture, Buffer *out) {
    enum { GREY = 0, COLOUR = 2 };
    Buffer header = {0}, pixels = deflate_rows(picture);
    put_big_endian(&header, (uint32_t)picture->size);
    put_big_endian(&header, (uint32_t)picture->size);
    buffer_put(&header, (uint8_t[5]){picture->bits, picture->channels == 1 ? GREY : COLOUR}, 5);
    buffer_put_text(out, "\x89PNG\r\n\x1a\n");
    put_chunk(out, "IHDR", buffer_bytes(&header));
    put_chunk(out, "IDAT", buffer_bytes(&pixels));
    put_chunk(out, "IEND", (Bytes){header.data, 0});
    buffer_free(&header);
    buffer_free(&pixels);
}

void picture_heights_png(const Heightmap *map, Buffer *out) {
    int count = map->size * map->size;
    uint16_t *samples = NEW(uint16_t, count);
    for (int i = 0; i < count; i++)
        samples[i] = htons(map->heights[i]);
    put_png(&(Picture){map->size, 1, 16, (uint8_t *)samples}, out);
    free(samples);
}

// How much brighter than level ground a pixel is, at the default world's steepness.
static float light_at(const Heightmap *map, int x, int y) {
    int size = map->size, reach = MAX(size / 256, 1);
    int left = MAX(x - reach, 0), right = MIN(x + reach, size - 1);
    int top = MAX(y - reach, 0), bottom = MIN(y + reach, size - 1);
    const uint16_t *row = map->heights + y * size, *column = map->heights + x;
    float scale = (float)size * DEFAULT_RELIEF / DEFAULT_WORLD_SIZE / MAX_HEIGHT;
    float across = scale * (float)(row[right] - row[left]) / (float)(right - left);
    float down =
        scale * (float)(column[bottom * size] - column[top * size]) / (float)(bottom - top);
    float towards_light = (across + down) * (float)M_SQRT1_2;
    return 1 + 0.13F * towards_light / (0.45F + sqrtf(squared(across) + squared(down)));
}

static int band_at(const Heightmap *map, int x, int y) {
    int last = map->size - 1;
    return ground_band(map->heights[CLAMP(y, 0, last) * map->size + CLAMP(x, 0, last)]);
}

// Adds a share of the colour of one pixel of the map to `rgb`.
static void add_colour(const Heightmap *map, Biome biome, int x, int y, float share, float *rgb) {
    int band = band_at(map, x, y);
    bool below_step = band < band_at(map, x - 1, y) || band < band_at(map, x + 1, y) ||
                      band < band_at(map, x, y - 1) || band < band_at(map, x, y + 1);
    float along = (float)band / (CONTOUR_BANDS - 1);
    float light = light_at(map, x, y) * (below_step ? 0.82F : 1);
    for (int channel = 0; channel < 3; channel++) {
        int shift = 16 - 8 * channel;
        float dark = (float)(biome_info[biome].dark >> shift & 0xff);
        float pale = (float)(biome_info[biome].light >> shift & 0xff);
        float lit = channel == 2 && light < 1 ? 0.6F * light + 0.4F : light; // Shade is bluish.
        rgb[channel] += share * lit * (dark + (pale - dark) * along);
    }
}

void picture_preview_png(const Heightmap *map, Biome biome, int pixels, Buffer *out) {
    int fine = pixels <= 1024 ? 2 : 1; // Small pictures are drawn larger, for smooth outlines.
    Heightmap drawn = heightmap_resize(map, fine * pixels);
    Picture picture = {pixels, 3, 8, NEW(uint8_t, 3 * pixels * pixels)};
    for (int y = 0; y < pixels; y++) {
        for (int x = 0; x < pixels; x++) {
            float rgb[3] = {0.5F, 0.5F, 0.5F};
            for (int i = 0; i < fine * fine; i++)
                add_colour(&drawn, biome, fine * x + i % fine, fine * y + i / fine,
                           1.0F / (float)(fine * fine), rgb);
            for (int channel = 0; channel < 3; channel++)
                picture.samples[3 * (y * pixels + x) + channel] = (uint8_t)MIN(rgb[channel], 255);
        }
    }
    put_png(&picture, out);
    free(picture.samples);
    heightmap_free(&drawn);
}
