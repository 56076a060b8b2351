// A quiet soundtrack, made up as it plays: wind, slow chords and a few chimes.
#pragma once

#include <stddef.h>

#include "common/maths.h"

enum { MAX_TONES = 24 };

typedef struct {
    float phase, step; // In turns.
    float level, peak; // It swells in a straight line to its peak, which is then 0, and dies away.
    float swell, decay;
} Tone;

typedef struct {
    int rate; // Samples a second.
    int64_t played;
    Random random;
    float wind[2];
    Tone tones[MAX_TONES];
} Soundtrack;

static inline Soundtrack soundtrack_new(int rate, uint64_t seed) {
    return (Soundtrack){.rate = rate, .random = {seed}};
}

// Fills in the next frames, with the same sample on each channel.
void soundtrack_play(Soundtrack *track, int16_t *samples, size_t frames, int channels);
