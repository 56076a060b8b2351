// All that a member knows of a room, kept up from the server's messages: see docs/protocol.md.
#pragma once

#include "core/ground_copy.h"
#include "core/lineage.h"
#include "core/tables.h"
#include "proto/frame.h"

// What a frame says of itself.
typedef struct {
    int64_t branch, tick, seq, head, epoch;
    int speed;
    float pace; // 1 unless the world is too heavy for real time.
    bool paused, key, past, review;
} Playhead;

// Owns everything in it. Starts as {0}. The rest means nothing until there is a `welcome`.
typedef struct {
    json_t *welcome;
    int64_t member;
    Role role;
    int spawn_limit, brush_limit;
    Tables tables;

    GroundCopy ground;
    bool ground_whole; // Whether nothing more of it is due, for this view.
    Lineage lineage;

    FrameDecoder *decoder;
    bool framed; // Whether there has been a frame since the welcome.
    Playhead playhead;
} Mirror;

typedef enum {
    NEWS_NONE, // An answer, a notice, or something from a later release.
    NEWS_WELCOME,
    NEWS_FRAME,
    NEWS_GROUND,
    NEWS_LINEAGE,
    NEWS_MALFORMED, // See the error. Start the connection afresh.
} News;

void mirror_free(Mirror *mirror);

// Safe on any message.
News mirror_take(Mirror *mirror, const Message *message, Error *err);

// It lasts until the next message.
static inline Scene *mirror_scene(Mirror *mirror) {
    return frame_decoder_scene(mirror->decoder);
}

// The regions that the scene has, the population, and the herds elsewhere. It lasts as long.
static inline const Overview *mirror_overview(Mirror *mirror) {
    return frame_decoder_overview(mirror->decoder);
}

// Whether the scene has every animal: of the world, or round its nearest point to this one.
bool mirror_has_all(Mirror *mirror);
bool mirror_has_all_at(Mirror *mirror, Point at);

// Appends the state's line of JSON.
void mirror_write_state(Mirror *mirror, Buffer *out);
