// A world's one disease, and the health of an animal: see "Disease" in docs/model.md. The numbers
// of both lists are stored and sent, so they may only be added to.
#pragma once

#include "common/species.h"

typedef enum { HEALTH_WELL, HEALTH_SICK, HEALTH_IMMUNE, HEALTH_COUNT } Health;

typedef enum {
    DISEASE_RANGE,
    DISEASE_TRANSMISSION,
    DISEASE_DURATION,
    DISEASE_LETHALITY,
    DISEASE_PARAMS,
} DiseaseParam;

enum { MAX_DISEASE_RANGE = 100, MAX_DISEASE_SECONDS = 3600 };

typedef struct {
    int on; // 1 or 0. While it is off, every animal's health stays as it is.
    float params[DISEASE_PARAMS];
} Disease;

extern const Disease usual_disease; // It is off.
extern const ParamInfo disease_info[DISEASE_PARAMS];
extern const Vocabulary health_words, disease_words;

static inline bool disease_same(const Disease *a, const Disease *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}
