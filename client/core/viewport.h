// Keeps the server told of what is in view, since a large world is sent only that: see "Views" in
// docs/protocol.md.
#pragma once

#include "core/camera.h"
#include "core/geometry.h"
#include "core/motion.h"
#include "core/sender.h"

//
typedef struct {
    Sender *sender;
    const Camera *camera;
    const Motion *motion;

    float density; // Device pixels to a point, for the caller to set. Until then, nothing is told.
    Box told;      // In terrain pixels.
    int told_pixels;
    double next_at;

    // Whether a sample stands for the animals in view, and not just until their region arrives.
    bool sampled;
    double exact_at; // When that was last not so.
} Viewport;

// Returns whether `sampled` has changed.
bool viewport_poll(Viewport *viewport);

// Whether the camera has moved since the server was told, so that a poll should come soon.
bool viewport_is_busy(const Viewport *viewport);
