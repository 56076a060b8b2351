// One HTTP request and its response, from when the request is whole until the response is ready.
// routes.h says what it means.
#pragma once

#include "http/route.h"

enum { HTTP_QUIET_SECONDS = 20 }; // A client that sends or reads nothing for so long is dropped.

void exchange_free(Exchange *exchange);

// Sets the role, and returns whether the route is open to it.
bool exchange_check_key(Exchange *exchange, Error *err);

// Sets the route going. One that tries a join code may have to wait first: then the socket's timer
// is set, and exchange_dispatch() is for when it rings.
void exchange_dispatch_in_turn(Exchange *exchange);
void exchange_dispatch(Exchange *exchange);

// Refuses and sends, on the network's thread. A status of 0 follows from the error.
void exchange_refuse_with(Exchange *exchange, int status, const Error *err);

// Sets the response, on any thread that holds the exchange.
void exchange_give_json(Exchange *exchange, int status, json_t *value); // Releases the value.

// Runs the route's `work` on a worker thread, and sends the response.
void exchange_queue_work(Exchange *exchange);

// Sends the response, on the network's thread, and lets go of the exchange.
void exchange_send(Exchange *exchange);
