// A see-through picture that changes now and then, and is drawn far more often than that. Unlike
// a cached texture, it leaves nothing behind when it changes.
#pragma once

#include "desktop/draw/canvas.h"

// Owns its surface and its texture. Starts as {0}.
typedef struct {
    SDL_Surface *surface;
    SDL_Texture *texture;
    uint64_t key;
    bool painted; // Whether the texture has yet to be given the surface.
} OverlayTexture;

void overlay_texture_free(OverlayTexture *overlay);

// Returns a clear surface to paint on, or NULL if the picture is of these same numbers already.
SDL_Surface *overlay_texture_repaint(OverlayTexture *overlay, Canvas *canvas, SDL_Rect area,
                                     const double *numbers, size_t count);
#define OVERLAY_TEXTURE_REPAINT(overlay, canvas, area, ...)                                        \
    overlay_texture_repaint(overlay, canvas, area, (const double[]){__VA_ARGS__},                  \
                            sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

void overlay_texture_draw(OverlayTexture *overlay, Canvas *canvas, SDL_Rect area);
