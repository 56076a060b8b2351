#include "core/connection.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/text.h"
#include "core/sentences.h"
#include "proto/pack.h"
#include "proto/tables.h"

#define FIRST_RETRY_SECONDS 0.25
#define LAST_RETRY_SECONDS 4.0
#define WELCOME_SECONDS 30.0 // From dialling. A room may have to be opened first.
#define ARRIVAL_SECONDS 15.0 // How long a renamed room is given to appear.
#define SOUND_SECONDS 1.0    // A link that fails sooner than this was never really mended.

typedef struct {
    int64_t id;
    Blob *packed;
} Unanswered;

struct Connection {
    SocketApi sockets;
    Link link;
    char name[NAME_BYTES], token[KEY_BYTES], run[NAME_BYTES];
    Random random;
    json_t *more_hello;
    json_t *view;      // The fields of the last, or NULL.
    bool view_is_news; // It has changed since the hello.

    ConnectionState state;
    Error trouble;
    Bye bye;
    double awaited_until; // Until then, a room that is not there may be on its way.
    void *socket;
    double deadline; // For dialling or, with a socket, for the welcome.
    double retry_seconds, online_since, down_since;

    Unanswered unanswered[MAX_UNANSWERED];
    int unanswered_count;
    int64_t last_id;

    Buffer received;
    json_t *latest;
};

static void *open_channel(void *network, const Link *link) {
    return channel_open_socket(network, link);
}

static void send_on_channel(void *channel, Bytes message) {
    channel_send(channel, message);
}

static ChannelEvent next_on_channel(void *channel, Buffer *data, Error *err) {
    return channel_next(channel, data, err);
}

static void close_channel(void *channel) {
    channel_close(channel);
}

SocketApi socket_api_of(Network *network) {
    return (SocketApi){network, open_channel, send_on_channel, next_on_channel, close_channel};
}

Connection *connection_new(SocketApi sockets, const Link *link, const char *name,
                           const char *token) {
    Connection *connection = NEW(Connection, 1);
    connection->sockets = sockets;
    connection->link = *link;
    connection->more_hello = json_object();
    connection->retry_seconds = FIRST_RETRY_SECONDS;
    connection->down_since = NAN;
    TEXT_COPY(connection->name, name);
    TEXT_COPY(connection->token, token);
    if (getentropy(&connection->random, sizeof connection->random) != 0)
        connection->random.state = (uint64_t)(clock_seconds() * 1e9);
    snprintf(connection->run, sizeof connection->run, "%" PRIx64, random_next(&connection->random));
    return connection;
}

static void hang_up(Connection *connection) {
    if (connection->socket)
        connection->sockets.close(connection->socket);
    connection->socket = NULL;
}

void connection_free(Connection *connection) {
    if (!connection)
        return;
    hang_up(connection);
    for (int i = 0; i < connection->unanswered_count; i++)
        blob_release(connection->unanswered[i].packed);
    buffer_free(&connection->received);
    json_decref(connection->latest);
    json_decref(connection->view);
    json_decref(connection->more_hello);
    free(connection);
}

void connection_add_to_hello(Connection *connection, json_t *fields) {
    json_object_update_new(connection->more_hello, fields);
}

// The server could not say which command it was refusing, if it could not read as far as the id.
static bool check_packed(Bytes packed, Error *err) {
    if (packed.size > MAX_MESSAGE_BYTES)
        return FAIL(err, ERROR_LIMIT, "A command has at most %d bytes.", MAX_MESSAGE_BYTES);
    json_t *read_back = unpack_message(packed, NULL, err);
    bool readable = read_back;
    json_decref(read_back);
    return readable;
}

int64_t connection_send(Connection *connection, json_t *command, Error *err) {
    Buffer packed = {0};
    json_object_set_new(command, "id", json_integer(connection->last_id + 1));
    pack_message(command, NULL, &packed);
    json_decref(command);

    bool sendable = check_packed(buffer_bytes(&packed), err);
    if (sendable && connection->unanswered_count == MAX_UNANSWERED)
        sendable = FAIL(err, ERROR_LIMIT, "%s", say("notice.too_many_waiting"));
    if (sendable) {
        connection->unanswered[connection->unanswered_count++] =
            (Unanswered){++connection->last_id, blob_new(buffer_bytes(&packed))};
        if (connection->state == CONNECTION_ONLINE)
            connection->sockets.send(connection->socket, buffer_bytes(&packed));
    }
    buffer_free(&packed);
    return sendable ? connection->last_id : 0;
}

