// Draws what stands on the ground, from the back to the front, and then what flies over it.
#pragma once

#include "core/session.h"
#include "desktop/map/atlas.h"

typedef struct {
    int layer;
    float depth; // Within a layer, the least is drawn first.
    uint32_t id;
    SDL_Point at;
    Figure figure;
    float opacity;
    const Sprite *sprite; // Once it is drawn.
} PlacedFigure;

// Owns its atlas, and a list that it uses again in each frame. Starts as {0}.
typedef struct {
    Atlas atlas;
    PlacedFigure *all;
    int count, capacity;
    bool dotted; // Whether the animals were last drawn as dots.
} Figures;

void figures_free(Figures *figures);
void figures_draw(Figures *figures, Canvas *canvas, const View *view, Session *session);

// The one hit test: of the figures that were drawn last, and that the tool in hand can pick, the
// topmost at a point of the world, or else the nearest within a few pixels. NULL if there is none.
const PlacedFigure *figures_at(const Figures *figures, const View *view, const Session *session,
                               Point at);
Pick figures_pick(const PlacedFigure *placed); // Accepts NULL.

// What a click would place, seen through.
void figures_draw_preview(Figures *figures, Canvas *canvas, const View *view,
                          const Session *session, Point at);
