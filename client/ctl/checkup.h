// The steps of `herdctl doctor`, in the order in which a connection meets them.
#pragma once

#include <netdb.h>

#include "core/network.h"

// Owns the addresses, the socket and the network.
typedef struct {
    Link link;
    double patience; // Seconds, for each step.
    struct addrinfo *addresses;
    int socket; // Connected, from the port's step to that of TLS; else -1.
    Network *network;

    Error finding;      // What the last step saw, whether it passed or not.
    const char *advice; // What to do, if it failed.
} Checkup;

// A step returns whether it passed, and sets the finding in either case.
typedef bool CheckupStep(Checkup *checkup);

#define PASS(checkup, ...) (error_set(&(checkup)->finding, ERROR_NETWORK, __VA_ARGS__), true)
#define FAULT(checkup, what_to_do, ...)                                                            \
    ((checkup)->advice = (what_to_do), FAIL(&(checkup)->finding, ERROR_NETWORK, __VA_ARGS__))

// checkup_line.c: below HTTP, where libwebsockets does not say what went wrong.
CheckupStep checkup_name, checkup_port, checkup_tls;

// checkup_server.c
CheckupStep checkup_server, checkup_page, checkup_room;
