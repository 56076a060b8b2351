// The sockets that hold no place in a room: handshakes, hellos, HTTP requests, and members on their
// way out. Anyone can open any number of them, so when sockets run short the oldest makes way for
// the newest. One that is there for its usual moment is not touched.
#pragma once

struct lws;

// Borrows its sockets. Starts as {0}, with `most_sockets` set.
typedef struct {
    struct lws **waiting; // Oldest first.
    int count, capacity;
    int most_sockets; // With those of members who are in a room.
} PendingSockets;

void pending_free(PendingSockets *pending);

// Lets a new socket in, which may close the oldest.
void pending_accept(PendingSockets *pending, struct lws *socket, int admitted);

// Each does nothing if that is already so. A socket must leave before it is freed.
void pending_enter(PendingSockets *pending, struct lws *socket);
void pending_leave(PendingSockets *pending, struct lws *socket);
