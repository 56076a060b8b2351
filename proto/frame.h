// Scenes as a stream of frames, for the wire and for the recording: see docs/frames.md.
#pragma once

#include "common/pool.h"
#include "proto/overview.h"
#include "proto/section.h"

enum { MAX_SPAN = 256 }; // Ticks between two frames. After a longer gap, restart the encoder.

typedef struct FrameEncoder FrameEncoder;

FrameEncoder *frame_encoder_new(int world_size);
void frame_encoder_free(FrameEncoder *encoder);

// Lends it threads, which share a large scene's regions.
void frame_encoder_use_pool(FrameEncoder *encoder, Pool *pool);

// Forgets the stream so far. The next frame must be sent as a key.
void frame_encoder_restart(FrameEncoder *encoder);

// Takes the next scene, `ticks` after the last: 0 for an edit, and negative when rewinding. Appends
// to `out` the frame that leads there. With `same_animals` the scene's animals are not looked at.
void frame_encode(FrameEncoder *encoder, const Scene *scene, int ticks, bool same_animals,
                  Buffer *out);

// Appends a key frame of the last scene. The frames that follow build on it just as well.
void frame_encode_key(FrameEncoder *encoder, Buffer *out);

// The rest of the encoder is for a stream in which each viewer has regions of its own choosing.

// Lists of regions' bodies, as in the sections of these names. Starts as {0}.
typedef struct {
    Buffer animals, attributes;
} RegionLists;

void region_lists_free(RegionLists *lists);

// Like frame_encode(), for the animals of these regions alone. If time has passed, forget the
// others.
void frame_encode_regions(FrameEncoder *encoder, const Scene *scene, int ticks, RegionSet regions,
                          RegionLists *out);
void frame_encode_keys(FrameEncoder *encoder, RegionSet regions, RegionLists *out);
void frame_encoder_forget(FrameEncoder *encoder, RegionSet regions);
int frame_encoder_span(const FrameEncoder *encoder);

// Which regions one viewer's frame has, and where their bodies come from.
typedef struct {
    int span;
    bool moved;
    RegionSet regions, fresh;         // The second are those of the first that come from `keys`.
    const RegionLists *keys, *deltas; // With no deltas, the other regions stay as they are.
} RegionChoice;

// Appends the animals section, and the attributes section if there is need.
void frame_write_regions(const RegionChoice *choice, Buffer *out);

typedef struct FrameDecoder FrameDecoder;

FrameDecoder *frame_decoder_new(int world_size);
void frame_decoder_free(FrameDecoder *decoder);
void frame_decoder_use_pool(FrameDecoder *decoder, Pool *pool);

// Brings a decoder for the same world to the same place in a recording as another.
void frame_decoder_copy(FrameDecoder *to, const FrameDecoder *from);

// Safe on any bytes. After a failure, only a key frame is accepted.
bool frame_decode(FrameDecoder *decoder, Bytes data, bool key, Error *err);

// The scene so far, which the caller may sort. It lasts until the decoder is next used.
Scene *frame_decoder_scene(FrameDecoder *decoder);

// Which regions that scene has, and what is known of the rest. It lasts as long.
const Overview *frame_decoder_overview(FrameDecoder *decoder);
