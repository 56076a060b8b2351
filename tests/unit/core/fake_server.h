// The far end of a SocketApi, worked by the test: it records what a client says, and says whatever
// the test wants, nonsense included.
#pragma once

#include "core/connection.h"

enum { MAX_FAKE_EVENTS = 64 };

// Starts as {0}.
typedef struct {
    int dials;
    bool connected;
    json_t *heard; // The messages of the present connection.
    struct {
        ChannelEvent event;
        Buffer data;
    } events[MAX_FAKE_EVENTS];
    int given, taken;
} FakeServer;

SocketApi fake_transport(FakeServer *server);
void fake_free(FakeServer *server);

void fake_event(FakeServer *server, ChannelEvent event, Bytes data);

// Each takes the map. `data` may be NULL.
void fake_say(FakeServer *server, json_t *map, const Bytes *data);

// A welcome to a world of this size. The caller owns it.
json_t *fake_welcome(int size, const char *role);

// Counted from the last when negative. Fails the test if there is none.
json_t *fake_heard(const FakeServer *server, int index);
