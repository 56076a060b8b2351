// The animal that the user has picked out, and whether the camera follows it.
#pragma once

#include "core/motion.h"

typedef struct Session Session;

// Starts as {0}.
typedef struct {
    uint32_t id; // 0 for none. The animal may be out of the picture: eaten, or not yet born.
    bool following;
} Selection;

static inline void selection_set(Selection *selection, uint32_t id) {
    *selection = (Selection){id, selection->following && id};
}

// With the whole world in view the camera has nowhere to go, so following moves in closer.
void selection_toggle_following(Session *session);

// The animal whose picture is nearest to a point, or 0 if none is within `slack` terrain pixels.
uint32_t selection_near(const Session *session, Point at, float slack);

// Goes round the animals in order of id.
void selection_next(Selection *selection, const Motion *motion);
