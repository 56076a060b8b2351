// Finds room for labels at the tips of arrows that start from one place.
#pragma once

#include "core/geometry.h"

typedef struct {
    Point tip, direction; // The direction has a length of 1.
    Box box;              // Its size is for the caller to set.
} Callout;

// Puts each box as near beyond its tip as it can be, within `room`, and clear of the boxes before
// it, of the arrows, and of `subject`, from whose middle they start.
void callouts_place(Callout *callouts, int count, Box subject, Box room);
