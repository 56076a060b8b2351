// One HTTP request and its response, from when the request is whole until the response is ready.
// routes.h says what it means.
#pragma once

#include <libwebsockets.h>

#include "net/server.h"

enum { HTTP_QUIET_SECONDS = 20 }; // A client that sends or reads nothing for so long is dropped.

typedef struct Route Route;

typedef struct {
    int status;
    const char *type;
    const char *header, *value; // One more header, or NULL.
    Buffer text;
    Bytes body;           // If it is not the text.
    bool mapped;          // The body is a file in memory, to be unmapped.
    const char *caching;  // For Cache-Control, if the response may be kept.
    const char *encoding; // For Content-Encoding, or NULL.
    char tag[20];         // For ETag, or empty. A response that has one varies by Accept-Encoding.
} Response;

// While it is held, by a worker or a room, the network's thread changes only `socket` and `next`.
typedef struct Exchange {
    Server *server;
    struct lws *socket; // NULL once the client has gone.
    const Route *route;
    char name[MAX_SLUG_LENGTH + 2]; // The part of the path that the route leaves open.
    char leaf[MAX_SLUG_LENGTH + 2]; // Its last part.
    json_t *query;                  // Its values are text.
    char key[KEY_BYTES];
    Role role;      // That the key gives.
    int64_t member; // If the key is a token, or else NO_MEMBER.
    Buffer body;
    size_t body_left;
    bool only_head;
    bool wants_page, takes_gzip; // From Accept and Accept-Encoding.
    char known_tags[128];        // From If-None-Match.
    bool pins_tls;               // The answer tells browsers to keep to HTTPS.

    bool held, uploading, has_turn;
    struct Exchange *next; // In the server's line.
    size_t unread_bytes;   // As the line counts them.
    bool missed;           // It tried a wrong join code.
    RoomHandle *closing;   // A list, to be forgotten when the work is done.
    uv_work_t work;
    StateQuery state; // These two pass from a route's start to its work.
    json_t *notes;
    char scratch[128]; // For `response.value`.

    Response response;
    bool ready, head_sent;
    size_t sent;
} Exchange;

void exchange_free(Exchange *exchange);

// Sets the role, and returns whether the route is open to it.
bool exchange_check_key(Exchange *exchange, Error *err);

// Sets the route going. One that tries a join code may have to wait first: then the socket's timer
// is set, and exchange_dispatch() is for when it rings.
void exchange_dispatch_in_turn(Exchange *exchange);
void exchange_dispatch(Exchange *exchange);

// Refuses and sends, on the network's thread. A status of 0 follows from the error.
void exchange_refuse_with(Exchange *exchange, int status, const Error *err);

// Each sets the response, on any thread that holds the exchange.
void exchange_give_json(Exchange *exchange, int status, json_t *value); // Releases the value.
void exchange_refuse(Exchange *exchange, const Error *err);

// Runs the route's `work` on a worker thread, and sends the response.
void exchange_queue_work(Exchange *exchange);

// Sends the response, on the network's thread, and lets go of the exchange.
void exchange_send(Exchange *exchange);
