// Scenes as a stream of frames, for the wire and for the recording: see docs/frames.md.
#pragma once

#include "common/bytes.h"
#include "proto/scene.h"

typedef enum {
    SECTION_SETTINGS = 1,
    SECTION_OBSTACLES = 2,
    SECTION_ANIMALS = 3,
    SECTION_TILE_IDS = 4, // Only in a room's file. The decoder skips it.
    SECTION_GRASS = 5,
} FrameSection;

enum { MAX_SPAN = 256 }; // Ticks between two frames. After a longer gap, restart the encoder.

void section_put(Buffer *out, unsigned kind, Bytes body);

// Takes the next section. At the end, or at damage, returns false; `data->failed` tells which.
bool section_next(Reader *data, unsigned *kind, Bytes *body);

typedef struct FrameEncoder FrameEncoder;

FrameEncoder *frame_encoder_new(int world_size);
void frame_encoder_free(FrameEncoder *encoder);

// Forgets the stream so far. The next frame must be sent as a key.
void frame_encoder_restart(FrameEncoder *encoder);

// Takes the next scene, `ticks` after the last: 0 for an edit, and negative when rewinding. Appends
// to `out` the frame that leads there. With `same_animals` the scene's animals are not looked at.
void frame_encode(FrameEncoder *encoder, const Scene *scene, int ticks, bool same_animals,
                  Buffer *out);

// Appends a key frame of the last scene. The frames that follow build on it just as well.
void frame_encode_key(FrameEncoder *encoder, Buffer *out);

typedef struct FrameDecoder FrameDecoder;

FrameDecoder *frame_decoder_new(int world_size);
void frame_decoder_free(FrameDecoder *decoder);

// Brings a decoder for the same world to the same place in the stream as another.
void frame_decoder_copy(FrameDecoder *to, const FrameDecoder *from);

// Safe on any bytes. After a failure, only a key frame is accepted.
bool frame_decode(FrameDecoder *decoder, Bytes data, bool key, Error *err);

// The scene so far, which the caller may sort. It lasts until the decoder is next used.
Scene *frame_decoder_scene(FrameDecoder *decoder);
