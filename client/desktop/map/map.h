// Puts a room's world on the canvas, layer by layer.
#pragma once

#include "desktop/draw/overlay_texture.h"
#include "desktop/map/features.h"
#include "desktop/map/figures.h"
#include "desktop/map/ground_cache.h"

// Owns everything in it. Starts as {0}.
typedef struct {
    GroundCache cache;
    // These stand in while it is being painted: the ground cache from before a zoom, over a small
    // one of the whole world.
    GroundCache former, overview;
    FeatureLayer features;
    OverlayTexture traces;
    Figures figures;
    bool unfinished; // Whether there is ground or a figure left to paint in the next frame.
} Map;

// Where the tool is held, in points.
typedef struct {
    Point at;
    bool shown, by_keyboard;
} Aim;

void map_free(Map *map);
void map_draw(Map *map, Canvas *canvas, Session *session, Aim aim);
