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
} Standing;

// Owns its atlas, and a list that it uses again in each frame. Starts as {0}.
typedef struct {
    Atlas atlas;
    Standing *all;
    int count, capacity;
    bool dotted; // Whether the animals were last drawn as dots.
} Figures;

void figures_free(Figures *figures);
void figures_draw(Figures *figures, Canvas *canvas, const View *view, Session *session);

// The obstacle or the waypoint that a click would place, seen through.
void figures_draw_preview(Figures *figures, Canvas *canvas, const View *view,
                          const Session *session, Point at);
