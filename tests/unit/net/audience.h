// A room's two streams and some send queues, joined by links of any speed, in a time of their own.
// Every frame that arrives is decoded, and held to the scene that was published.
#pragma once

#include "stream/send_queue.h"

enum { MAX_PICTURES = 2000, MAX_WATCHERS = 6 };

typedef struct {
    SendQueue queue;
    double link_rate;       // Bytes a second.
    double link_free;       // When all that it has been given will have arrived.
    double pong_at;         // Or 0.
    Interest told_interest; // What the room has heard.
    bool deaf;              // While this is set, the room hears no new interest.

    FrameDecoder *decoder;
    int frames, keys, herds_frames;
    int flips; // Of whether it has any exact region.
    bool had_exact;
    int64_t seq;
    double bytes;
    double worst_delay; // From a picture's being published to its arrival.
    char story[200];    // "g16" is ground with 16 pieces left; "k2" a key of tick 2; "f4" another
                        // frame.
} Watcher;

typedef struct {
    Random random;
    Ground ground;
    Scene scene;
    uint32_t last_id;
    Moment at;
    FrameHeader header;
    double now;
    int beat;

    FrameStream streams[2];
    TileCache cache;
    Watcher watchers[MAX_WATCHERS];
    int watcher_count;
    struct Printed *printed; // By seq, which each picture raises.
} Audience;

// A world of level grass, in play.
Audience *audience_new(uint64_t seed, int size);
void audience_free(Audience *audience);

Watcher *audience_join(Audience *audience, View view, double link_rate);
void audience_scatter(Audience *audience, int count, int within); // Pixels of the top left.

// Moves the animals on, or with 0 only counts what has been edited as a new picture.
void audience_move(Audience *audience, int ticks);

// Publishes, and lets a beat pass.
void audience_beat(Audience *audience);
void audience_play(Audience *audience, double seconds);

// Whether it has all that its plan holds of the last picture, with all the obstacles and grass.
bool watcher_is_up_to_date(Audience *audience, Watcher *watcher);
