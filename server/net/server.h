// What the network's thread holds. Nothing here is touched from another, but for the parts that
// never change, and the mailbox.
#pragma once

#include <uv.h>

#include "net/folder.h"
#include "net/keys.h"
#include "net/options.h"

typedef struct Server Server;

// A room, as the network knows it.
typedef struct Venue {
    struct Venue *next;
    char name[MAX_SLUG_LENGTH + 1];
    Room *room;
    struct Member *members; // Those who have been welcomed.
    int member_count;
} Venue;

struct Server {
    Options options; // These three never change.
    Folder folder;
    Keys keys;

    uv_loop_t loop;
    uv_async_t mail_came;
    uv_timer_t chores;
    uv_signal_t signals[2];
    struct lws_context *context;
    int port;
    bool stopping;

    Mailbox mail; // From the rooms.
    Venue *venues;
    Buffer outgoing; // The message being written.

    int connections; // WebSockets.
    int jobs, uploads;
    uint64_t bytes_sent, frames_skipped;
};

// The options, the folder and the keys are already filled in.
bool server_listen(Server *server, Error *err);

// Starts the rooms, and serves until SIGINT or SIGTERM.
void server_run(Server *server);

// Saves the rooms and frees everything, also if it could not listen.
void server_finish(Server *server);

// The room with this name, which is started if it has a file and no thread yet.
Venue *venue_find(Server *server, const char *name, Error *err);

// Passes on what the rooms have sent.
void venues_deliver(Server *server);
void venues_stop(Server *server);
