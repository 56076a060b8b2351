// Text on a canvas, measured in points.
#pragma once

#include "desktop/draw/canvas.h"

static inline float line_height(Style style) {
    return roundf(1.35F * (float)style.size);
}

float typeset_width(Canvas *canvas, Style style, const char *text);

// One line, halfway down the box. If it is too long, it is made smaller, and at last ends in "…".
void typeset_line(Canvas *canvas, Box box, Style style, const char *text);

// As many lines as it takes, from the top of the box. Returns their height.
float typeset_wrapped(Canvas *canvas, Box box, Style style, const char *text);

// The height that typeset_wrapped() would return.
float typeset_height(Canvas *canvas, float width, Style style, const char *text);
