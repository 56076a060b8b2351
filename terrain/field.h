// A grid of heights in any unit, while it is being made into a Heightmap.
// Every operation takes averages with no negative weight, so none can overshoot.
#pragma once

#include "terrain/heightmap.h"

// Owns its values, which run in rows from the top left. NAN marks a gap, where there is no data.
typedef struct {
    int width, height;
    float *values;
} Field;

typedef struct {
    float low, high;
} FieldRange;

Field field_new(int width, int height);
void field_free(Field *field);

static inline int field_count(const Field *field) {
    return field->width * field->height;
}

// Of the finite values. If there are none, `low` is above `high`.
FieldRange field_range(const Field *field);

// Continues the ground smoothly across the gaps. At least one value must be known.
// The functions below need a field without gaps.
void field_fill_gaps(Field *field);

// A plain slope stays a plain slope. At the same size, nothing changes.
void field_resize(Field *field, int width, int height);

// Turns the terraces of values that were rounded to multiples of `step` back into slopes.
// No value moves by more than half a step.
void field_melt_steps(Field *field, float step);

// Stretches the values of a square over the whole range of heights. The caller frees the heightmap.
Heightmap field_to_heightmap(const Field *field);
