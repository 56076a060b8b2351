// What the inspector shows of one animal beside its Inspection: whom it sees, and the rules' names.
#pragma once

#include "sim/step.h"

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

// Whom the animal at this index will see in the next step, by the step's own scans.
void stepper_look(Stepper *stepper, const World *world, int index, Seen out[SEEN_KINDS]);
