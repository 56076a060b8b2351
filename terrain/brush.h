// Edits to the ground: strokes that paint and sculpt, and the fill of a contour band.
// They use only exact arithmetic, so replaying one always gives the same pixels.
#pragma once

#include "terrain/stroke.h"

// Paints each pixel whose centre the stroke covers. Even the finest brush leaves no gaps.
void brush_paint(Ground *ground, const Stroke *stroke, Biome biome);

// Paints the part of a contour band that is connected, side to side, with the pixel at `start`.
void brush_fill(Ground *ground, Point start, Biome biome);

// Raises, lowers or smooths, most along the middle of the stroke and not at all at its rim.
// `strength` is from 0 to 1.
void brush_sculpt(Ground *ground, const Stroke *stroke, SculptMode mode, float strength);
