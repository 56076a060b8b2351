#include "proto/square.h"

#include <string.h>

#include "proto/coder.h"

enum { HEIGHT_MODELS = 9 };

static int guess_height(const uint16_t *at, int x, int y, int side) {
    if (y == 0)
        return x == 0 ? 0 : at[-1];
    return x == 0 ? at[-side] : at[-1] + at[-side] - at[-side - 1];
}

// Rough ground is rough all about, so the last miss tells how large the next will be.
static Model *height_model(Model *models, uint32_t previous) {
    return &models[previous ? (32 - __builtin_clz(previous)) / 2 : 0];
}

static void encode_heights(int side, const uint16_t *at, Buffer *out) {
    Model models[HEIGHT_MODELS];
    models_reset(models, HEIGHT_MODELS);
    Coder coder = coder_start(out);
    uint32_t previous = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++, at++) {
            uint32_t number = zigzag((int16_t)(*at - guess_height(at, x, y, side)));
            coder_put(&coder, height_model(models, previous), number);
            previous = number;
        }
    coder_finish(&coder);
}

static bool decode_heights(int side, Bytes data, uint16_t *at) {
    Model models[HEIGHT_MODELS];
    models_reset(models, HEIGHT_MODELS);
    Decoder decoder = decoder_start(data);
    uint32_t number = 0;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++, at++) {
            number = decoder_take(&decoder, height_model(models, number));
            if (number > UINT16_MAX)
                return false;
            *at = (uint16_t)(guess_height(at, x, y, side) + unzigzag(number));
        }
    return true;
}

static void encode_biomes(int count, const uint8_t *biomes, Buffer *out) {
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && biomes[end] == biomes[start])
            end++;
        buffer_put_byte(out, biomes[start]);
        buffer_put_varint(out, (uint64_t)(end - start));
    }
}

static bool decode_biomes(uint32_t count, Bytes data, uint8_t *biomes) {
    Reader reader = {data};
    uint32_t done = 0;
    while (reader_has_more(&reader)) {
        uint8_t biome = reader_byte(&reader);
        uint32_t length = reader_below(&reader, count - done + 1);
        if (biome >= BIOME_COUNT)
            return false;
        memset(biomes + done, biome, length);
        done += length;
    }
    return !reader.failed && done == count;
}

void square_encode(Layer layer, int side, const void *pixels, Buffer *out) {
    if (layer == LAYER_HEIGHT)
        encode_heights(side, pixels, out);
    else
        encode_biomes(side * side, pixels, out);
}

bool square_decode(Layer layer, int side, Bytes data, void *pixels) {
    return layer == LAYER_HEIGHT ? decode_heights(side, data, pixels)
                                 : decode_biomes((uint32_t)(side * side), data, pixels);
}