static void send_map(Connection *connection, const json_t *map) {
    Buffer packed = {0};
    pack_message(map, NULL, &packed);
    connection->sockets.send(connection->socket, buffer_bytes(&packed));
    buffer_free(&packed);
}

void connection_tell(Connection *connection, json_t *command) {
    if (connection->state == CONNECTION_ONLINE)
        send_map(connection, command);
    json_decref(command);
}

static void tell_view(Connection *connection) {
    json_t *command = json_pack("{ss}", "cmd", "view");
    json_object_update(command, connection->view);
    connection_tell(connection, command);
}

static void set_view(Connection *connection, json_t *fields) {
    bool same = json_equal(fields, connection->view);
    json_decref(connection->view);
    connection->view = fields;
    connection->view_is_news |= !same && connection->state != CONNECTION_ONLINE;
    if (!same)
        tell_view(connection);
}

void connection_view(Connection *connection, Point corner, float width, float height, int pixels) {
    const float far = 16 * MAX_WORLD_SIZE;
    set_view(connection, json_pack("{sf sf sf sf si}", "x", CLAMP(corner.x, -far, MAX_WORLD_SIZE),
                                   "y", CLAMP(corner.y, -far, MAX_WORLD_SIZE), "width",
                                   CLAMP(width, 1, 2 * far), "height", CLAMP(height, 1, 2 * far),
                                   "pixels", CLAMP(pixels, 1, UINT16_MAX)));
}

void connection_view_whole(Connection *connection, int pixels) {
    set_view(connection, json_pack("{si}", "pixels", CLAMP(pixels, 1, UINT16_MAX)));
}

void connection_view_all(Connection *connection) {
    set_view(connection, json_pack("{sb}", "all", true));
}

static void refuse(Connection *connection, const Error *why) {
    hang_up(connection);
    connection->trouble = *why;
    connection->state = CONNECTION_REFUSED;
}

void connection_drop(Connection *connection, double now, const Error *why) {
    if (connection->state == CONNECTION_JOINING || connection->state == CONNECTION_REFUSED) {
        refuse(connection, why);
        return;
    }
    bool was_sound =
        connection->state == CONNECTION_ONLINE && now - connection->online_since >= SOUND_SECONDS;
    if (was_sound || isnan(connection->down_since)) {
        connection->retry_seconds = FIRST_RETRY_SECONDS;
        connection->down_since = now;
    }
    hang_up(connection);
    connection->trouble = *why;
    connection->state = CONNECTION_MENDING;
    // The spread keeps a whole class from dialling in the same instant.
    connection->deadline =
        now + connection->retry_seconds * random_between(&connection->random, 0.5F, 1);
    connection->retry_seconds = MIN(2 * connection->retry_seconds, LAST_RETRY_SECONDS);
}

void connection_take_name(Connection *connection, const char *name) {
    TEXT_COPY(connection->name, name);
}

void connection_follow(Connection *connection, const Link *link, double now) {
    connection->link = *link;
    connection->bye = (Bye){0};
    connection->awaited_until = now + ARRIVAL_SECONDS;
    connection->state = CONNECTION_MENDING;
    connection->down_since = NAN;
    Error why = connection->trouble;
    connection_drop(connection, now, &why);
}

void connection_rename(Connection *connection, const char *name, double now) {
    connection_take_name(connection, name);
    if (connection->state != CONNECTION_ONLINE)
        return;
    connection_drop(connection, now, &(Error){0});
    connection->deadline = now;
}

static void say_hello(Connection *connection) {
    const char *name = connection->name, *key = connection->link.key, *token = connection->token;
    json_t *hello = json_pack("{ss ss si}", "cmd", "hello", "run", connection->run, "protocol",
                              PROTOCOL_VERSION);
    const char *const given[][2] = {{"name", name}, {"key", key}, {"token", token}};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (given[i][1][0])
            json_object_set_new(hello, given[i][0], json_string(given[i][1]));
    json_object_update(hello, connection->more_hello);
    json_object_update(hello, connection->view);
    connection->view_is_news = false;
    send_map(connection, hello);
    json_decref(hello);
}

