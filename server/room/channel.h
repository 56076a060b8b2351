// One stream of frames, encoded once for all who follow it: the room's own, or a private review.
#pragma once

#include "proto/frame.h"
#include "room/sheet.h"
#include "timeline/timeline.h"

// What a channel gives out at one moment. Holds a reference to each part.
typedef struct {
    Blob *delta; // The "frame" message for whoever has all before it. NULL if there is no news.
    Blob *key;   // The same moment, standing alone. NULL unless someone needs it.
    bool cut;    // It does not follow from the last, so everyone needs the key.
    Sheet *sheet;
} Edition;

Edition edition_share(const Edition *edition);
void edition_free(Edition *edition);

// What a frame says beside its picture.
typedef struct {
    int64_t epoch, head;
    int speed;
    float pace; // 1, unless the world is too heavy to keep up.
    bool paused, past, review;
} Caption;

// Starts as {0}.
typedef struct {
    FrameEncoder *encoder;
    Sheet *sheet;
    Moment at; // Of the last picture.
    Caption caption;
    bool cut;        // Set this when the next picture does not follow from the last.
    bool key_wanted; // Set this when someone has joined, or has missed a frame.
} Channel;

void channel_free(Channel *channel);

// The caller owns the edition. With no picture, the last one stands. `other` may save packing
// tiles.
Edition channel_publish(Channel *channel, const Picture *picture, Caption caption,
                        const Channel *other);
