// Which part of the world is in view. The view is measured in points, the units of the layout.
#pragma once

#include "common/limits.h"
#include "core/geometry.h"

enum { MAX_ZOOM_LEVELS = 11 };

typedef struct {
    int size;                      // The world's.
    Box view;                      // For the caller to set.
    Point centre;                  // The point of the world at the middle of the view.
    float levels[MAX_ZOOM_LEVELS]; // Rising. The first shows the whole world.
    int level, level_count;
} Camera;

// A view, in terms that suit a window of any size.
typedef struct {
    Point centre;
    float span; // The terrain pixels along its shorter side.
} CameraView;

Camera camera_new(int world_size);

// At 1, a world of the default size fills the view.
static inline float camera_zoom(const Camera *camera) {
    return camera->levels[camera->level];
}

static inline CameraView camera_view_of(const Camera *camera) {
    return (CameraView){camera->centre, DEFAULT_WORLD_SIZE / camera_zoom(camera)};
}

// Takes another's view, at the nearest level: each new scale means painting the ground again.
void camera_adopt(Camera *camera, CameraView camera_view);

static inline bool camera_world_holds(const Camera *camera, Point at) {
    return fminf(at.x, at.y) >= 0 && fmaxf(at.x, at.y) < (float)camera->size;
}

float camera_scale(const Camera *camera); // Points to a terrain pixel.
Point camera_to_world(const Camera *camera, Point in_view);
Point camera_to_view(const Camera *camera, Point in_world);
Box camera_visible(const Camera *camera); // In terrain pixels. It may reach past the world's edges.

// Goes by whole levels. It keeps the ground at `anchor` where it is, even if that leaves some
// margin in view.
void camera_zoom_about(Camera *camera, int steps, Point anchor);
void camera_zoom_by(Camera *camera, int steps); // About the middle.

// Moves, and zooms out, only if one of these corners is out of view.
void camera_show(Camera *camera, Point one, Point other);

// Each goes as far as it can without bringing more of the margin into view.
void camera_look_at(Camera *camera, Point in_world);
void camera_pan(Camera *camera, float across, float down); // Drags the ground by so many points.
