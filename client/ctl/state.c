#include <stdio.h>
#include <string.h>

#include "core/http.h"
#include "remote.h"

// Whatever else answers at that address must not pass for a room.
static bool check_state(Buffer *body, Error *err) {
    while (body->size > 0 && body->data[body->size - 1] <= ' ')
        body->size--;
    bool whole = body->size > 0 && body->data[0] == '{' && body->data[body->size - 1] == '}';
    if (!whole || !strstr(buffer_text(body), "\"animals\""))
        return FAIL(err, ERROR_DAMAGED, "The answer is not a room's state. Check the address.");
    buffer_put_byte(body, '\n');
    return true;
}

int state_main(int argc, char **argv) {
    const char *tick_text = NULL;
    Usage usage = {
        "herdctl state",
        "--url URL [FLAGS]",
        "Prints a room's state as a line of JSON.",
        {{"tick", "N", "A tick of the current branch. By default, the playhead.", &tick_text}},
    };
    Link link;
    int status;
    long long tick = ABSENT;
    if (!remote_read_flags(&usage, argc, argv, &link, &status))
        return status;
    if (!flags_integer(&usage, "tick", tick_text, 0, MAX_TICK, &tick))
        return EXIT_USAGE;
    char route[LINK_BYTES];
    int length = snprintf(route, sizeof route, "/r/%s/state", link.room);
    if (tick != ABSENT)
        snprintf(route + length, sizeof route - (size_t)length, "?tick=%lld", tick);

    Network *network = network_new(NULL, NULL);
    Request request = {0};
    Error err;
    request_start(&request, network, &link, "GET", route, (Bytes){0});
    if (request_wait(&request, network, &err) && check_state(&request.body, &err))
        ctl_print(&request.body, &status);
    else
        status = ctl_fail(&err);
    request_free(&request);
    network_free(network);
    return status;
}
