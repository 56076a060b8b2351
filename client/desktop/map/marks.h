// What is drawn over the world for the user's sake.
#pragma once

#include "core/session.h"
#include "desktop/map/figures.h"

// Pale on dark, so that it shows on any ground.
Ink marks_outline(float density, Colour colour, float opacity);

// The user's own strokes, until the server's ground shows them.
void marks_draw_strokes(Canvas *canvas, const View *view, const Session *session);

void marks_draw_brush(Canvas *canvas, const View *view, Brush brush, Point at);

// A fence or a zone so far, on to the `next` corner if there is one, with a ring at each end.
void marks_draw_sketch(Canvas *canvas, const View *view, const Sketch *sketch, const Point *next);

// Pale words on a dark plate, whose middle is in points.
void marks_draw_caption(Canvas *canvas, Point middle, const char *text, float opacity);

// A frame round the figure that a click would pick.
void marks_draw_hover(Canvas *canvas, const View *view, const PlacedFigure *placed);

// Stands in for the pointer when the keyboard is in use.
void marks_draw_crosshair(Canvas *canvas, const View *view, Point at);

// Round an animal's feet, at the origin. At a `size` of 1 it is about as wide as the animal.
Form marks_ring(const View *view, Species species, float size);

Point marks_above(const View *view, const Pose *pose); // Just over its picture, in terrain pixels.

// A bright ring under the chosen animal, and faint ones under the rest of its herd.
void marks_draw_selection(Canvas *canvas, const View *view, const Motion *motion,
                          const Pose *chosen);

// An arrow over the chosen animal, whose ring a herd may hide.
void marks_draw_arrow(Canvas *canvas, const View *view, const Pose *chosen);

// Each changed range as a ring, and each angle as a fan, round a few animals that are in view.
void marks_draw_overlays(Canvas *canvas, const View *view, Session *session);

// Where an animal sees another: in a wrapped world, that may be over the seam.
Point marks_seen_from(const Session *session, Point from, Point other);
