// What a stream gives out at one moment: the parts from which each viewer's frame is put together.
// An encoded frame never changes once it is out, and is shared between threads by counting
// references.
#pragma once

#include "proto/frame.h"
#include "proto/scenery.h"
#include "room/tile_pyramid.h"
#include "room/view.h"

// Holds a reference to its body, which is NULL if it has no regions.
typedef struct {
    Blob *body; // Of a herds section.
    RegionSet regions;
    int64_t serial; // Of the encoded frame whose picture was sampled.
} Sampling;

// Owns, or holds a reference to, each part.
typedef struct {
    atomic_int references;
    int64_t run;    // Rises when a picture does not follow from the last.
    int64_t serial; // Rises by one with each that has news. The others only bring more parts.
    bool cut;       // It is the first of its run.
    bool slow;      // It is of the slow stream.
    bool paused;

    Buffer heads[2]; // The "frame" message up to its data: for other frames, and for a key.
    Census census;
    Scenery scenery;
    TilePyramid *pyramid;

    int span;
    bool moved;        // These two are as in an animals section.
    bool still;        // The animals are those of the last serial, so there are no deltas.
    RegionSet encoded; // The regions that go on from the last serial, or start here.
    RegionSet keyed;
    RegionLists deltas, keys;
    Sampling herds[HERD_LEVELS];

    // The message for whoever has every region of the last serial and this scenery. May be empty.
    Buffer whole;
    Scenery whole_follows;
} EncodedFrame;

EncodedFrame *encoded_frame_new(void);
EncodedFrame *encoded_frame_retain(EncodedFrame *encoded);
void encoded_frame_release(EncodedFrame *encoded); // Accepts NULL.

// Appends an animals section in which the `kept` regions go on, and the `fresh` ones stand alone;
// and a census, unless they are all. With `again`, it is for someone who has had this serial.
void encoded_frame_write_animals(const EncodedFrame *encoded, RegionSet kept, RegionSet fresh,
                                 bool again, Buffer *data);

// Appends the "frame" message.
void encoded_frame_write_message(const EncodedFrame *encoded, bool key, Bytes data, Buffer *out);
