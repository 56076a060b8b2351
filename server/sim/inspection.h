// What the inspector shows of one animal beside its Inspection: whom it sees, and the rules' names.
#pragma once

#include "sim/world.h"

// The steering rules, from the most urgent down. Each has a row in inspection.c.
typedef enum {
    RULE_STEER, // It leaves no room for the others.
    RULE_AVOID, // An obstacle or a fence or, for a flier, the floor and the ceiling.
    RULE_FLEE,
    RULE_DETOUR,
    RULE_HUNT,
    RULE_SEPARATE,
    RULE_HABITAT,
    RULE_NOISE,
    RULE_TRAIL,
    RULE_FORAGE,
    RULE_ALIGN,
    RULE_COHERE,
    RULE_SEEK,
    RULE_CRUISE,
    RULE_COUNT,
} Rule;

typedef struct {
    float x, y, z;
} Vector;

enum { SCENT_PROBES = 3, PROBE_RANGE = 12 }; // An ant smells so many places, so many pixels ahead.

// What an ant senses.
typedef struct {
    ScentKind kind;                // The one that it follows.
    Point probes[SCENT_PROBES];    // From its left to its right.
    float strengths[SCENT_PROBES]; // Of its own nest's scent there, from 0 to 1.
    const Site *goal; // What it is looking for, if that is in sight. It points into the world.
} Smell;

// Why one animal moves as it does.
typedef struct {
    Vector asked[RULE_COUNT]; // Each at most 1 long.
    Vector used[RULE_COUNT];  // What there was room for. Their sum is the steering.
    Vector terrain;           // The force of the ground, and of an edge that repels.
    Vector acceleration;      // After the limit that grip sets.
    bool is_steered;
    int flockmates;
    uint32_t target; // The id of the prey that it is after, or 0.
    Smell smell;     // If it nests.
} Inspection;

extern const Word rule_info[RULE_COUNT];

// One neighbour may be of several kinds.
typedef enum {
    SEEN_FLOCKMATES,
    SEEN_STRANGERS,
    SEEN_CROWD,
    SEEN_HUNTERS,
    SEEN_PREY,
    SEEN_KINDS,
} SeenKind;

extern const Word seen_info[SEEN_KINDS];

enum { MAX_SEEN = 1000 };

typedef struct {
    float range; // How far it looks for these, or 0 if it does not.
    int count;
    uint32_t ids[MAX_SEEN]; // As many of them as fit.
} Seen;
