// The parameters that can be inherited: see "Inheritance" in docs/model.md.
//
// An animal's gene is held as a deviation: the share by which its own value differs from its
// species'. So 0 is an ordinary animal, and setting the parameter moves the whole species.
#pragma once

#include "common/maths.h"
#include "common/species.h"

// The numbers are stored and sent, so the list may only be added to. Each has a row in
// animal_fields.def, and two measures.
typedef enum {
    GENE_MAX_VELOCITY,
    GENE_CRUISING_SPEED,
    GENE_FLOCKMATE_RANGE,
    GENE_VIEW_ANGLE,
    GENE_SEPARATION,
    GENE_ALIGNMENT,
    GENE_COHESION,
    GENE_SHADE,
    GENE_COUNT,
} Gene;

typedef struct {
    Word word; // It has its parameter's name.
    Param param;
} GeneInfo;

extern const GeneInfo gene_info[GENE_COUNT];
extern const Vocabulary gene_words;

// How one gene varies in one species. Both figures are standard deviations of the deviation.
typedef struct {
    int heritable;  // 1 or 0. With 0, so are the others.
    float spread;   // Among those that are placed.
    float mutation; // From a parent to its young.
} Heredity;

// If a change leaves this false, the living are given new values.
static inline bool heredity_draws_alike(Heredity a, Heredity b) {
    return a.heritable == b.heritable && a.spread == b.spread;
}

#define USUAL_SPREAD 0.2F
#define USUAL_MUTATION 0.05F

// Frames carry a deviation as a signed byte, in so many steps to 1. That sets its limits.
enum { GENE_STEPS = 64 };
#define LEAST_DEVIATION (-1.0F)
#define MOST_DEVIATION ((float)INT8_MAX / GENE_STEPS)

static inline float gene_value(const float params[PARAM_COUNT], Gene gene, float deviation) {
    Param param = gene_info[gene].param;
    return CLAMP(params[param] * (1 + deviation), param_info[param].min, param_info[param].max);
}
