// A room: one thread that owns a timeline, keeps its pace, and answers letters.
// These functions are for the network's thread, and none but room_stop() waits.
#pragma once

#include "room/letter.h"

enum {
    MAX_STUDENT_SPAWN = 1000, // Animals in one command.
    MAX_STUDENT_STEP = 9000,  // Ticks: five minutes.
    MAX_REVIEWERS = 200,      // In one room. Each costs memory for every animal, and so:
    MAX_REVIEWED_ANIMALS = 2000000,
};

typedef struct {
    int64_t quota_bytes;
    double idle_seconds; // How long it plays on for observers alone.
    int threads;         // For the step.
} RoomOptions;

// For /metrics.
typedef struct {
    atomic_llong ticks, tick_microseconds, commands, animals, disk_bytes;
} RoomCounters;

// Opens the file at once, to report any fault in it, and again whenever someone comes; an empty
// room closes it. Letters go back to `replies`, marked with the room. `owner` is only kept for the
// caller.
Room *room_start(const char *name, const char *path, const RoomOptions *options, Mailbox *replies,
                 void *owner, Error *err);

// Saves the room, sends back the letters that it holds, and ends its thread.
void room_stop(Room *room);
void room_free(Room *room);

void room_post(Room *room, Letter *letter);

// Call this often. If one tick has kept letters waiting for long, the room drops it to read them.
void room_nudge(Room *room);

// From the playhead as the room last left it, so that the answer waits for no tick.
Blob *room_answer_ping(Room *room, json_t *id);

void *room_owner(const Room *room);
const RoomCounters *room_counters(const Room *room);
