// The animal that the user has picked out, and whether the camera follows it.
#pragma once

#include "core/camera.h"
#include "core/inspector.h"
#include "core/motion.h"

// Starts as {0}.
typedef struct {
    uint32_t id; // 0 for none. The animal may be out of the picture: eaten, or not yet born.
    bool following;
    Fix fix; // Its last known place, from a frame or the inspector. A large world may not send it.
} Selection;

static inline void selection_set(Selection *selection, uint32_t id) {
    if (id != selection->id)
        *selection = (Selection){id, selection->following && id};
}

// Each brings the fix up to date: from the mirror's latest frame, and from the inspector. The
// second returns whether that changes the picture.
void selection_take_frame(Selection *selection, Mirror *mirror);
bool selection_poll(Selection *selection, Mirror *mirror, const Inspector *inspector);

// With the whole world in view, or only a sample of its animals, following moves in closer.
void selection_toggle_following(Selection *selection, Camera *camera, bool sampled);

// Goes round the animals in order of id.
void selection_next(Selection *selection, const Motion *motion);
