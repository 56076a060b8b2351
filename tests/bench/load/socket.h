// The least WebSocket that a connection needs, with no thread and no TLS, so that a thousand cost
// little. It dials only this computer.
#pragma once

#include "core/connection.h"

// The context of a transport with one socket. Starts as {0}, but for the first three.
typedef struct {
    int poller;                                 // An epoll, which is told of the socket,
    void *owner;                                // under this.
    bool (*admits)(void *owner, Bytes message); // Whether to pass a message on.

    int descriptor;
    bool opened, readable; // Set the second when the poller says so.
    Buffer incoming;
    size_t taken;
    uint64_t bytes; // Received, with the WebSocket's headers.
} Socket;

SocketApi socket_transport(Socket *socket);
