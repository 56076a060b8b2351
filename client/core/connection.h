// One member's link to a room. Once welcomed it mends itself, as the same member, and resends
// whatever was not answered. It never blocks, and time is passed in, in seconds.
#pragma once

#include "core/message.h"
#include "core/network.h"

enum { MAX_UNANSWERED = 512 };

// What carries the messages. Each call is like the channel's of the same name.
typedef struct {
    void *context;
    void *(*open)(void *context, const Link *link);
    void (*send)(void *socket, Bytes message);
    ChannelEvent (*next)(void *socket, Buffer *data, Error *err);
    void (*close)(void *socket);
} SocketApi;

SocketApi socket_api_of(Network *network);

typedef enum {
    CONNECTION_JOINING, // For the first time.
    CONNECTION_ONLINE,
    CONNECTION_MENDING,
    CONNECTION_REFUSED, // For good: the first try failed, or the room will not have this member.
} ConnectionState;

// Why the server sent this member away: see "bye" in docs/class.md. Empty if it has not.
typedef struct {
    char code[32];
    char room[MAX_SLUG_LENGTH + 1]; // Where to go: the room's new name, or a group's room.
} Bye;

typedef struct Connection Connection;

// `name` and `token` may be empty.
Connection *connection_new(SocketApi sockets, const Link *link, const char *name,
                           const char *token);
void connection_free(Connection *connection);

// Takes a map of more fields for each hello.
void connection_add_to_hello(Connection *connection, json_t *fields);

// Takes the command's map, and gives it an id. Returns that id, which its one answer will have, or
// 0 if it cannot be sent.
int64_t connection_send(Connection *connection, json_t *command, Error *err);

// Takes the map of a command that needs no answer, and is not worth resending.
void connection_tell(Connection *connection, json_t *command);

// Each says what is in view, in place of the last: see "Views" in docs/protocol.md. They may be
// called at any time. Nothing is sent unless it has changed, and every hello repeats it.
void connection_view(Connection *connection, Point corner, float width, float height, int pixels);
void connection_view_whole(Connection *connection, int pixels); // Such as a thumbnail.
void connection_view_all(Connection *connection);               // Every animal, with no budget.

// Moves the link on, and gives the next message, which lasts until the next call. Call it until it
// returns false, whenever the network wakes, and a few times a second while the link is mending.
bool connection_next(Connection *connection, double now, Message *out);

// Starts the link afresh, as after a message that made no sense. That brings a key frame.
void connection_drop(Connection *connection, double now, const Error *why);

// A nickname is given only in a hello, so this says a new one, as the same member.
void connection_rename(Connection *connection, const char *name, double now);

// The room has changed the nickname, so a later hello must not bring the old one back.
void connection_take_name(Connection *connection, const char *name);

// After a farewell, goes on as the same member in the room that has been renamed to this link's.
void connection_follow(Connection *connection, const Link *link, double now);

const Bye *connection_bye(const Connection *connection);
ConnectionState connection_state(const Connection *connection);
const Error *connection_trouble(const Connection *connection); // Why it is not online.
int connection_unanswered(const Connection *connection);

// How long it has been since the link was last sound: 0 while it is.
double connection_seconds_down(const Connection *connection, double now);
