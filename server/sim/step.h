// One tick of the model. The result is the same, bit for bit, on every path and thread count.
#pragma once

#include <stdatomic.h>

#include "common/pool.h"
#include "sim/inspection.h"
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

// Threads and scratch memory. No result depends on what it keeps from one step to the next, so it
// can serve any worlds, one at a time.
typedef struct Stepper Stepper;

Stepper *stepper_new(int threads, StepPath path);
void stepper_free(Stepper *stepper);
Pool *stepper_pool(const Stepper *stepper); // For other work, between steps.

// Moves the world on by a tick. If another thread sets `*abandon` meanwhile, this may soon return
// false, with the world untouched. `abandon` may be NULL.
bool stepper_step(Stepper *stepper, World *world, const atomic_bool *abandon);

// What the next step will do with the animal at this index, from the code that the step runs.
Inspection stepper_inspect(Stepper *stepper, const World *world, int index);

// Whom the animal at this index will see in the next step, by the step's own scans.
void stepper_look(Stepper *stepper, const World *world, int index, Seen out[SEEN_KINDS]);
