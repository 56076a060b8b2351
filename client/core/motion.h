// Turns frames, which come unevenly and 15 to a second, into smooth movement at any display rate.
//
// Each frame is given a time at which it is due on screen: one frame's worth after the last, and
// nudged towards a short delay after its arrival. The delay grows when frames come late.
//
// Where a large world sends only a sample of its animals, those are moved along their velocities to
// each frame's tick. They are then treated like the rest, so one that turns exact just walks on.
#pragma once

#include "core/geometry.h"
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
    bool faces_left, carrying;
    uint8_t health;           // A Health. A sample has neither this nor genes.
    int8_t genes[GENE_COUNT]; // As in an AnimalState.
    int weight;               // How many animals it stands for: more than 1 in a sample.
} Pose;

static inline float pose_deviation(const Pose *pose, Gene gene) {
    return (float)pose->genes[gene] / GENE_STEPS;
}

// Where an animal was at some tick. With an id of 0 it is nothing.
typedef struct {
    AnimalState seen;
    int64_t tick;
} Fix;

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
    AnimalState *samples; // Scratch, for putting them in order of id.
    int sample_capacity;
    float size;
    double delay;
    bool settled; // Whether the poses are those of the last frame.
} Motion;

void motion_free(Motion *motion);

// Takes the mirror's latest frame. The `kept` animal stays in the picture where that frame leaves
// animals out, even if it is not in the sample.
void motion_push(Motion *motion, Mirror *mirror, Fix kept, double now);

// Brings the poses up to this time. Returns whether they may have changed.
bool motion_advance(Motion *motion, double now);

// NULL if the animal is not in the picture.
const Pose *motion_find(const Motion *motion, uint32_t id);

// Of the poses in a box of terrain pixels.
typedef struct {
    int shown, stood_for;
} Headcount;

Headcount motion_count(const Motion *motion, Box area);
