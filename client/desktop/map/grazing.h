// How grass looks once it has been eaten: dry straw, and then bare earth.
#pragma once

#include "core/blend.h"
#include "desktop/draw/form.h"

// Recolours a surface of lush ground whose corner is so many device pixels from the world's.
// `grassy` says how much of each pixel is grass, from 0 to 255. The contours stay as they were.
void grazing_paint(Cells levels, const uint8_t *grassy, SDL_Point corner, SDL_Surface *ground);
