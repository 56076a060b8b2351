// Which animals are this member's, and whether the map picks them out.
#pragma once

#include "core/message.h"

// Holds a reference to the latest "mine" message. Starts as {0}.
typedef struct {
    json_t *message;
    int count;  // With their young.
    int placed; // Without them: these count towards a share.
    bool shown;
} Ownership;

// Safe on any message. With NULL they have none, and it holds nothing.
void ownership_take(Ownership *ownership, json_t *message);

// It knows only those that are alive at the end of the room's branch.
bool ownership_has(const Ownership *ownership, uint32_t id, int64_t branch);
