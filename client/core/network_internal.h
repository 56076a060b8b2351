// What the two sides of a network share. Private to network.c and wire.c.
#pragma once

#include <pthread.h>

#include "core/network.h"

enum { INBOX_BYTES = 4 << 20 }; // With more than this waiting to be taken, reading stops.

// Messages in order, each with its length in front. Starts as {0}.
typedef struct {
    Buffer bytes;
    size_t taken;
} Queue;

// Replaces the contents of `out` with `margin` spare bytes and then the oldest message, if any.
bool queue_take(Queue *queue, size_t margin, Buffer *out);

static inline size_t queue_waiting(const Queue *queue) {
    return queue->bytes.size - queue->taken;
}

struct Channel {
    Network *network;
    Link link;
    char method[8]; // Empty for a WebSocket.
    char path[LINK_BYTES];

    // Under the network's lock.
    Channel *next;
    Queue inbox, outbox;
    bool opened, opening_told, abandoned;
    int status;
    ChannelEvent end; // CHANNEL_QUIET until it has ended.
    Error failure;

    // The network thread's own.
    struct lws *wsi;
    bool dialled, throttled;
    size_t body_size;
    Buffer incoming, outgoing;
};

struct Network {
    pthread_t thread;
    void (*wake)(void *context);
    void *context;
    int bell[2]; // A pipe, which holds a byte while there is something new.
    struct lws_context *lws;
    struct lws_vhost *vhosts[2]; // Plain, and with TLS. Each is made when it is first needed.

    pthread_mutex_t lock;
    Channel *channels;
    bool stopping;
};

// Frees the channel, which must be out of the list, and have no connection.
void channel_free(Channel *channel);

// Tells the other thread that there is something new.
void network_ring(Network *network);

struct lws_context *wire_start(void); // NULL if the system refuses.
void *wire_run(void *argument);       // The thread, which is given the network.
void wire_nudge(Network *network);    // From any thread: the channels need looking at.
void wire_stop(Network *network);     // Once the thread has ended.
