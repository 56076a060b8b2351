#include <limits.h>
#include <unistd.h>

#include "common/clock.h"
#include "core/mirror.h"
#include "remote.h"

typedef struct {
    Visit visit;
    Mirror mirror;
    Buffer line;
    bool frame_waiting; // For the ground to be whole.
    long long lines_left;
    int status;
} Watch;

// Returns false when it is time to stop.
static bool take_messages(Watch *watch) {
    Error err;
    for (Message message; visit_next(&watch->visit, &message);) {
        News news = mirror_take(&watch->mirror, &message, &err);
        if (news == NEWS_MALFORMED)
            connection_drop(watch->visit.connection, clock_seconds(), &err);
        watch->frame_waiting |= news == NEWS_FRAME;
        watch->frame_waiting &= watch->mirror.framed && news != NEWS_MALFORMED;
        if (!watch->frame_waiting || !watch->mirror.ground_whole)
            continue;
        watch->frame_waiting = false;
        mirror_write_state(&watch->mirror, &watch->line);
        if (!ctl_print(&watch->line, &watch->status) || --watch->lines_left == 0)
            return false;
    }
    return true;
}

int watch_main(int argc, char **argv) {
    const char *count = NULL;
    Usage usage = {
        "herdctl watch",
        "--url URL [FLAGS]",
        "Joins a room, and prints each frame that it is sent as a state, one line of JSON each.",
        {{"count", "N", "Stop after this many.", &count}},
    };
    Watch watch = {.lines_left = LLONG_MAX};
    if (!visit_start(&watch.visit, &usage, argc, argv, &watch.status))
        return watch.status;
    connection_view_all(watch.visit.connection);
    if (!flags_integer(&usage, "count", count, 1, MAX_TICK, &watch.lines_left))
        watch.status = EXIT_USAGE;

    // A paused room sends nothing, so only the poll can tell that the reader has gone.
    struct pollfd output = {STDOUT_FILENO};
    Error err;
    while (watch.status == EXIT_SUCCESS && !output.revents && take_messages(&watch))
        if (!visit_wait(&watch.visit, &output, &err))
            watch.status = ctl_fail(&err);

    buffer_free(&watch.line);
    mirror_free(&watch.mirror);
    visit_end(&watch.visit);
    return watch.status;
}
