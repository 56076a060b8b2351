#include "desktop/draw/film.h"

#include <xxhash.h>

void film_free(Film *film) {
    SDL_FreeSurface(film->surface);
    if (film->texture)
        SDL_DestroyTexture(film->texture);
    *film = (Film){0};
}

SDL_Surface *film_repaint(Film *film, Canvas *canvas, SDL_Rect area, const double *numbers,
                          size_t count) {
    uint64_t key = XXH3_64bits(numbers, count * sizeof *numbers);
    SDL_Surface *surface = film->surface;
    if (!surface || surface->w != area.w || surface->h != area.h) {
        film_free(film);
        surface = film->surface = surface_new(area.w, area.h);
        film->texture = SDL_CreateTexture(canvas->renderer, SDL_PIXELFORMAT_ARGB8888,
                                          SDL_TEXTUREACCESS_STREAMING, surface->w, surface->h);
        SDL_SetTextureBlendMode(film->texture, SDL_BLENDMODE_BLEND);
    } else if (key == film->key) {
        return NULL;
    }
    SDL_FillRect(surface, NULL, 0);
    film->key = key;
    film->painted = true;
    return surface;
}

void film_draw(Film *film, Canvas *canvas, SDL_Rect area) {
    if (film->painted)
        SDL_UpdateTexture(film->texture, NULL, film->surface->pixels, film->surface->pitch);
    film->painted = false;
    SDL_RenderCopy(canvas->renderer, film->texture, NULL, &area);
}
