// HTTP on the socket: reads each request into an exchange, and writes its response.
#pragma once

#include <libwebsockets.h>

#include "net/options.h"

enum { MAX_HEADER_BYTES = 16 << 10, HTTP_PIECE_BYTES = 32 << 10 };

// For libwebsockets to put on every answer, its own refusals included.
const struct lws_protocol_vhost_options *http_safety_headers(const Options *options);

int http_callback(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                  size_t size);
