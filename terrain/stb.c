#include "terrain/stb.h"

#include <stdlib.h>

// stb_image passes its allocator no context, so each thread leaves its limit here.
static _Thread_local size_t largest_block;

// Blocks start zeroed, so that no damaged file can show what memory held before.
#define STBI_MALLOC(size) ((size_t)(size) > largest_block ? NULL : calloc(1, size))
#define STBI_REALLOC(block, size) ((size_t)(size) > largest_block ? NULL : realloc(block, size))
#define STBI_FREE(block) free(block)
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#ifndef __clang_analyzer__ // The library's own code is not ours to lint.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

StbImage stb_decode(Bytes file, size_t block_limit) {
    largest_block = block_limit;
    int size = (int)file.size;
    StbImage image = {.deep = stbi_is_16_bit_from_memory(file.data, size)};
    if (image.deep)
        image.samples = stbi_load_16_from_memory(file.data, size, &image.width, &image.height,
                                                 &image.channels, 0);
    else
        image.samples =
            stbi_load_from_memory(file.data, size, &image.width, &image.height, &image.channels, 0);
    image.failure = stbi_failure_reason();
    return image;
}
