// One stream of frames, encoded once for all who follow it: one of the room's two, or a private
// review. It encodes only what some follower's plan calls for.
#pragma once

#include "proto/frame.h"
#include "room/census.h"
#include "room/encoded_frame.h"
#include "timeline/timeline.h"

// What a frame says beside its picture.
typedef struct {
    int64_t epoch, head;
    int speed;
    float pace; // 1, unless the world is too heavy to keep up.
    bool paused, past, review;
} FrameHeader;

// Starts as {0}.
typedef struct {
    bool slow; // Set this if its frames are SLOW_BEATS apart.
    bool cut;  // Set this when the next picture does not follow from the last.

    FrameEncoder *encoder;
    EncodedFrame *last;
    int64_t run;
    Moment at; // Of the last picture.
    FrameHeader header;
    RegionCosts costs;
} FrameStream;

void frame_stream_free(FrameStream *stream); // It can be used again.

// The caller owns a reference to the encoded frame. With no picture, the last one stands: there
// must have been one.
EncodedFrame *frame_stream_publish(FrameStream *stream, const Picture *picture, FrameHeader header,
                                   const Interest *interests, int interest_count);
