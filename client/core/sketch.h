// A fence or a zone while it is being drawn: freehand in one drag, or by a click for each corner.
#pragma once

#include "core/camera.h"
#include "core/mirror.h"

typedef struct {
    Mirror *mirror;
    const Camera *camera;

    Point points[MAX_ZONE_CORNERS];
    int count;
    bool held, began; // Whether the button is down, and whether that press began the sketch.
    Point held_at;
} Sketch;

// The nearest fence, or NULL if none is within reach.
const Fence *fence_near(const Features *features, Point at, float reach);

// Where a corner would go: on its own start, a post, a fence or the world's edge, if one is near.
Point sketch_snapped(const Sketch *sketch, Point at);

// These two return whether it is now finished. A second press on the last corner ends it, and one
// on the first closes it.
bool sketch_press(Sketch *sketch, Point at);
bool sketch_release(Sketch *sketch);

void sketch_drag(Sketch *sketch, Point to);

// Keeps only so many of its corners.
void sketch_cut_to(Sketch *sketch, int count);
