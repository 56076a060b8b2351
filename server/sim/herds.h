// Who belongs with whom, for one species through one step.
//
// In the world, a herd is named by the id of a member, its namesake. Within a step it has a number,
// which is below the species' count.
#pragma once

#include "sim/step_context.h"

// One that wants to join the herd of another. Both are ranks.
typedef struct {
    uint32_t own, other;
} Join;

// Owns its arrays, which it keeps for the next step. Starts as {0}.
typedef struct {
    int count, capacity; // Numbers in use, and the room in each array but the table.
    int *numbers;        // By rank. NOBODY for the dead.
    int dead;            // How many those are.
    int *sizes;          // By number.
    uint32_t *names;     // By number.

    int *claims;  // By rank: the size of the herd that was named after it, or 0.
    int *parents; // By number: the herd that it has merged into.
    Join *joins;
    int join_count;
    GridEntry *queue; // Herd by herd, with ranks in place of indexes.
    int *table;       // From the hash of a name to a number.
    int table_capacity;
} Herds;

// Numbers the herds as they are before the tick.
void herds_number(Herds *herds, const StepContext *step, Species species);

// Once every fate is known: the lonely leave, herds merge and split, and all are named.
void herds_update(Herds *herds, StepContext *step, Species species);

// Gives the world the names of the herds of the living.
void herds_commit(const Herds *herds, const Population *population, Animals *animals);
void herds_free(Herds *herds);
