// One tick of the model. The result is the same, bit for bit, on every path and thread count.
#pragma once

#include <stdatomic.h>

#include "sim/world.h"

// How many animals are steered at once.
typedef enum {
    PATH_BEST,     // The widest that this processor has.
    PATH_SCALAR,   // One.
    PATH_PORTABLE, // Four, with whatever the compiler targets.
    PATH_AVX2,     // Eight.
    PATH_AVX512,   // Sixteen.
    PATH_COUNT,
} StepPath;

bool step_path_available(StepPath path);

// Threads and scratch memory. It carries nothing from one step to the next, so it can serve any
// worlds, one at a time.
typedef struct Stepper Stepper;

Stepper *stepper_new(int threads, StepPath path);
void stepper_free(Stepper *stepper);

// Moves the world on by a tick. If another thread sets `*abandon` meanwhile, this may soon return
// false, with the world untouched. `abandon` may be NULL.
bool stepper_step(Stepper *stepper, World *world, const atomic_bool *abandon);

// The steering rules, from the most urgent down. Each has a row in inspection.c.
typedef enum {
    RULE_AVOID, // An obstacle or, for a flier, the floor and the ceiling.
    RULE_FLEE,
    RULE_DETOUR,
    RULE_HUNT,
    RULE_SEPARATE,
    RULE_HABITAT,
    RULE_NOISE,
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

// Why one animal moves as it does.
typedef struct {
    Vector asked[RULE_COUNT]; // Each at most 1 long.
    Vector used[RULE_COUNT];  // What there was room for. Their sum is the steering.
    Vector terrain;           // The force of the ground, and of an edge that repels.
    Vector acceleration;      // After the limit that grip sets.
    int flockmates;
    uint32_t target; // The id of the prey that it is after, or 0.
} Inspection;

// What the next step will do with the animal at this index, from the code that the step runs.
Inspection stepper_inspect(Stepper *stepper, const World *world, int index);
