#include "desktop/draw/canvas.h"

#include <xxhash.h>

#include "common/memory.h"
#include "desktop/draw/art.h"

// At either limit, all the cached textures are thrown away, and those still in use are made again.
enum {
    CACHED_TEXTURE_SLOTS = 1 << 14,
    MAX_CACHEDS = CACHED_TEXTURE_SLOTS / 2,
    MAX_CACHED_PIXELS = 40 << 20
};

static void forget_cacheds(Canvas *canvas) {
    for (int slot = 0; canvas->textures && slot < CACHED_TEXTURE_SLOTS; slot++) {
        if (canvas->textures[slot].texture)
            SDL_DestroyTexture(canvas->textures[slot].texture);
        canvas->textures[slot] = (CachedTexture){0};
    }
    canvas->cached_texture_count = canvas->cached_texture_pixels = 0;
}

void canvas_free(Canvas *canvas) {
    forget_cacheds(canvas);
    free(canvas->textures);
    fonts_free(canvas->fonts);
    if (canvas->scratch)
        SDL_DestroyTexture(canvas->scratch);
    *canvas = (Canvas){0};
}

void canvas_reset(Canvas *canvas, SDL_Renderer *renderer, float density) {
    canvas_free(canvas);
    *canvas = (Canvas){renderer, density, .fonts = fonts_new(density),
                       .textures = NEW(CachedTexture, CACHED_TEXTURE_SLOTS)};
}

CachedTexture *canvas_cached(Canvas *canvas, const char *text, const double *numbers,
                             size_t count) {
    if (canvas->cached_texture_count >= MAX_CACHEDS ||
        canvas->cached_texture_pixels > MAX_CACHED_PIXELS)
        forget_cacheds(canvas);
    uint64_t key =
        XXH3_64bits_withSeed(text, strlen(text), XXH3_64bits(numbers, count * sizeof *numbers)) | 1;
    size_t slot = (key >> 32) % CACHED_TEXTURE_SLOTS;
    while (canvas->textures[slot].key && canvas->textures[slot].key != key)
        slot = (slot + 1) % CACHED_TEXTURE_SLOTS;
    canvas->cached_texture_count += !canvas->textures[slot].key;
    canvas->textures[slot].key = key;
    return &canvas->textures[slot];
}

void cached_texture_set(Canvas *canvas, CachedTexture *cached, SDL_Surface *surface) {
    *cached = (CachedTexture){cached->key, SDL_CreateTextureFromSurface(canvas->renderer, surface),
                              surface->w, surface->h};
    canvas->cached_texture_pixels += (size_t)surface->w * (size_t)surface->h;
    SDL_FreeSurface(surface);
}

void cached_texture_draw(Canvas *canvas, const CachedTexture *cached, SDL_Point corner,
                         float opacity) {
    SDL_SetTextureAlphaMod(cached->texture, (uint8_t)lroundf(255 * opacity));
    SDL_RenderCopy(canvas->renderer, cached->texture, NULL,
                   &(SDL_Rect){corner.x, corner.y, cached->width, cached->height});
}

SDL_Rect canvas_pixels(const Canvas *canvas, Box box) {
    int x = (int)lroundf(box.x * canvas->density), y = (int)lroundf(box.y * canvas->density);
    return (SDL_Rect){x, y, (int)lroundf((box.x + box.width) * canvas->density) - x,
                      (int)lroundf((box.y + box.height) * canvas->density) - y};
}

void canvas_clip(Canvas *canvas, Box box) {
    canvas->clip = box;
    SDL_Rect pixels = canvas_pixels(canvas, box);
    if (!canvas->dry)
        SDL_RenderSetClipRect(canvas->renderer, &pixels);
}

Box canvas_narrow(Canvas *canvas, Box box) {
    Box old = canvas->clip;
    canvas_clip(canvas, box_overlap(old, box));
    return old;
}

bool canvas_shows(const Canvas *canvas, Box box) {
    Box seen = box_overlap(canvas->clip, box);
    return !canvas->dry && seen.width > 0 && seen.height > 0;
}

