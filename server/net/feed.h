// What one connection has yet to be sent. However slowly it reads, this stays bounded: it misses
// frames and then gets a key, and of the ground and of each kind of news it gets the latest.
#pragma once

#include "room/letter.h"

enum {
    FEED_FRAMES = 8,              // Half a second.
    FEED_GROUND_BYTES = 24 << 10, // In one message, so that frames need not wait long.
};

// Starts as {0}.
typedef struct {
    Blob *news[NEWS_COUNT];
    Letters answers;

    struct {
        Blob *message;
        Sheet *sheet;
    } frames[FEED_FRAMES];
    int first_frame, frame_count;
    bool in_step;   // It has, or has queued, every frame since a key.
    bool key_asked; // Since it fell out of step.

    Sheet *sheet;    // The ground that it is being brought to.
    uint64_t *tiles; // The hash of each tile that it has. NULL until it has the coarse picture.
    int tiles_left;
} Feed;

void feed_free(Feed *feed);

void feed_set(Feed *feed, News news, Blob *message); // Shares the message.

// Returns how many frames it will now never get.
int feed_offer(Feed *feed, const Edition *edition);

// Drops the queued frames, as it is to follow another channel.
void feed_restart(Feed *feed);

bool feed_is_empty(const Feed *feed);

static inline bool feed_needs_key(const Feed *feed) {
    return !feed->in_step && !feed->key_asked;
}

// Appends the next message, of a feed that is not empty. Returns whether it was an answer.
bool feed_take(Feed *feed, Buffer *out);
