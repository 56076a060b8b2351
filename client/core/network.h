// WebSockets and HTTP requests that never block their caller. One thread runs libwebsockets, and
// with it name look-ups and TLS; one other thread opens channels and takes their events.
//
// A certificate must name the host, and come from an authority that the system trusts, or that is
// in the file named by SSL_CERT_FILE. Redirects are not followed: they would hand the key on.
#pragma once

#include <poll.h>

#include "common/bytes.h"
#include "core/link.h"

enum { MAX_SERVER_MESSAGE_BYTES = 32 << 20 }; // A key frame of the fullest world has under 5 MB.

typedef struct Network Network;
typedef struct Channel Channel;

// `wake`, unless NULL, is called on the network's thread whenever there is something new.
Network *network_new(void (*wake)(void *context), void *context);
void network_free(Network *network); // Close its channels first.

// Sleeps until a channel has something new, `other` (unless NULL) is ready, or the time has passed.
void network_wait(Network *network, struct pollfd *other, double seconds);

// The WebSocket of the link's room.
Channel *channel_open_socket(Network *network, const Link *link);

// A request that bears the link's key. `route` starts with a slash, and the body is copied.
Channel *channel_open_request(Network *network, const Link *link, const char *method,
                              const char *route, Bytes body);

// Sends a message on a WebSocket that has opened.
void channel_send(Channel *channel, Bytes message);

typedef enum {
    CHANNEL_QUIET,  // Nothing new.
    CHANNEL_OPENED, // Comes first, if at all.
    CHANNEL_DATA,   // A whole message, or the next part of a response.
    CHANNEL_DONE,   // The response is complete. This and the next are given again and again.
    CHANNEL_FAILED, // See the error. The end of a WebSocket counts as a failure.
} ChannelEvent;

// With CHANNEL_DATA, replaces the contents of `data`.
ChannelEvent channel_next(Channel *channel, Buffer *data, Error *err);

// The response's HTTP status, once it has opened, or that with which a WebSocket was refused.
int channel_status(Channel *channel);

// Hangs up, and frees the channel. Accepts NULL.
void channel_close(Channel *channel);
