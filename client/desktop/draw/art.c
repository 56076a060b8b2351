#include "desktop/draw/art.h"

#include <SDL_image.h>
#include <assert.h>

#include "common/embedded.h"

extern const Embedded art_files[];

float art_put_shapes(const char *name, Buffer *out) {
    char file[128];
    snprintf(file, sizeof file, "%s.svg", name);
    Bytes svg = embedded_find(art_files, file);
    if (!svg.data)
        svg = embedded_find(art_files, "tools/logo.svg");
    assert(svg.data);
    const uint8_t *start = (const uint8_t *)memchr(svg.data, '>', svg.size) + 1;
    const uint8_t *end = memrchr(svg.data, '<', svg.size);
    buffer_put(out, start, (size_t)(end - start));
    const char *box = memmem(svg.data, svg.size, "viewBox=\"0 0 ", strlen("viewBox=\"0 0 "));
    return strtof(box + strlen("viewBox=\"0 0 "), NULL);
}

static SDL_Surface *decode(Bytes file, SDL_Surface *(*load)(SDL_RWops *)) {
    SDL_RWops *source = SDL_RWFromConstMem(file.data, (int)file.size);
    if (!source)
        return NULL;
    SDL_Surface *loaded = load(source);
    SDL_Surface *converted =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(loaded);
    SDL_RWclose(source);
    return converted;
}

SDL_Surface *art_from_shapes(const char *shapes, int width, int height) {
    Buffer svg = {0};
    buffer_printf(&svg, "<svg width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">%s</svg>", width,
                  height, width, height, shapes);
    SDL_Surface *surface = decode(buffer_bytes(&svg), IMG_LoadSVG_RW);
    buffer_free(&svg);
    return surface ? surface : surface_new(width, height);
}

SDL_Surface *art_render(const char *name, int side) {
    Buffer shapes = {0}, scaled = {0};
    float units = art_put_shapes(name, &shapes);
    buffer_printf(&scaled, "<g transform=\"scale(%f)\">%s</g>", (float)side / units,
                  buffer_text(&shapes));
    SDL_Surface *surface = art_from_shapes(buffer_text(&scaled), side, side);
    buffer_free(&shapes);
    buffer_free(&scaled);
    return surface;
}

// The decoder would make room for whatever size the file claims.
SDL_Surface *art_from_png(Bytes png) {
    enum { SIZE_OFFSET = 16, MOST_SIDE = 2048 };
    uint32_t size[2];
    if (png.size < SIZE_OFFSET + sizeof size)
        return NULL;
    memcpy(size, png.data + SIZE_OFFSET, sizeof size);
    if (SDL_SwapBE32(size[0]) > MOST_SIDE || SDL_SwapBE32(size[1]) > MOST_SIDE)
        return NULL;
    return decode(png, IMG_LoadPNG_RW);
}

void art_tint(SDL_Surface *surface, Colour colour) {
    for (int y = 0; y < surface->h; y++)
        for (Colour *pixel = surface_row(surface, y); pixel < surface_row(surface, y) + surface->w;
             pixel++)
            *pixel = colour_faded(colour, colour_opacity(*pixel));
}
