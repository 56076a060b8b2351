// Text, in device pixels. The compiled-in font has Latin and Cyrillic letters; any other
// character is taken from whichever of the system's fonts has it.
#pragma once

#include "desktop/draw/form.h"

typedef struct {
    int size; // In points.
    bool bold;
    Colour colour;
    enum { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } align;
    float spacing; // Added after each character, as a share of the size.
    bool foreign;  // A user's own words, whose first letter says which way the line runs.
} Style;

typedef struct Fonts Fonts;

Fonts *fonts_new(float density);
void fonts_free(Fonts *fonts); // Accepts NULL.

int fonts_measure(Fonts *fonts, const Style *style, const char *text);

// One line, whose middle is that of the surface. The caller frees it.
SDL_Surface *fonts_render(Fonts *fonts, const Style *style, const char *text);

// The start of the character after, or before, the one at this offset in UTF-8.
size_t utf8_next(const char *text, size_t at);
size_t utf8_previous(const char *text, size_t at);
