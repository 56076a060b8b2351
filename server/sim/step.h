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
