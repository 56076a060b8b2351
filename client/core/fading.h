// The animals as they are drawn. In a large world many come and go at once, as a sample gives way
// to every animal and back, so there they fade in and out.
#pragma once

#include "core/motion.h"

typedef struct {
    Pose pose;
    float opacity;
} FadingAnimal;

// Owns its lists. Starts as {0}.
typedef struct {
    FadingAnimal *all, *spare; // In order of id.
    int count, capacity, spare_capacity;
    double followed_at;
    double gradual_until; // After this time, animals come and go at once.
    bool unfinished;
} Fading;

void fading_free(Fading *fading);

// Call it for each frame that leaves some of the world's animals out.
void fading_expect(Fading *fading, double now);

// Call it whenever the poses have changed, and for as long as it is `unfinished`.
void fading_follow(Fading *fading, const Motion *motion, double now);
