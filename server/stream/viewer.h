// What one client holds of a stream of frames, and so what its next frame must have in it.
#pragma once

#include "room/encoded_frame.h"

// Starts as {0}.
typedef struct {
    Interest interest;
    int64_t run, serial; // Of its last frame. With a run of 0, its next is a key.
    bool started;        // It has had a frame.
    Scenery scenery;
    SceneryTurn turn;
    Sampling herds; // That it was last sent, with the regions that were.
} Viewer;

// What a frame may hold, beyond what keeps the viewer in step.
typedef struct {
    size_t keys;      // Bytes of regions that stand alone.
    size_t first_key; // The nearest of them may be so large, even if that is more.
    size_t scenery;
    bool herds;
} SendBudget;

typedef struct {
    bool written;
    bool wanting; // The encoded frame has more for it, which the budget did not cover.
    size_t herd_bytes;
} SendResult;

void viewer_free(Viewer *viewer);

// It has missed frames. With `wholly`, it is to follow another stream.
void viewer_lose(Viewer *viewer, bool wholly);

// Appends the message that takes the viewer to an encoded frame, which may be the one that it last
// had. Writes nothing if there is no news, or if a key frame is due and the parts for one are
// lacking.
SendResult viewer_take(Viewer *viewer, const EncodedFrame *encoded, SendBudget budget, Buffer *out);
