// What the subcommands that talk to a server share.
#pragma once

#include "core/connection.h"
#include "ctl.h"

// Reads the command line, with --url, --room and --key added to the usage's own flags.
bool remote_read_flags(Usage *usage, int argc, char **argv, Link *link, int *status);

// A member of a room. Owns both its parts.
typedef struct {
    Network *network;
    Connection *connection;
    long long patience; // Seconds to go on trying after the connection is lost.
} Visit;

// Reads the command line, with --name and --patience added as well, and starts to join.
bool visit_start(Visit *visit, Usage *usage, int argc, char **argv, int *status);
void visit_end(Visit *visit);

// The next message, if one has come. Notices go to standard error.
bool visit_next(Visit *visit, Message *out);

// Sleeps until there may be more, or `other` is ready. Fails if the room is out of reach for good.
bool visit_wait(Visit *visit, struct pollfd *other, Error *err);
