#include "desktop/draw/art.h"

#include <SDL_image.h>

#include "common/embedded.h"
#include "common/looks.h"
#include "core/sentences.h"

extern const Embedded art_files[];

// What is inside the svg element, or nothing if there is no such drawing.
static Bytes shapes_in(const char *name, float *side) {
    char file[128];
    snprintf(file, sizeof file, "%s.svg", name);
    Bytes svg = embedded_find(art_files, file);
    if (!svg.data)
        return svg;
    const uint8_t *start = (const uint8_t *)memchr(svg.data, '>', svg.size) + 1;
    const uint8_t *end = memrchr(svg.data, '<', svg.size);
    const char *box = memmem(svg.data, svg.size, "viewBox=\"0 0 ", strlen("viewBox=\"0 0 "));
    *side = strtof(box + strlen("viewBox=\"0 0 "), NULL);
    return (Bytes){start, (size_t)(end - start)};
}

bool art_exists(const char *name) {
    return shapes_in(name, &(float){0}).data;
}

static void fill_slots(Buffer *shapes, const char *slot, const char *name) {
    Label mark = label("data-slot=\"%s\"", slot);
    Buffer filled = {0};
    const char *rest = buffer_text(shapes);
    for (const char *found; (found = strstr(rest, mark.text)); rest = found) {
        found = strchr(found, '>') + 1;
        buffer_put(&filled, rest, (size_t)(found - rest));
        Bytes inner = shapes_in(name, &(float){0});
        buffer_put(&filled, inner.data, inner.size);
    }
    buffer_put_text(&filled, rest);
    buffer_free(shapes);
    *shapes = filled;
}

static void dye(Buffer *shapes, const char *part, uint32_t rgb) {
    Label mark = label("data-dye=\"%s\"", part), digits = label("%06x", rgb & MAX_COLOUR);
    for (char *at = (char *)buffer_text(shapes); (at = strstr(at, mark.text)); at++)
        memcpy(strchr(at, '#') + 1, digits.text, 6);
}

float art_put_shapes(const char *name, Buffer *out) {
    char file[64] = "", coat[8] = "", marking[32] = "", look[32] = "";
    bool is_dressed = sscanf(name, "%63s %7s %31s", file, coat, marking) == 3;
    bool is_pin = is_dressed && sscanf(file, "waypoints/%31s", look) == 1;
    float side = 0;
    Bytes plain = shapes_in(is_pin ? "waypoints/pin" : file, &side);
    Buffer shapes = {0};
    buffer_set(&shapes, plain.data ? plain : shapes_in("tools/logo", &side));
    if (is_dressed) {
        uint32_t rgb = (uint32_t)strtoul(coat, NULL, 16);
        fill_slots(&shapes, "animal", label("animals/%s-0", look).text);
        fill_slots(&shapes, "marking", label("markings/%s", marking).text);
        dye(&shapes, "coat", rgb);
        dye(&shapes, "shade", colour_shaded(rgb));
        dye(&shapes, "mark", colour_is_pale(rgb) ? INK : WHITE);
    }
    buffer_put(out, shapes.data, shapes.size);
    buffer_free(&shapes);
    return side;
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
