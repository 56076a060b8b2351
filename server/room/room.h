// A room: one thread that owns a timeline, keeps its pace, and answers messages.
// These functions are for the network's thread, but for room_stop(), which waits, and is for any.
#pragma once

#include "room/reserve.h"
#include "room/room_message.h"

enum {
    MAX_STUDENT_SPAWN = 1000, // Animals in one command.
    MAX_STUDENT_STEP = 9000,  // Ticks: five minutes.
    MAX_REVIEWERS = 200,      // In one room. Each costs memory for every animal, and so:
    MAX_REVIEWED_ANIMALS = 2000000,
    REVIEWS_OF_A_MEMBER = 3,
};

typedef struct {
    int64_t quota_bytes;
    double idle_seconds; // How long it plays on unused, or at most stays open empty.
    int threads;         // For the step.
} RoomOptions;

enum { JOIN_CODE_BYTES = 7 };

// What a room needs of the server. The functions are called on the room's thread, with `owner`.
typedef struct {
    Mailbox *replies; // Messages go back here, marked with the room.
    Reserve *reserve;
    void *owner;
    void (*join_code)(void *owner, char code[JOIN_CODE_BYTES]);
    bool (*renew_code)(void *owner, Error *err);

    // See decisions.c. The first gives a copy, or NULL for a room that has had nothing to do with
    // groups. The second borrows its changes, and has put them on disk when it returns.
    json_t *(*decisions)(void *owner);
    bool (*rule)(void *owner, json_t *changes, Error *err);
} RoomHost;

// For /metrics.
typedef struct {
    atomic_llong ticks, tick_microseconds, commands, animals, disk_bytes;
} RoomCounters;

// Opens the file at once, to report any fault in it. An empty room closes it after a while.
Room *room_start(const char *name, const char *path, const RoomOptions *options, RoomHost host,
                 Error *err);

// Saves the room, sends back the messages that it holds, and ends its thread.
void room_stop(Room *room);
void room_ask_to_stop(Room *room); // Starts that, and does not wait. room_stop() must follow.
void room_free(Room *room);

void room_post(Room *room, RoomMessage *message);

// Call this often. If one tick has kept messages waiting for long, the room drops it to read them.
void room_nudge(Room *room);

// Whether it has been empty for long enough to close its file, and has no message to read. It can
// then be stopped with no wait.
bool room_is_closed(Room *room);

// From the playhead as the room last left it, so that the answer waits for no tick.
Blob *room_answer_ping(Room *room, json_t *id);

void *room_owner(const Room *room);
const RoomCounters *room_counters(const Room *room);

// The decisions that a room's file alone would give, which the caller owns. None if it is
// unreadable.
json_t *room_read_decisions(const char *path);
