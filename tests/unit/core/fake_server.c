#include "fake_server.h"

#include "proto/pack.h"
#include "proto/tables.h"
#include "support/test.h"

static void *open_socket(void *context, const Link *link) {
    (void)link;
    FakeServer *server = context;
    ck_assert(!server->connected);
    server->connected = true;
    server->dials++;
    json_decref(server->heard);
    server->heard = json_array();
    return server;
}

static void hear(void *socket, Bytes message) {
    Error err;
    json_t *map = unpack_message(message, NULL, &err);
    ck_ok(map);
    json_array_append_new(((FakeServer *)socket)->heard, map);
}

static ChannelEvent next_event(void *socket, Buffer *data, Error *err) {
    FakeServer *server = socket;
    if (server->taken == server->given)
        return CHANNEL_QUIET;
    int slot = server->taken++ % MAX_FAKE_EVENTS;
    data->size = 0;
    buffer_put(data, server->events[slot].data.data, server->events[slot].data.size);
    error_set(err, ERROR_NETWORK, "The line went dead.");
    return server->events[slot].event;
}

static void close_socket(void *socket) {
    FakeServer *server = socket;
    server->connected = false;
    server->taken = server->given;
}

SocketApi fake_transport(FakeServer *server) {
    return (SocketApi){server, open_socket, hear, next_event, close_socket};
}

void fake_free(FakeServer *server) {
    json_decref(server->heard);
    for (int i = 0; i < MAX_FAKE_EVENTS; i++)
        buffer_free(&server->events[i].data);
}

void fake_event(FakeServer *server, ChannelEvent event, Bytes data) {
    ck_assert_int_lt(server->given - server->taken, MAX_FAKE_EVENTS);
    int slot = server->given++ % MAX_FAKE_EVENTS;
    server->events[slot].event = event;
    server->events[slot].data.size = 0;
    buffer_put(&server->events[slot].data, data.data, data.size);
}

void fake_say(FakeServer *server, json_t *map, const Bytes *data) {
    Buffer packed = {0};
    pack_message(map, data, &packed);
    fake_event(server, CHANNEL_DATA, buffer_bytes(&packed));
    buffer_free(&packed);
    json_decref(map);
}

json_t *fake_welcome(int size, const char *role) {
    return json_pack("{ss si ss ss si ss ss si si s{si si} so}", "type", "welcome", "protocol",
                     PROTOCOL_VERSION, "server", "9.0.0", "role", role, "member", 7, "name", "Ada",
                     "token", "secret", "size", size, "relief", DEFAULT_RELIEF, "limits", "spawn",
                     50, "brush", MAX_BRUSH_SIZE, "tables", tables_to_map());
}

json_t *fake_heard(const FakeServer *server, int index) {
    int count = (int)json_array_size(server->heard);
    json_t *message = json_array_get(server->heard, (size_t)(index < 0 ? count + index : index));
    ck_assert_ptr_nonnull(message);
    return message;
}
