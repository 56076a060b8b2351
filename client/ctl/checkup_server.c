#include <string.h>

#include "checkup.h"
#include "common/clock.h"
#include "core/message.h"
#include "proto/pack.h"
#include "proto/tables.h"

enum { MAX_ANSWER_BYTES = 1 << 20 };

// Gives CHANNEL_QUIET only once the deadline has passed.
static ChannelEvent wait_for(Checkup *checkup, Channel *channel, double deadline, Buffer *data,
                             Error *err) {
    ChannelEvent event = CHANNEL_QUIET;
    while (clock_seconds() < deadline &&
           (event = channel_next(channel, data, err)) == CHANNEL_QUIET)
        network_wait(checkup->network, NULL, 0.1);
    return event;
}

// Asks for the list of terrains, which anyone may have, and which no other server would give.
// Returns the status, or 0 if there was no answer. The caller owns `*map`, which may be NULL.
static int ask(Checkup *checkup, const Link *link, json_t **map) {
    Channel *channel = channel_open_request(checkup->network, link, "GET", "/terrains", (Bytes){0});
    double deadline = clock_seconds() + checkup->patience;
    Buffer body = {0}, part = {0};
    for (ChannelEvent event = CHANNEL_OPENED;
         (event == CHANNEL_OPENED || event == CHANNEL_DATA) && body.size < MAX_ANSWER_BYTES;) {
        event = wait_for(checkup, channel, deadline, &part, &(Error){0});
        if (event == CHANNEL_DATA)
            buffer_put(&body, part.data, part.size);
    }
    int status = channel_status(channel);
    *map = json_loads(buffer_text(&body), 0, NULL);
    channel_close(channel);
    buffer_free(&body);
    buffer_free(&part);
    return status;
}

static bool is_forbidden(const json_t *map) {
    return strcmp(message_text(map, "code"), error_code_name(ERROR_FORBIDDEN)) == 0;
}

static bool judge_answer(Checkup *checkup, int status, const json_t *map) {
    const char *try_https = checkup->link.secure
                                ? "Check the address, and the port."
                                : "Try https in place of http, and check the port.";
    if (status == 200 && json_is_array(json_object_get(map, "terrains")))
        return PASS(checkup, "It is HerdSim, and it accepts this name.");
    if (is_forbidden(map))
        return FAULT(checkup,
                     "Add the name to herdd's --hosts, or use the server's address in numbers.",
                     "It is HerdSim, but refuses the Host: %s", message_text(map, "message"));
    if (status == 0)
        return FAULT(checkup, try_https, "What is on that port gives no answer in HTTP.");
    if (status / 100 == 3)
        return FAULT(checkup,
                     checkup->link.secure
                         ? "Open it in a browser, and use the address that it shows."
                         : try_https,
                     "It leads to another address, with status %d.", status);
    if (status == 401 || status == 407)
        return FAULT(checkup, "Use a browser, which can log in.", "A proxy asks for a password.");
    if (status >= 502 && status <= 504)
        return FAULT(checkup, "Start herdd, and check that the proxy has its address and port.",
                     "A proxy answers, with status %d, but HerdSim is not running behind it.",
                     status);
    return FAULT(checkup, status == 400 ? try_https : "Check the port, and any path before /r/.",
                 "A web server answers, with status %d, but it is not HerdSim.", status);
}

// Until the server is known to be HerdSim, it is not given the key.
static Link without_key(const Link *link) {
    Link bare = *link;
    bare.key[0] = '\0';
    return bare;
}

bool checkup_server(Checkup *checkup) {
    Link link = without_key(&checkup->link);
    json_t *map;
    int status = ask(checkup, &link, &map);
    bool sound = judge_answer(checkup, status, map);
    json_decref(map);
    return sound;
}

// A browser says which site its page is from, and the server compares that with the Host.
bool checkup_page(Checkup *checkup) {
    checkup->link.as_page = true;
    Link link = without_key(&checkup->link);
    json_t *map;
    int status = ask(checkup, &link, &map);
    json_decref(map);
    if (status == 200)
        return PASS(checkup, "A browser's page at this address is let in.");
    return FAULT(checkup,
                 "The proxy must pass the Host header on (nginx: proxy_set_header Host $host), or "
                 "herdd must be given --public-url.",
                 "A browser's page at this address is refused, with status %d.", status);
}

static bool judge_upgrade(Checkup *checkup, int status) {
    if (status >= 502)
        return FAULT(checkup, "Start the herdd that the proxy has for this room.",
                     "The proxy has no server for this room: status %d.", status);
    return FAULT(
        checkup,
        "A proxy or a web filter on the way must pass on the headers Upgrade and Connection, "
        "in HTTP/1.1. See the nginx file that comes with HerdSim.",
        "Pages get through, but WebSockets do not.");
}

static bool judge_greeting(Checkup *checkup, const json_t *map) {
    const Link *link = &checkup->link;
    if (message_is(map, "welcome"))
        return PASS(checkup, "WebSockets get through, and HerdSim %s lets %s into \"%s\".",
                    message_text(map, "server"), link->key[0] ? "this key" : "observers",
                    link->room);
    Error why;
    message_error(map, &why);
    const char *advice = "The server's log says more.";
    if (why.code == ERROR_NOT_FOUND)
        advice = "It may have been renamed or archived. Ask the teacher for its link.";
    else if (why.code == ERROR_LIMIT)
        advice = "Wait for someone to leave, or raise herdd's --max-connections.";
    else if (why.code == ERROR_FORBIDDEN)
        advice = link->key[0] ? "Ask the teacher, who can see the room's join code and its lock."
                              : "Give its join code with --key.";
    return FAULT(checkup, advice, "WebSockets get through, but it says: %s", why.message);
}

// As one who only watches, so that the class sees nobody come.
static void say_hello(Channel *channel, const char *key) {
    json_t *hello = json_pack("{ss si sb ss*}", "cmd", "hello", "protocol", PROTOCOL_VERSION,
                              "watch", true, "key", key[0] ? key : NULL);
    Buffer packed = {0};
    pack_message(hello, NULL, &packed);
    channel_send(channel, buffer_bytes(&packed));
    buffer_free(&packed);
    json_decref(hello);
}

static bool greet(Checkup *checkup, Channel *channel, Buffer *data) {
    Error err;
    double deadline = clock_seconds() + checkup->patience;
    if (wait_for(checkup, channel, deadline, data, &err) != CHANNEL_OPENED)
        return judge_upgrade(checkup, channel_status(channel));
    say_hello(channel, checkup->link.key);
    deadline = clock_seconds() + checkup->patience;
    json_t *map = wait_for(checkup, channel, deadline, data, &err) == CHANNEL_DATA
                      ? unpack_message(buffer_bytes(data), NULL, &err)
                      : NULL;
    bool sound = map ? judge_greeting(checkup, map)
                     : FAULT(checkup,
                             "A web filter may be holding its messages back: try https. Or the "
                             "server is very busy: try a longer --patience.",
                             "The WebSocket opens, but no answer comes through it.");
    json_decref(map);
    return sound;
}

bool checkup_room(Checkup *checkup) {
    Channel *channel = channel_open_socket(checkup->network, &checkup->link);
    Buffer data = {0};
    bool sound = greet(checkup, channel, &data);
    buffer_free(&data);
    channel_close(channel);
    return sound;
}
