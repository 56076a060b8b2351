// The ground at one scale, kept as squares of texture. Only those whose ground has changed are
// painted again.
#pragma once

#include "core/mirror.h"
#include "desktop/map/view.h"

typedef struct {
    SDL_Texture *texture; // NULL until it is painted.
    uint64_t changes;     // The ground's, when it was.
    // Grass changes all the time, and is quickly laid over the ground as it was painted.
    SDL_Surface *lush;
    uint8_t *grassy;  // As from shading_paint().
    uint64_t grazing; // A hash of the grass that the texture shows, or 0 if it is all lush.
} Square;

// Owns its squares and its marks. Starts as {0}.
typedef struct {
    int side; // Of the whole world, in device pixels.
    float scale, density;
    Square *squares;
    int across, kept;
    int turn; // Where painting goes on from, so that no square is starved.
    SDL_Surface *marks[BIOME_COUNT];
    int64_t painted; // How many squares it has, in all.
} GroundCache;

void ground_cache_free(GroundCache *cache);

// Starts afresh, unless the ground cache is at this scale already.
void ground_cache_fit(GroundCache *cache, int side, int world_size, float density);

// Paints what needs it in a box of terrain pixels: at least one square, and then more until
// clock_seconds() reaches the deadline. Returns false if it had to stop early.
bool ground_cache_paint(GroundCache *cache, Canvas *canvas, const Mirror *mirror, Box area,
                        double deadline);

// Draws what it has, stretched if the view is at another scale.
void ground_cache_draw(const GroundCache *cache, Canvas *canvas, const View *view);
