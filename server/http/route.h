// A route, the request that it is given, and the response that it fills in.
#pragma once

#include <libwebsockets.h>

#include "net/server.h"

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
    char leaf[MAX_SLUG_LENGTH + 2]; // The second such part.
    json_t *query;                  // Its values are text.
    char key[KEY_BYTES];
    char colleague[MAX_SLUG_LENGTH + 1]; // Whose key it is, if anyone's.
    Role role;                           // That the key gives.
    int64_t member;                      // If the key is a token, or else NO_MEMBER.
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
    char scratch[192]; // For `response.value`.

    Response response;
    bool ready, head_sent;
    size_t sent;
} Exchange;

// A step returns false to refuse the request.
typedef bool RouteStep(Exchange *exchange, Error *err);

struct Route {
    int method;          // One of libwebsockets' LWSHUMETH.
    const char *pattern; // A * stands for a name, and a second for the leaf.
    Role role;           // The least that may use it.
    bool in_room;        // The name is a room's, whose join code and tokens count as keys.
    bool owned;          // The name is a room's, which a colleague's key must open.
    bool administers;    // No colleague's key will do.
    bool tries_code;     // In its body.
    bool costly;         // Anyone may ask, and the work is long or its result large.
    bool bulky;          // Of those, its result may be megabytes.
    size_t body_limit;

    // `start` runs on the network's thread, and `work` on a worker. A route with only one sets the
    // response in it. With both, `start` sees to it that exchange_queue_work() is called.
    RouteStep *start, *work;
    void (*finish)(Exchange *exchange); // If any, on the network's thread after work that succeeds.
};
