// How much of what a connection was sent is still on its way. The kernel cannot tell, as a proxy
// takes all that it is given. But a WebSocket ping waits in the same queues as the data, so its
// pong says that all before it has been read. Times are in seconds.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Starts as {0}.
typedef struct {
    uint64_t sent, read; // Bytes.
    double window;       // How many may be on their way.
    double rate;         // Bytes a second that the link carried, when last measured.
    int full;            // How many times in a row it was found doing all that it could.

    double quickest;   // Round trip.
    bool heard;        // Whether the other end answers pings at all.
    double batch_at;   // When the bytes since the last probe began to go,
    double write_at;   // and the last of them,
    size_t write_size; // which were so many.
    double answered_at;
    struct {
        bool out;
        uint8_t number; // The ping's payload.
        uint64_t sent;
        double at, repeated_at, batch_at;
        size_t write_size;
    } probe;
} Congestion;

void congestion_count(Congestion *congestion, size_t bytes, double now);

// Bytes that may still be sent. At 0 or less, send only what cannot wait.
double congestion_room(const Congestion *congestion, double now);

// Whether to send a ping now, with `probe.number`. If so, it counts as sent.
bool congestion_probe(Congestion *congestion, double now);

// Takes a pong, and returns whether it was the one awaited.
bool congestion_answer(Congestion *congestion, uint8_t number, double now);

// Counts all as read, for when pongs cannot get through.
void congestion_waive(Congestion *congestion);
