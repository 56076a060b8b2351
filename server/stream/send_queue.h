// What one connection has yet to be sent, and when it may be: see "The budget" and "Slow links" in
// docs/protocol.md. However slowly it reads, this stays bounded: it misses frames, and of the
// ground and of each kind of news it gets the latest. Times are in seconds.
#pragma once

#include "room/room_message.h"
#include "stream/congestion.h"
#include "stream/tile_sync.h"
#include "stream/viewer.h"

enum {
    SEND_QUEUE_FRAMES = 12,
    SEND_QUEUE_SLOW_FRAMES = 8,
    SEND_QUEUE_BURST_BYTES = 192 << 10,
    SEND_QUEUE_OPENING_BYTES = 2 << 20, // Of a classroom world's ground, outside the budget.
};

// Starts as {0}.
typedef struct {
    Blob *news[NEWS_COUNT];
    RoomMessageQueue answers;
    bool takes_changes;         // To lists.
    bool in_step[NEWS_COUNT];   // The last list that it was given is the one that everyone was.
    bool is_change[NEWS_COUNT]; // Of the news that is waiting.

    EncodedFrame *frames[SEND_QUEUE_FRAMES]; // The encoded frames with news that it has not had,
                                             // oldest first.
    int frame_count;
    EncodedFrame *latest;
    Viewer viewer;
    TileSync sync;
    bool waiting;     // Something is held back, which time alone may release.
    uint64_t skipped; // Frames that it will never get. The caller may reset this.

    Congestion congestion;
    Bucket budget, herds;
    Bucket paced[NEWS_COUNT]; // For the kinds of news that have a share of the budget.
    Bucket changes;           // And for lists that go as changes.
    size_t opening_spent;
    double behind_at; // When it last missed frames, or 0.
    double full_at;   // When its link was last full.
    double best_rate; // That it has shown since.
    double patience;  // How long the link must be clear for it to leave the slow stream.
} SendQueue;

void send_queue_free(SendQueue *queue);

void send_queue_set(SendQueue *queue, News news, Blob *packed); // Shares the message.
void send_queue_tell(SendQueue *queue,
                     const RoomMessage *message); // As a change, if it can take that.
void send_queue_look(SendQueue *queue, View view);
void send_queue_offer(SendQueue *queue, EncodedFrame *encoded,
                      double now); // Shares the encoded frame.
void send_queue_receive_pong(SendQueue *queue, uint8_t number, double now);

// Drops the queued frames, as it is to follow another stream.
void send_queue_restart(SendQueue *queue);

static inline bool send_queue_is_slow(const SendQueue *queue) {
    return queue->viewer.interest.slow_rate > 0;
}

typedef enum { TAKEN_NOTHING, TAKEN_ANSWER, TAKEN_OTHER } Taken;

// Appends the next message, if one is due. Call it only when the socket has room.
Taken send_queue_take(SendQueue *queue, TileCache *cache, double now, Buffer *out);
