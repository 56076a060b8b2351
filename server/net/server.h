// What the network's thread holds. Nothing here is touched from another, but for the parts that
// say so, and the mailbox.
#pragma once

#include <stdatomic.h>
#include <uv.h>

#include "net/folder.h"
#include "net/guard.h"
#include "net/job_queue.h"
#include "net/keys.h"
#include "net/options.h"
#include "net/pending.h"
#include "net/tile_sync.h"
#include "net/tls.h"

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
    Options options; // These four are safe on any thread.
    Folder folder;
    Keys keys;
    Reserve reserve;

    uv_loop_t loop;
    uv_async_t mail_came;
    uv_timer_t chores;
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
    JobQueue job_queue;
    uint64_t bytes_sent, frames_skipped;
};

// The options, the folder and the keys are already filled in.
bool server_listen(Server *server, Error *err);

Server *server_of(struct lws *socket);

// Whether it listens on all of the machine's addresses.
bool server_is_everywhere(const Server *server);

// Serves until SIGINT or SIGTERM. SIGHUP reads the certificate again, unless it is from a terminal
// that has closed.
void server_run(Server *server);

// Saves the rooms and frees everything, also if it could not listen. If a worker is still busy with
// someone's request, it saves the rooms and ends the program.
void server_finish(Server *server);

// The room with this name, which is started if it has a file and no thread yet.
RoomHandle *room_handle_find(Server *server, const char *name, Error *err);

// The same, but it may be archived.
RoomHandle *room_handle_find_anywhere(Server *server, const char *name, Error *err);

// Or NULL, if it has no thread.
RoomHandle *room_handle_running(Server *server, const char *name);

// Whether nobody else is closing it.
bool room_handle_can_close(Server *server, const char *name, Error *err);

// Putting a room away takes three steps. Closing sends its members off with the message, and lets
// nobody else in. Stopping waits, so is for a worker. Forgetting frees it.
RoomHandle *room_handle_close(Server *server, const char *name, Blob *bye);
void room_handle_stop(RoomHandle *handle);
void room_handle_forget(RoomHandle *handle);

// Passes a teacher's command, which its own room has answered, to the rest of the class if it
// concerns them. The answer may then be held back, or become a refusal.
void relay_start(RoomHandle *handle, RoomMessage *answer);
void relay_came_back(RoomMessage *message); // Takes the message.

// Passes on what the rooms have sent.
void room_handles_deliver(Server *server);

// Call this often. It prods rooms and members that are waiting, and forgets rooms that have closed.
void room_handles_tend(Server *server);

// Saves every room that no worker is stopping, side by side.
void room_handles_stop(Server *server);
void room_handles_forget(Server *server);
