// A see-through picture that changes now and then, and is drawn far more often than that. Unlike
// a stamp, it leaves nothing behind when it changes.
#pragma once

#include "desktop/draw/canvas.h"

// Owns its surface and its texture. Starts as {0}.
typedef struct {
    SDL_Surface *surface;
    SDL_Texture *texture;
    uint64_t key;
    bool painted; // Whether the texture has yet to be given the surface.
} Film;

void film_free(Film *film);

// Returns a clear surface to paint on, or NULL if the picture is of these same numbers already.
SDL_Surface *film_repaint(Film *film, Canvas *canvas, SDL_Rect area, const double *numbers,
                          size_t count);
#define FILM_REPAINT(film, canvas, area, ...)                                                      \
    film_repaint(film, canvas, area, (const double[]){__VA_ARGS__},                                \
                 sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

void film_draw(Film *film, Canvas *canvas, SDL_Rect area);
