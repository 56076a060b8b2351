// Colours the ground, pixel by pixel and at any scale: contour bands like layers of cut paper, lit
// from the upper left, with smooth outlines between biomes. It follows
// client/web/src/draw/shading.ts.
#pragma once

#include "core/mirror.h"
#include "desktop/map/view.h"

// How far a change to the ground shows beyond itself, in terrain pixels at a scale of 1 or more.
#define SHADING_REACH 4.0F

// Fills a square surface whose corner is so many device pixels from the world's. `grassy` gets
// a byte for each pixel: how much of it is grass, up to 255.
void shading_paint(const Mirror *mirror, float scale, float density, SDL_Point corner,
                   SDL_Surface *out, uint8_t *grassy);
