// One request to a server's HTTP routes (docs/http.md), from its start to its outcome.
#pragma once

#include <jansson.h>

#include "core/network.h"

enum { MAX_RESPONSE_BYTES = 256 << 20 }; // The state of the fullest world has under 40 MB.

typedef enum { REQUEST_IDLE, REQUEST_WAITING, REQUEST_DONE, REQUEST_FAILED } RequestState;

// Starts as {0}.
typedef struct {
    Channel *channel;
    Buffer body; // The response so far. To take a long one in parts, empty this after each poll.
    Buffer part, refusal;
    bool too_large; // It was refused for its size. A server that is only busy gives the same code.
} Request;

// Cancels whatever the request was doing. `route` starts with a slash.
void request_start(Request *request, Network *network, const Link *link, const char *method,
                   const char *route, Bytes body);

// The same with a map for the body, which it takes.
void request_send(Request *request, Network *network, const Link *link, const char *method,
                  const char *route, json_t *map);

static inline void request_post(Request *request, Network *network, const Link *link,
                                const char *route, json_t *map) {
    request_send(request, network, link, "POST", route, map);
}

// Takes in what has arrived. Gives REQUEST_DONE or REQUEST_FAILED once, and is idle from then on.
// A refusal fails with the server's own code and message.
RequestState request_poll(Request *request, Error *err);

// The same for a response that must be a JSON map, or else empty. The caller owns `*map`, which is
// NULL unless the request is done.
RequestState request_poll_map(Request *request, json_t **map, Error *err);

// The same for a map with a list under this key, which then replaces `*list`.
RequestState request_poll_list(Request *request, const char *key, json_t **list, Error *err);

// Says that a response is not what was asked for, as when a network shows its own page instead.
RequestState request_fail_as_malformed(Error *err);

// Polls until the end.
bool request_wait(Request *request, Network *network, Error *err);

// The response as JSON, or NULL. The caller owns it.
json_t *request_json(const Request *request);

static inline bool request_is_waiting(const Request *request) {
    return request->channel;
}

// Cancels it if need be, and leaves it as {0}.
void request_free(Request *request);
