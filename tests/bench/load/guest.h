// One client of the load generator, on the same connection and mirror as the desktop's.
//
// A guest with a mirror decodes all that it is sent. Decoding for a thousand would take more than a
// core, so the others are twins: each hashes every message, and decodes it only if nobody has had
// those very bytes. A frame that builds on the last cannot be decoded so, and stays in the ledger
// as owed until a guest with a mirror has decoded its like.
#pragma once

#include "core/mirror.h"
#include "socket.h"

// The messages that have come. Starts as {0}.
typedef struct {
    struct Entry *entries;
    size_t count, capacity;
    Mirror scratch; // For what twins decode.
} Ledger;

void ledger_free(Ledger *ledger);
int ledger_owed(const Ledger *ledger, double before); // Of those that first came before then.

typedef struct {
    int64_t frames, keys, messages, decoded, refusals;
} Counts;

// Starts as {0}, and must not move.
typedef struct {
    Socket socket;
    Connection *connection;
    Mirror *mirror; // NULL for a twin.
    Ledger *ledger;
    struct Entry *entry; // Of the message in hand.

    Counts counts;
    double dialled_at, pictured_at; // The second is 0 until it has had ground and a frame.
    bool ground_whole;
} Guest;

void guest_start(Guest *guest, Ledger *ledger, int poller, const Link *link, bool twin);
void guest_free(Guest *guest);

// Takes what has come. Fails if any of it makes no sense, or the connection is lost.
bool guest_listen(Guest *guest, double now, Error *err);
