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
    FEWEST_TO_SHARE = 10000, // Animals, for it to be worth giving their regions to several threads.
};

// A number for each axis, and a spare, so that all are worked on at once. Sums wrap round.
typedef int16_t Axes __attribute__((vector_size(8)));

typedef struct {
    uint32_t id, herd;
    Axes at, step, context; // The first two are zero where it has no such axis.
    uint8_t kind; // Twice its stand-in, + 1 if it flies: all that the animals section has of its
                  // species.
    uint8_t attributes[ATTRIBUTE_COUNT]; // It enters with its stand-in as its species, and zeros.
} Track;

// Owns its items, which are in rising order of id. Starts as {0}.
typedef struct {
    Track *items;
    int count, capacity;
} Tracks;

// Owns its lists, and shares nothing with another, so each can have a thread. Starts as {0}.
typedef struct {
    Tracks tracks;
    Model models[REGION_MODELS];
    Tracks entering; // These four are only memory that is used again and again.
    Buffer leaves, herds, motion;
} Region;

void region_free(Region *region);

// How one frame follows the last.
typedef struct {
    int span, old_span; // The ticks that a step stands for.
    bool moved;
} Stride;

// Appends the two bodies that take the region to these animals, which are in rising order of id.
// That of the attributes is mostly empty.
void region_encode(Region *region, const AnimalState *const *animals, int count,
                   const uint8_t kinds[MAX_SPECIES], Stride stride, Buffer *out,
                   Buffer *attributes);

// Appends bodies that make the region as it now is, from nothing.
void region_encode_key(const Region *region, Buffer *out, Buffer *attributes);

// `limit` is the world's side, in subpixels.
bool region_decode(Region *region, Bytes body, Stride stride, int limit);

bool region_decode_attributes(Region *region, Bytes body);

// Merges two lists into the first. Returns false if they share an id.
bool tracks_merge(Tracks *tracks, const Tracks *entering);

// Takes out so many, whose indexes are given as the varint gaps between them, and must rise.
void tracks_remove(Tracks *tracks, Bytes gaps, int count);

// Makes the steps stand for the new span.
void tracks_rescale(Tracks *tracks, Stride stride);

static inline uint8_t track_kind_of(const SpeciesInfo *info) {
    return (uint8_t)(info->stand_in * 2 + species_is(info, TRAIT_FLIES));
}

static inline int track_axes(const Track *track) {
    return AXES - 1 + track->kind % 2;
}

// Zero in any axis that the track lacks.
static inline Axes track_own(const Track *track, Axes values) {
    static const Axes masks[2] = {{-1, -1}, {-1, -1, -1}};
    return values & masks[track->kind % 2];
}

// The index of each axis's model.
static inline Axes track_models(const Track *track) {
    static const Axes firsts[2] = {{0}, {CONTEXTS, CONTEXTS, CONTEXTS}};
    return firsts[track->kind % 2] + track->context;
}

// A context is 5 times the residual before last, plus the last, each counted from -2.
static inline void track_move(Track *track, Axes residual) {
    Axes clamped =
        (residual < -1) + (residual < 0) - (residual > 0) - (residual > 1); // True is -1.
    Axes before_last = track->context * (Axes){13, 13, 13} >> 6;            // That divides it by 5.
    track->context =
        track->context * (Axes){5, 5, 5} - before_last * (Axes){25, 25, 25} + clamped + 2;
    track->step += residual;
    track->at += track->step;
}
