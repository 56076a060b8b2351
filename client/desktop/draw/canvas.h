// Drawing on the window. A Box is in points, the units of the layout, and is rounded to whole
// device pixels; forms and SDL's own types are in device pixels. Whatever takes work to draw is
// kept as a texture, and from then on only copied.
#pragma once

#include <jansson.h>

#include "common/bytes.h"
#include "desktop/draw/fonts.h"

typedef struct {
    uint64_t key;
    SDL_Texture *texture; // NULL if it is new, or is only a measurement.
    int width, height;
} CachedTexture;

// Owns all but the renderer.
typedef struct {
    SDL_Renderer *renderer;
    float density; // Device pixels to a point.
    bool dry;      // While this is set nothing is drawn, though text is still measured.
    Box clip;
    Fonts *fonts;
    CachedTexture *textures;
    size_t cached_texture_count, cached_texture_pixels;
    SDL_Texture *scratch;
    json_t *shortened; // Unless NULL, a borrowed list for each line that is too long for its box.
} Canvas;

// The canvas starts as {0}. Call this again when the density changes, or the textures are lost.
void canvas_reset(Canvas *canvas, SDL_Renderer *renderer, float density);
void canvas_free(Canvas *canvas);

SDL_Rect canvas_pixels(const Canvas *canvas, Box box);

// Sets the clip to the part of the box that is inside it, and returns the clip as it was.
Box canvas_narrow(Canvas *canvas, Box box);
void canvas_clip(Canvas *canvas, Box box);

// Whether drawing in this box would show.
bool canvas_shows(const Canvas *canvas, Box box);

void canvas_fill(Canvas *canvas, Box box, Colour colour);
void canvas_fill_pixels(Canvas *canvas, const SDL_Rect *rects, int count, Colour colour);

typedef struct {
    float radius;
    Colour fill, border;
    float border_width; // Inside the box. 1 by default.
    float lift;         // How far its shadow falls.
} Plate;

void canvas_plate(Canvas *canvas, Box box, Plate plate);

// Each is a square in the middle of the box.
void canvas_art(Canvas *canvas, const char *name, Box box, float side);
void canvas_icon(Canvas *canvas, const char *name, Box box, float side, Colour colour);

// A small triangle in the middle of the box, which points so many turns clockwise from the right.
void canvas_wedge(Canvas *canvas, Box box, float turns, Colour colour);

// An opaque picture, from SVG shapes in points.
void canvas_backdrop(Canvas *canvas, Box box, const char *shapes);

// A PNG, with round corners.
void canvas_png(Canvas *canvas, Box box, Bytes png, float radius);

// For forms that are seldom the same twice. They are drawn as one, so overlaps do not show.
void canvas_forms(Canvas *canvas, const Form *forms, int count, Ink ink);

// For a form that is drawn again and again, with its origin at different places.
void canvas_cached_form(Canvas *canvas, Form form, Ink ink, SDL_Point at, float opacity);

// The cached texture that is known by this text and these numbers. It lasts until the next is asked
// for.
CachedTexture *canvas_cached(Canvas *canvas, const char *text, const double *numbers, size_t count);
#define CACHED(canvas, text, ...)                                                                  \
    canvas_cached(canvas, text, (const double[]){__VA_ARGS__},                                     \
                  sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

void cached_texture_set(Canvas *canvas, CachedTexture *cached,
                        SDL_Surface *surface); // Takes the surface.
void cached_texture_draw(Canvas *canvas, const CachedTexture *cached, SDL_Point corner,
                         float opacity);
