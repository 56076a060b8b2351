// A world's animals, as one array for each field, in rising order of id.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/bytes.h"
#include "common/maths.h"

// X(type, name) for each field. Checkpoints store a field under its name, so names never change;
// a field that an older checkpoint lacks starts as zeros.
#define ANIMAL_FIELDS(X)                                                                           \
    X(uint32_t, id)     /* From 1, and never used twice on a branch. */                            \
    X(uint8_t, species) /* A Species. */                                                           \
    X(float, x)                                                                                    \
    X(float, y)                                                                                    \
    X(float, z) /* Altitude: 0 for walkers. */                                                     \
    X(float, vx)                                                                                   \
    X(float, vy)                                                                                   \
    X(float, vz)                                                                                   \
    X(float, heading_x) /* A unit vector, which is kept while the animal stands still. */          \
    X(float, heading_y)                                                                            \
    X(uint32_t, herd)       /* The id of one living member of its herd: its own, if alone. */      \
    X(float, hunger)        /* Seconds since a hunter last ate. */                                 \
    X(uint32_t, target)     /* The id of the prey that a hunter is locked on, or 0. */             \
    X(float, energy_spent)  /* The work that it has done. */                                       \
    X(float, energy)        /* What it has left, up to FULL_ENERGY. Only foraging changes it. */   \
    X(uint32_t, patch)      /* 1 + the cell of food that it is making for, or 0. */                \
    X(uint32_t, ordinal)    /* How many of its species there were before it. */                    \
    X(uint32_t, random_key) /* Stands for the animal in random numbers, whatever else lives. */    \
    X(float, swim)          /* The share of a current that it withstands. */                       \
    X(float, anchor_x)      /* Where it last was getting somewhere: see sim/traps.h. */            \
    X(float, anchor_y)                                                                             \
    X(float, waited)  /* Seconds since then. */                                                    \
    X(float, haunt_x) /* The same three, on a larger scale. */                                     \
    X(float, haunt_y)                                                                              \
    X(float, stayed)                                                                               \
    X(float, detour_x) /* What is left of a detour, in pixels. */                                  \
    X(float, detour_y)                                                                             \
    X(float, better_x) /* The way to better ground: see habitat_find_better(). */                  \
    X(float, better_y)                                                                             \
    X(int64_t, owner)    /* The member who placed it or its founder, or 0. */                      \
    X(uint32_t, founder) /* The id of the ancestor that was placed, or 0 if it was itself. */

// Owns its arrays. Starts as {0}.
typedef struct {
    int count, capacity;
#define DECLARE(type, name) type *name;
    ANIMAL_FIELDS(DECLARE)
#undef DECLARE
} Animals;

// One field, for code that treats them all alike.
typedef struct {
    const char *name;
    size_t item_size;
    void *items;
} Column;

#define COUNT_FIELD(type, name) +1 // NOLINT(bugprone-macro-parentheses): the terms of one sum.
enum { ANIMAL_COLUMNS = 0 ANIMAL_FIELDS(COUNT_FIELD) };
#undef COUNT_FIELD

// The pointers last until the animals next grow.
void animals_columns(const Animals *animals, Column columns[ANIMAL_COLUMNS]);

// Sets the count. Animals that this adds are all zeros.
void animals_resize(Animals *animals, int count);
void animals_copy(Animals *to, const Animals *from);
void animals_free(Animals *animals);

// Takes out the animals at these indexes, which must rise. References to them are left as they are.
void animals_remove(Animals *animals, const int *indexes, int count);

// Adds a copy of one of another list's animals, at the end.
void animals_append(Animals *to, const Animals *from, int index);

// Adds those of `more` whose ids it lacks, each in its place. `more` may be in any order, and of
// two with one id the first is taken.
void animals_merge(Animals *animals, const Animals *more);

// Fills the field of this name from its stored form, and says whether the size is right. A name
// that is no field's is passed over.
bool animals_fill_column(Animals *animals, Bytes name, Bytes items);

// Whether a field is zero in all of `length` animals.
bool column_is_blank(Column column, int length);

// animals_remove() for one field of `length` animals, so that threads can share the work.
void column_remove(Column column, int length, const int *indexes, int count);

// The index of the animal with this id, or -1.
int animals_find(const Animals *animals, uint32_t id);

static inline float animals_speed(const Animals *animals, int i) {
    return sqrtf(squared(animals->vx[i]) + squared(animals->vy[i]) + squared(animals->vz[i]));
}
