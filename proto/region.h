// One region's animals, as both ends of a stream of frames remember them. Private to proto.
//
// Both ends keep each animal's last position and its last step, and expect it to take that step
// again. Only the residual, by which it has missed the expected place, is sent. That is nearly
// always -1, 0 or 1, and the last two residuals say much about the next. So they choose one of the
// region's models, with which the range coder spends about a bit on it. Animals that come, go, jump
// or change herd are listed apart, before the coded residuals.
#pragma once

#include "proto/coder.h"
#include "proto/scene.h"

enum {
    CONTEXTS = 25, // The last two residuals on an axis, each clamped to -2...2.
    CALM_CONTEXT = 12,
    REGION_MODELS = 2 * CONTEXTS, // Walkers', then fliers'.
    MAX_STEP = INT16_MAX,
};

typedef struct {
    uint32_t id, herd;
    uint16_t at[AXES];
    int16_t step[AXES];
    uint8_t context[AXES];
    uint8_t stand_in, axes;              // The animals section has only these of its species.
    uint8_t attributes[ATTRIBUTE_COUNT]; // It enters with its stand-in as its species, and zeros.
} Track;

// Owns its items, which are in rising order of id. Starts as {0}.
typedef struct {
    Track *items;
    int count, capacity;
} Tracks;

typedef struct {
    Tracks tracks;
    Model models[REGION_MODELS];
} Region;

// How one frame follows the last.
typedef struct {
    int span, old_span; // The ticks that a step stands for.
    bool moved;
} Stride;

// Memory that encoding and decoding use again and again. Starts as {0}.
typedef struct {
    Tracks entering;
    Buffer leaves, herds, motion;
} RegionScratch;

void region_scratch_free(RegionScratch *scratch);

// Appends the two bodies that take the region to these animals, which are in rising order of id.
// That of the attributes is mostly empty.
void region_encode(Region *region, const AnimalState *const *animals, int count,
                   const SpeciesInfo *species, Stride stride, RegionScratch *scratch, Buffer *out,
                   Buffer *attributes);

// Appends bodies that make the region as it now is, from nothing.
void region_encode_key(const Region *region, Buffer *out, Buffer *attributes);

// `limit` is the world's side, in subpixels.
bool region_decode(Region *region, Bytes body, Stride stride, int limit, RegionScratch *scratch);

bool region_decode_attributes(Region *region, Bytes body);

// Merges two lists into the first. Returns false if they share an id.
bool tracks_merge(Tracks *tracks, const Tracks *entering);

static inline int stride_rescale(Stride stride, int step) {
    if (stride.span == stride.old_span)
        return step;
    return CLAMP(step * stride.span / stride.old_span, -MAX_STEP, MAX_STEP);
}

static inline Model *track_model(Region *region, const Track *track, int axis) {
    return &region->models[(track->axes == AXES) * CONTEXTS + track->context[axis]];
}

static inline void track_move(Track *track, int axis, int step, int residual) {
    track->at[axis] = (uint16_t)(track->at[axis] + step + residual);
    track->step[axis] = (int16_t)(step + residual);
    track->context[axis] = (uint8_t)(track->context[axis] % 5 * 5 + CLAMP(residual, -2, 2) + 2);
}
