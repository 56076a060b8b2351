// One WebSocket, from its handshake to its close.
#pragma once

#include <libwebsockets.h>

#include "net/server.h"
#include "stream/send_queue.h"

enum {
    PENDING_SECONDS = 10, // To say hello, or to read a farewell.
    MAX_UNANSWERED = 256, // After so many, a connection is not read until answers have gone out.
    MAX_SKIPPED_BYTES = 16 << 20, // A message that is larger still ends the connection.
};

typedef struct Member {
    Server *server;
    struct lws *socket;
    char room[MAX_SLUG_LENGTH + 2]; // As asked for: one letter too many is kept, to be refused.

    RoomMessage *hello; // While it waits for its turn to try a code.
    Peer *peer;         // With this, it is in a room handle's list.
    RoomHandle *handle;
    struct Member *next, **link;
    double admitted_at;
    bool welcomed;
    bool reviewing;
    bool parting; // It is closed once its answers have gone out.
    bool said_close;

    Buffer incoming;
    size_t incoming_size; // Counts what was too much to keep, too.
    int unanswered;       // Commands whose answers have not gone out.
    int at_room;          // Those of them that the room has.
    SendQueue queue;
    Interest told_interest; // What the room was last told.
    bool interest_changed;  // It has yet to hear.
} Member;

// The room that a path is the WebSocket of, or false.
bool member_room_of(const char *path, char room[MAX_SLUG_LENGTH + 2]);

int member_callback(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size);

// Acts on one whole message. `fault`, unless NULL, is why it could not be read.
void member_receive(Member *member, Bytes packed, const Error *fault);

void member_receive_hello(Member *member); // The one that was waiting.

// Sends what is due, as far as the socket has room. Returns whether there was nothing.
bool member_send(Member *member);

// Sends a close frame, for a socket that is about to be closed. libwebsockets would drop its own.
void member_say_close(Member *member, enum lws_close_status status);
void members_say_going_away(Server *server); // To all.

// Call this often, for what members were made to wait for.
void members_nudge(RoomHandle *handle);

// Notes that a command needs no more answering, which may make room to read another.
void member_count_answer(Member *member);

// For a socket that has no place in a room, and is closed if it stays so for long.
void member_set_pending(Member *member);

// Whether there is a place for someone who is about to be admitted. Another may be sent away to
// make one.
bool members_make_place(RoomHandle *handle, const Peer *peer, Error *err);

void member_admit(Member *member, RoomHandle *handle, const Peer *peer); // Copies the peer.
void member_withdraw(Member *member);           // Does nothing if it has none.
void member_dismiss(Member *member, Blob *bye); // Shares the message.

// Takes a message from a room, for one member or for all.
void members_deliver(RoomHandle *handle, RoomMessage *message);

// Passes a teacher's command, which its own room has answered, to the rest of the class if it
// concerns them. The answer may then be held back, or become a refusal.
void relay_start(RoomHandle *handle, RoomMessage *answer);
void relay_came_back(RoomMessage *message); // Takes the message.
