// What the network's thread holds. Nothing here is touched from another, but for the parts that
// say so, and the mailbox.
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "data/folder.h"
#include "data/keys.h"
#include "experiments/experiments.h"
#include "net/guard.h"
#include "net/options.h"
#include "net/pending.h"
#include "net/tls.h"
#include "stream/tile_sync.h"

#define ARCHIVED_ROOM "The room \"%s\" has been archived. The teacher can restore it."

typedef struct Server Server;

// A room, as the network knows it.
typedef struct RoomHandle {
    struct RoomHandle *next;
    Server *server;
    char name[MAX_SLUG_LENGTH + 1];
    Room *room;
    bool closing; // A worker is stopping the room, if there is one, to move its file.
    struct RoomHandle *next_closing; // That the same request has closed.
    bool archived;                   // It is open only for a relay, and nobody can join it.
    struct Member *members;
    int member_count, watcher_count; // The second are some of the first.
    TileCache cache;
} RoomHandle;

struct Server {
    Options options; // These five are safe on any thread.
    Folder folder;
    Keys keys;
    Reserve reserve;
    Experiments *experiments;

    uv_loop_t loop;
    uv_async_t mail_came;
    uv_timer_t chores;
    unsigned chores_done;
    uv_signal_t signals[3];
    uv_work_t startup_check;
    struct lws_context *context;
    const struct lws_protocols *member_protocol; // Once there has been a WebSocket.
    char address[64];                            // That it listens on, in numbers.
    int port;
    Tls tls;
    char names[3 * HOSTS_BYTES]; // That it answers to, with commas between.
    atomic_bool stopping;

    Mailbox mail; // From the rooms.
    RoomHandle *handles;
    Guesses guesses;
    Buffer message, outgoing; // The one being made, and all that are about to be written.

    PendingSockets pending;
    int connections, admitted; // WebSockets, and those of them that have a place in a room.
    int jobs, uploads;
    struct JobQueue *job_queue;
    uint64_t bytes_sent, frames_skipped;
};

Server *server_of(struct lws *socket);

// Whether it listens on all of the machine's addresses.
bool server_is_everywhere(const Server *server);
