// The drawings of assets/art, turned into pixels. The caller frees each surface.
#pragma once

#include "common/bytes.h"
#include "desktop/draw/form.h"

// Appends the shapes of a drawing, such as "animals/fox-0", or with a coat and a marking
// "animals/fox-0 3d5fe0 spots", without the svg element round them.
// Returns the side of its box, in its own units. A name that has no drawing gets the logo.
float art_put_shapes(const char *name, Buffer *out);

bool art_exists(const char *name);

// Draws SVG shapes whose unit is a pixel.
SDL_Surface *art_from_shapes(const char *shapes, int width, int height);

SDL_Surface *art_render(const char *name, int side);

// NULL if the bytes are no picture, or a far larger one than any preview.
SDL_Surface *art_from_png(Bytes png);

// Gives every pixel this colour, and keeps its outline.
void art_tint(SDL_Surface *surface, Colour colour);
