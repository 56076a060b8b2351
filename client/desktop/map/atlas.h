// Every figure, drawn once for each pose at the size in use, in one texture. Copying those to whole
// device pixels is quick, and lets the renderer send all of a frame's figures as one batch.
#pragma once

#include "common/features.h"
#include "core/coats.h"
#include "desktop/map/view.h"

enum {
    GAIT_FRAMES = 4,
    TILTS = 5,       // Seen from the side: from heading up the map to heading down it.
    DIRECTIONS = 24, // Seen from above: clockwise from the right.
    DOT_SIZES = 8,   // For one animal, and for each twice as many.
    STANCES = DIRECTIONS * GAIT_FRAMES,
};

typedef enum {
    FIGURE_ANIMAL,
    FIGURE_SHADOW,
    FIGURE_OBSTACLE,
    FIGURE_WAYPOINT,
    FIGURE_SITE,
    FIGURE_LOAD,  // That an ant carries.
    FIGURE_BADGE, // Of an animal that is sick or immune.
    FIGURE_DOT,   // An animal in a multitude.
    FIGURE_KINDS
} FigureKind;

enum { SHEETS = FIGURE_KINDS * MAX_SPECIES * COATS };

typedef struct {
    uint8_t kind;
    uint8_t word; // Which species, obstacle, kind of site or health.
    // For an obstacle, the biome under it. For an animal, its frame + GAIT_FRAMES × its direction,
    // or from the side, × (its tilt, plus TILTS if it faces left). For a dot, its size. For a site,
    // its width.
    uint8_t stance;
    uint8_t coat; // Of an animal or a dot.
} Figure;

typedef struct {
    bool drawn;
    SDL_Rect source;
    SDL_Point offset; // Of its corner from the figure's place.
} Sprite;

// Owns its texture, its mask and its sprites. Starts as {0}.
typedef struct {
    SDL_Texture *texture;
    uint8_t *solid; // Whether each pixel of that is part of a figure, and no mere shadow.
    int side;
    float scale, density;
    SDL_Rect shelf; // The free end of the row that is being filled.
    const Tables *tables;
    uint64_t revision;       // Theirs, when the sprites were begun.
    Sprite *sprites[SHEETS]; // By kind, word and coat. Each is NULL, or one for every stance.
    double seconds_left;     // For making sprites, in this frame.
    bool unfinished;         // Whether one has had to stand in for another, in this frame.
} Atlas;

void atlas_free(Atlas *atlas);

// Call it first in each frame. It starts afresh, unless the atlas is at this scale already.
void atlas_fit(Atlas *atlas, Canvas *canvas, const View *view);

const Sprite *atlas_draw(Atlas *atlas, Canvas *canvas, Figure figure, SDL_Point at, float opacity);

// How far a pixel is from the nearest solid one of a sprite that stands at (0, 0). INFINITY if that
// is more than `slack`.
float atlas_gap(const Atlas *atlas, const Sprite *sprite, SDL_Point pixel, int slack);

// In terrain pixels. A pile's area goes by its loads.
static inline int site_width(SiteKind kind, int64_t loads) {
    return kind == SITE_NEST ? 26 : (int)fmin(round(7 + sqrt((double)loads)), 40);
}

// Animals and waypoints change size less than the map does. So they can still be named when it is
// small, and a herd opens up when it is large. This is their size, as a share of the true one.
static inline float symbol_growth(float scale, float density) {
    return powf(density / scale, 0.25F);
}
