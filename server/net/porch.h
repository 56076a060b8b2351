// The sockets that hold no place in a room: handshakes, hellos, HTTP requests, and members on their
// way out. Anyone can open any number of them, so when sockets run short the oldest makes way for
// the newest. One that is there for its usual moment is not touched.
#pragma once

struct lws;

// Borrows its sockets. Starts as {0}, with `most_sockets` set.
typedef struct {
    struct lws **waiting; // Oldest first.
    int count, capacity;
    int most_sockets; // With those of members who are seated.
} Porch;

void porch_free(Porch *porch);

// Lets a new socket in, which may close the oldest.
void porch_accept(Porch *porch, struct lws *socket, int seated);

// Each does nothing if that is already so. A socket must leave before it is freed.
void porch_enter(Porch *porch, struct lws *socket);
void porch_leave(Porch *porch, struct lws *socket);
