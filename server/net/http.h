// HTTP requests, each from its headers to the last byte of its answer. routes.h says what they
// mean.
#pragma once

#include <libwebsockets.h>

#include "net/server.h"

enum {
    MAX_HEADER_BYTES = 16 << 10,
    HTTP_PIECE_BYTES = 32 << 10,
    HTTP_QUIET_SECONDS = 20, // A client that sends or reads nothing for so long is dropped.
};

typedef struct Route Route;

typedef struct {
    int status;
    const char *type;
    const char *header, *value; // One more header, or NULL.
    Buffer text;
    Bytes body;  // If it is not the text.
    bool mapped; // The body is a file in memory, to be unmapped.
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
    Role role; // That the key gives.
    Buffer body;
    size_t body_left;
    bool only_head;

    bool held, uploading, has_turn;
    struct Exchange *next; // In the server's line.
    size_t unread_bytes;   // Its part of the server's.
    bool missed;           // It tried a wrong join code.
    Venue *closing;        // To be forgotten when the work is done.
    uv_work_t work;
    StateQuery state; // These two pass from a route's start to its work.
    json_t *notes;
    char scratch[128]; // For `response.value`.

    Response response;
    bool ready, head_sent;
    size_t sent;
} Exchange;

int http_callback(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                  size_t size);

// Each sets the response, on any thread that holds the exchange.
void http_give_json(Exchange *exchange, int status, json_t *value); // Releases the value.
void http_refuse(Exchange *exchange, const Error *err);

// Runs the route's `work` on a worker thread, and sends the response.
void http_queue_work(Exchange *exchange);

// Sends the response, on the network's thread, and lets go of the exchange.
void http_send(Exchange *exchange);
