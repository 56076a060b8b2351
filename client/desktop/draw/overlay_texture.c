#include "desktop/draw/overlay_texture.h"

#include <xxhash.h>

void overlay_texture_free(OverlayTexture *overlay) {
    SDL_FreeSurface(overlay->surface);
    if (overlay->texture)
        SDL_DestroyTexture(overlay->texture);
    *overlay = (OverlayTexture){0};
}

SDL_Surface *overlay_texture_repaint(OverlayTexture *overlay, Canvas *canvas, SDL_Rect area,
                                     const double *numbers, size_t count) {
    uint64_t key = XXH3_64bits(numbers, count * sizeof *numbers);
    SDL_Surface *surface = overlay->surface;
    if (!surface || surface->w != area.w || surface->h != area.h) {
        overlay_texture_free(overlay);
        surface = overlay->surface = surface_new(area.w, area.h);
        overlay->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STREAMING, surface->w, surface->h);
        SDL_SetTextureBlendMode(overlay->texture, SDL_BLENDMODE_BLEND);
    } else if (key == overlay->key) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, 0);
    overlay->key = key;
    overlay->painted = true;
    return surface;
}

void overlay_texture_draw(OverlayTexture *overlay, Canvas *canvas, SDL_Rect area) {
    if (overlay->painted)
        SDL_UpdateTexture(overlay->texture, NULL, overlay->surface->pixels,
                          overlay->surface->pitch);
    overlay->painted = false;
    SDL_RenderCopy(canvas->renderer, overlay->texture, NULL, &area);
}
