// What one connection has yet to be sent, and when it may be: see "The budget" and "Slow links" in
// docs/protocol.md. However slowly it reads, this stays bounded: it misses frames, and of the
// ground and of each kind of news it gets the latest. Times are in seconds.
#pragma once

#include "net/gauge.h"
#include "net/mosaic.h"
#include "net/viewer.h"
#include "room/letter.h"

enum {
    FEED_FRAMES = 12,
    FEED_SLOW_FRAMES = 8,
    FEED_BURST_BYTES = 192 << 10,
    FEED_OPENING_BYTES = 2 << 20, // Of a classroom world's ground, outside the budget.
};

// Starts as {0}.
typedef struct {
    Blob *news[NEWS_COUNT];
    Letters answers;
    bool takes_changes;         // To lists.
    bool in_step[NEWS_COUNT];   // The last list that it was given is the one that everyone was.
    bool is_change[NEWS_COUNT]; // Of the news that is waiting.

    Edition *frames[FEED_FRAMES]; // The editions with news that it has not had, oldest first.
    int frame_count;
    Edition *latest;
    Viewer viewer;
    Mosaic mosaic;
    bool waiting;     // Something is held back, which time alone may release.
    uint64_t skipped; // Frames that it will never get. The caller may reset this.

    Gauge gauge;
    Bucket budget, herds;
    Bucket paced[NEWS_COUNT]; // For the kinds of news that have a share of the budget.
    Bucket changes;           // And for lists that go as changes.
    size_t opening_spent;
    double behind_at; // When it last missed frames, or 0.
    double full_at;   // When its link was last full.
    double best_rate; // That it has shown since.
    double patience;  // How long the link must be clear for it to leave the slow stream.
} Feed;

void feed_free(Feed *feed);

void feed_set(Feed *feed, News news, Blob *message); // Shares the message.
void feed_tell(Feed *feed, const Letter *news);      // As a change, if it can take that.
void feed_look(Feed *feed, View view);
void feed_offer(Feed *feed, Edition *edition, double now); // Shares the edition.
void feed_hear_pong(Feed *feed, uint8_t number, double now);

// Drops the queued frames, as it is to follow another channel.
void feed_restart(Feed *feed);

static inline bool feed_is_slow(const Feed *feed) {
    return feed->viewer.wish.slow_rate > 0;
}

typedef enum { TAKEN_NOTHING, TAKEN_ANSWER, TAKEN_OTHER } Taken;

// Appends the next message, if one is due. Call it only when the socket has room.
Taken feed_take(Feed *feed, Atlas *atlas, double now, Buffer *out);
