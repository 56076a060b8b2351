// Turns frames, which come unevenly and 15 to a second, into smooth movement at any display rate.
//
// Each frame is given a time at which it is due on screen: one frame's worth after the last, and
// nudged towards a short delay after its arrival. The delay grows when frames come late.
#pragma once

#include "core/mirror.h"

enum { MAX_LEGS = 16 };

// An animal as it is on screen.
typedef struct {
    uint32_t id, herd;
    Species species;
    Point at;
    float z;
    Point velocity;  // Smoothed.
    float heading;   // Radians clockwise from the right. It is kept while the animal stands still.
    float travelled; // Pixels along its path, which drive its legs.
    bool faces_left;
} Pose;

// An animal at one frame, and how it got there from the frame before.
typedef struct {
    Pose pose;
    float dx, dy, dz, stride;
} Passage;

typedef struct {
    Playhead playhead;
    Passage *passages; // In order of id.
    int count, capacity;
    int64_t from_tick;
    double start, due;
} Leg;

// Owns its lists. Starts as {0}.
typedef struct {
    // As of the last motion_advance().
    Pose *poses; // In order of id.
    int count, capacity;
    double tick;

    Leg legs[MAX_LEGS + 1]; // A ring, with a spare for the next to be built in.
    int first, queued;
    float size;
    double delay;
    bool settled; // Whether the poses are those of the last frame.
} Motion;

void motion_free(Motion *motion);

// Takes the mirror's latest frame.
void motion_push(Motion *motion, Mirror *mirror, double now);

// Brings the poses up to this time. Returns whether they may have changed.
bool motion_advance(Motion *motion, double now);

// NULL if the animal is not in the picture.
const Pose *motion_find(const Motion *motion, uint32_t id);
