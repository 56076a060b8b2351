// Shapes with smooth edges, which SDL cannot draw. Each is known by its distance from any point,
// which gives its fill, its outline and its shadow alike. All lengths are in device pixels.
#pragma once

#include <SDL.h>

#include "core/geometry.h"
#include "desktop/draw/palette.h"

typedef struct Form {
    float (*distance)(const struct Form *form, Point from); // Negative inside, and never too much.
    Box bounds;
    Point a, b;
    float radius;
    Point side; // A direction.
} Form;

Form form_rounded(Box box, float radius);
Form form_ellipse(Box box);
Form form_fan(Point tip, float radius, float heading, float spread); // Radians, to each side.
Form form_stroke(Point from, Point to, float width, bool square);    // What a brush passes over.
Form form_drop(Point head, Point tail, float radius);

// Each is drawn over the one before. The lines lie along the form's edge, half on each side.
typedef struct {
    Colour shadow;
    float shadow_width;
    Colour fill, rim, line;
    float rim_width, line_width;
} Ink;

// The pixels that the form can touch.
SDL_Rect form_extent(const Form *form, const Ink *ink);

// Paints on a surface whose corner is at `origin`. Where forms overlap, the more opaque wins.
void form_paint(const Form *form, const Ink *ink, SDL_Surface *surface, SDL_Point origin);

// A smooth line with square-cut ends, laid over what is there. It is several times quicker than a
// form.
void surface_line(SDL_Surface *surface, Point from, Point to, float width, Colour colour);

// Transparent, in the format of a Colour. The caller frees it.
SDL_Surface *surface_new(int width, int height);

static inline Colour *surface_row(const SDL_Surface *surface, int y) {
    return (Colour *)surface->pixels + y * (surface->pitch / (int)sizeof(Colour));
}
