// stb_image, built for PNG and JPEG alone, and held to a budget of memory.
#pragma once

#include "common/bytes.h"

typedef struct {
    int width, height;
    int channels;        // Grey, grey and alpha, RGB, or RGBA.
    bool deep;           // Each sample is a uint16_t, not a uint8_t.
    void *samples;       // The caller frees them. NULL on failure.
    const char *failure; // A few words, which last for ever.
} StbImage;

// Fails if the decoder asks for a block of more than `block_limit` bytes.
StbImage stb_decode(Bytes file, size_t block_limit);
