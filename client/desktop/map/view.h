// The camera as the screen sees it: in device pixels, with the world's corner on a whole one.
#pragma once

#include "core/camera.h"
#include "core/tables.h"
#include "desktop/draw/canvas.h"

typedef struct {
    float density; // Device pixels to a point.
    float scale;   // Device pixels to a terrain pixel.
    SDL_Rect world;
    Box visible; // In terrain pixels.
    const Tables *tables;
} View;

static inline View view_of(const Camera *camera, const Tables *tables, float density) {
    Point corner = camera_to_view(camera, (Point){0});
    int side = (int)fmaxf(roundf((float)camera->size * camera_scale(camera) * density), 1);
    return (View){density,
                  (float)side / (float)camera->size,
                  {(int)lroundf(corner.x * density), (int)lroundf(corner.y * density), side, side},
                  camera_visible(camera),
                  tables};
}

// The same view, for painting on a surface that covers this area of the screen.
static inline View view_within(View view, SDL_Rect area) {
    view.world.x -= area.x;
    view.world.y -= area.y;
    return view;
}

static inline Point view_place(const View *view, Point in_world) {
    return (Point){(float)view->world.x + in_world.x * view->scale,
                   (float)view->world.y + in_world.y * view->scale};
}

static inline SDL_Point view_pixel(const View *view, Point in_world) {
    return (SDL_Point){view->world.x + (int)(in_world.x * view->scale + 0.5F),
                       view->world.y + (int)(in_world.y * view->scale + 0.5F)};
}

// A number from 0 up to 1 that looks random, but depends only on the three integers. The page has
// the same function, so that both clients put their tufts and ripples in the same places.
static inline float scatter(int x, int y, int salt) {
    uint32_t bits =
        (uint32_t)x * 0x27d4eb2dU ^ (uint32_t)y * 0x165667b1U ^ (uint32_t)(salt + 1) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca6bU;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35U;
    return (float)((bits ^ bits >> 16) >> 8) / (1 << 24);
}

#define STILL_SLOPE 0.02F // Steeper water has moving streaks in place of ripples.