void canvas_fill_pixels(Canvas *canvas, const SDL_Rect *rects, int count, Colour colour) {
    SDL_SetRenderDrawBlendMode(canvas->renderer,
                               colour >> 24 == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(canvas->renderer, colour >> 16, colour >> 8, colour, colour >> 24);
    SDL_RenderFillRects(canvas->renderer, rects, count);
}

void canvas_fill(Canvas *canvas, Box box, Colour colour) {
    SDL_Rect pixels = canvas_pixels(canvas, box);
    if (canvas_shows(canvas, box))
        canvas_fill_pixels(canvas, &pixels, 1, colour);
}

void canvas_cached_form(Canvas *canvas, Form form, Ink ink, SDL_Point at, float opacity) {
    CachedTexture *cached =
        CACHED(canvas, "form", (uintptr_t)form.distance, form.bounds.width, form.bounds.height,
               form.a.x, form.a.y, form.b.x, form.b.y, form.radius, ink.shadow, ink.shadow_width,
               ink.fill, ink.rim, ink.line, ink.rim_width, ink.line_width);
    SDL_Rect extent = form_extent(&form, &ink);
    if (!cached->texture) {
        SDL_Surface *surface = surface_new(extent.w, extent.h);
        form_paint(&form, &ink, surface, (SDL_Point){extent.x, extent.y});
        cached_texture_set(canvas, cached, surface);
    }
    cached_texture_draw(canvas, cached, (SDL_Point){at.x + extent.x, at.y + extent.y}, opacity);
}

void canvas_plate(Canvas *canvas, Box box, Plate plate) {
    if (!canvas_shows(canvas, box) || !(plate.fill || plate.border))
        return;
    SDL_Rect pixels = canvas_pixels(canvas, box);
    float density = canvas->density, radius = plate.radius * density, lift = plate.lift * density;
    Box whole = {0, 0, (float)pixels.w, (float)pixels.h};
    if (lift > 0)
        canvas_cached_form(canvas, form_rounded(whole, radius),
                           (Ink){colour_faded(INK, 0.2F), 2.2F * lift},
                           (SDL_Point){pixels.x, pixels.y + (int)lift}, 1);
    float line = plate.border ? fmaxf(floorf(fmaxf(plate.border_width, 1) * density), 1) : 0;
    canvas_cached_form(
        canvas, form_rounded(box_inset(whole, line / 2, line / 2), fmaxf(radius - line / 2, 0)),
        (Ink){.fill = plate.fill, .line = plate.border, .line_width = line},
        (SDL_Point){pixels.x, pixels.y}, 1);
}

// With no `tint`, in its own colours.
static void draw_art(Canvas *canvas, const char *name, Box box, float side, Colour tint) {
    box = box_about(box_middle(box), side, side);
    if (!canvas_shows(canvas, box))
        return;
    CachedTexture *cached = CACHED(canvas, name, side, tint);
    if (!cached->texture) {
        SDL_Surface *surface = art_render(name, (int)lroundf(side * canvas->density));
        if (tint)
            art_tint(surface, tint);
        cached_texture_set(canvas, cached, surface);
    }
    SDL_Rect pixels = canvas_pixels(canvas, box);
    cached_texture_draw(canvas, cached, (SDL_Point){pixels.x, pixels.y}, 1);
}

void canvas_art(Canvas *canvas, const char *name, Box box, float side) {
    draw_art(canvas, name, box, side, 0);
}

void canvas_icon(Canvas *canvas, const char *name, Box box, float side, Colour colour) {
    char path[64];
    snprintf(path, sizeof path, "icons/%s", name);
    draw_art(canvas, path, box, side, colour);
}

void canvas_wedge(Canvas *canvas, Box box, float turns, Colour colour) {
    if (!canvas_shows(canvas, box))
        return;
    float length = 8 * canvas->density, angle = turns * TURN;
    Point tip = {cosf(angle) * length / 2, sinf(angle) * length / 2};
    SDL_Rect middle = canvas_pixels(canvas, box_about(box_middle(box), 0, 0));
    canvas_cached_form(canvas, form_fan(tip, length, angle + TURN / 2, TURN / 11),
                       (Ink){.fill = colour}, (SDL_Point){middle.x, middle.y}, 1);
}

void canvas_backdrop(Canvas *canvas, Box box, const char *shapes) {
    if (!canvas_shows(canvas, box))
        return;
    SDL_Rect pixels = canvas_pixels(canvas, box);
    CachedTexture *cached = CACHED(canvas, shapes, pixels.w, pixels.h);
    if (!cached->texture) {
        Buffer scaled = {0};
        buffer_printf(&scaled, "<g transform=\"scale(%f)\">%s</g>", canvas->density, shapes);
        cached_texture_set(canvas, cached,
                           art_from_shapes(buffer_text(&scaled), pixels.w, pixels.h));
        SDL_SetTextureBlendMode(cached->texture, SDL_BLENDMODE_NONE);
        buffer_free(&scaled);
    }
    cached_texture_draw(canvas, cached, (SDL_Point){pixels.x, pixels.y}, 1);
}

static SDL_Surface *fit_picture(SDL_Surface *picture, SDL_Rect pixels, float radius) {
    SDL_Surface *fitted = surface_new(pixels.w, pixels.h);
    if (!picture)
        return fitted;
    SDL_SoftStretchLinear(picture, NULL, fitted, NULL);
    SDL_FreeSurface(picture);
    Form frame = form_rounded((Box){0, 0, (float)pixels.w, (float)pixels.h}, radius);
    for (int y = 0; y < fitted->h; y++)
        for (int x = 0; x < fitted->w; x++)
            if (frame.distance(&frame, (Point){(float)x + 0.5F, (float)y + 0.5F}) > 0)
                surface_row(fitted, y)[x] = 0;
    return fitted;
}

void canvas_png(Canvas *canvas, Box box, Bytes png, float radius) {
    if (!canvas_shows(canvas, box) || png.size == 0)
        return;
    SDL_Rect pixels = canvas_pixels(canvas, box);
    CachedTexture *cached =
        CACHED(canvas, "png", XXH3_64bits(png.data, png.size) >> 11, pixels.w, pixels.h);
    if (!cached->texture)
        cached_texture_set(canvas, cached,
                           fit_picture(art_from_png(png), pixels, radius * canvas->density));
    cached_texture_draw(canvas, cached, (SDL_Point){pixels.x, pixels.y}, 1);
}

static SDL_Texture *scratch_of(Canvas *canvas, int width, int height) {
    int has_width = 0, has_height = 0;
    if (canvas->scratch)
        SDL_QueryTexture(canvas->scratch, NULL, NULL, &has_width, &has_height);
    if (has_width < width || has_height < height) {
        if (canvas->scratch)
            SDL_DestroyTexture(canvas->scratch);
        canvas->scratch = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                            SDL_TEXTUREACCESS_STREAMING, MAX(width, has_width),
                                            MAX(height, has_height));
        SDL_SetTextureBlendMode(canvas->scratch, SDL_BLENDMODE_BLEND);
    }
    return canvas->scratch;
}

void canvas_forms(Canvas *canvas, const Form *forms, int count, Ink ink) {
    SDL_Rect all = {0}, clip = canvas_pixels(canvas, canvas->clip), area;
    for (int i = 0; i < count; i++) {
        SDL_Rect extent = form_extent(&forms[i], &ink), so_far = all;
        SDL_UnionRect(&so_far, &extent, &all);
    }
    if (canvas->dry || !SDL_IntersectRect(&all, &clip, &area))
        return;
    SDL_Surface *surface = surface_new(area.w, area.h);
    for (int i = 0; i < count; i++)
        form_paint(&forms[i], &ink, surface, (SDL_Point){area.x, area.y});
    SDL_Texture *scratch = scratch_of(canvas, area.w, area.h);
    SDL_Rect used = {0, 0, area.w, area.h};
    SDL_UpdateTexture(scratch, &used, surface->pixels, surface->pitch);
    SDL_RenderCopy(canvas->renderer, scratch, &used, &area);
    SDL_FreeSurface(surface);
}