static bool take_welcome(Connection *connection, double now, const json_t *welcome) {
    int64_t protocol = message_whole(welcome, "protocol");
    if (protocol != PROTOCOL_VERSION) {
        Error err;
        error_set(&err, ERROR_INVALID,
                  "The server is HerdSim %.20s, which speaks protocol %" PRId64 ", and this is "
                  "HerdSim " HERD_VERSION ", which speaks %d. Install the server's version, or "
                  "open the link in a browser.",
                  message_text(welcome, "server"), protocol, PROTOCOL_VERSION);
        refuse(connection, &err);
        return false;
    }
    TEXT_COPY(connection->token, message_text(welcome, "token"));
    TEXT_COPY(connection->name, message_text(welcome, "name"));
    connection->state = CONNECTION_ONLINE;
    connection->online_since = now;
    if (connection->view_is_news)
        tell_view(connection);
    for (int i = 0; i < connection->unanswered_count; i++)
        connection->sockets.send(connection->socket, blob_bytes(connection->unanswered[i].packed));
    return true;
}

// A member who was in already keeps trying while the trouble may pass.
static void take_refused_hello(Connection *connection, double now, const json_t *refusal) {
    Error err;
    message_error(refusal, &err);
    bool awaited = err.code != ERROR_FORBIDDEN && now < connection->awaited_until;
    if (err.code == ERROR_LIMIT || err.code == ERROR_STORAGE || awaited)
        connection_drop(connection, now, &err);
    else
        refuse(connection, &err);
}

static void take_bye(Connection *connection, const json_t *bye) {
    Error err;
    message_error(bye, &err);
    err.code = ERROR_FORBIDDEN;
    TEXT_COPY(connection->bye.code, message_text(bye, "code"));
    TEXT_COPY(connection->bye.room, message_text(bye, "room"));
    refuse(connection, &err);
}

static bool take_answer(Connection *connection, const json_t *answer) {
    int64_t id = message_whole(answer, "id");
    for (int i = 0; i < connection->unanswered_count; i++) {
        Unanswered *entry = &connection->unanswered[i];
        if (entry->id == id) {
            blob_release(entry->packed);
            memmove(entry, entry + 1, (size_t)(--connection->unanswered_count - i) * sizeof *entry);
            return true;
        }
    }
    return false;
}

// Returns whether the message is one for the caller.
static bool take_message(Connection *connection, double now, Message *out) {
    Error err;
    json_decref(connection->latest);
    connection->latest = unpack_message(buffer_bytes(&connection->received), &out->data, &err);
    json_t *map = out->map = connection->latest;
    if (!map) {
        error_prefix(&err, "Cannot follow the server");
        connection_drop(connection, now, &err);
        return false;
    }
    if (message_is(map, "bye")) {
        take_bye(connection, map);
        return false;
    }
    if (connection->state == CONNECTION_ONLINE)
        return !(message_is(map, "ack") || message_is(map, "error")) ||
               take_answer(connection, map);
    if (message_is(map, "error"))
        take_refused_hello(connection, now, map);
    return message_is(map, "welcome") && take_welcome(connection, now, map);
}

bool connection_next(Connection *connection, double now, Message *out) {
    Error err;
    if (!connection->socket && connection->state != CONNECTION_REFUSED &&
        now >= connection->deadline) {
        connection->socket =
            connection->sockets.open(connection->sockets.context, &connection->link);
        connection->deadline = now + WELCOME_SECONDS;
    }
    if (connection->socket && connection->state != CONNECTION_ONLINE &&
        now > connection->deadline) {
        error_set(&err, ERROR_NETWORK, "The server does not answer. Check the address.");
        connection_drop(connection, now, &err);
    }
    while (connection->socket) {
        ChannelEvent event =
            connection->sockets.next(connection->socket, &connection->received, &err);
        if (event == CHANNEL_OPENED)
            say_hello(connection);
        else if (event == CHANNEL_FAILED)
            connection_drop(connection, now, &err);
        else if (event != CHANNEL_DATA)
            break;
        else if (take_message(connection, now, out))
            return true;
    }
    return false;
}

const Bye *connection_bye(const Connection *connection) {
    return &connection->bye;
}

ConnectionState connection_state(const Connection *connection) {
    return connection->state;
}

const Error *connection_trouble(const Connection *connection) {
    return &connection->trouble;
}

int connection_unanswered(const Connection *connection) {
    return connection->unanswered_count;
}

double connection_seconds_down(const Connection *connection, double now) {
    return connection->state == CONNECTION_MENDING ? now - connection->down_since : 0;
}
