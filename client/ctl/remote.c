#include "remote.h"

#include <assert.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/text.h"

enum { DEFAULT_PATIENCE = 10, MAX_PATIENCE = 1000000 };

// Returns where the flag went.
static int add_flag(Usage *usage, Flag flag) {
    int count = 0;
    while (usage->flags[count].name)
        count++;
    assert(count + 1 < MAX_FLAGS);
    usage->flags[count] = flag;
    return count;
}

bool remote_read_flags(Usage *usage, int argc, char **argv, Link *link, int *status) {
    const char *url = NULL, *room = NULL, *key = NULL;
    int first =
        add_flag(usage, (Flag){"url", "URL",
                               "The server's address, or a link with a room and a key.", &url});
    add_flag(usage, (Flag){"room", "NAME", "By default the link's, or else main.", &room});
    add_flag(usage, (Flag){"key", "KEY", "The teacher key, or the room's join code.", &key});
    bool read = flags_read(usage, argc, argv, status);
    usage->flags[first] = (Flag){0};
    if (!read)
        return false;

    Error err;
    if (!url) {
        *status = flags_mistake(usage, "--url is needed");
    } else if (!link_parse(url, link, &err) || (room && !link_set_room(link, room, &err)) ||
               (key && !link_set_key(link, key, &err))) {
        ctl_fail(&err);
        *status = EXIT_USAGE;
    }
    return *status == EXIT_SUCCESS;
}

bool visit_start(Visit *visit, Usage *usage, int argc, char **argv, int *status) {
    const char *name = "herdctl", *patience = NULL;
    int first = add_flag(usage, (Flag){"name", "NICKNAME", "As others in the room see it.", &name});
    add_flag(usage, (Flag){"patience", "SECONDS",
                           "How long to try to mend a lost connection: 10 by default.", &patience});
    Link link;
    bool read = remote_read_flags(usage, argc, argv, &link, status);
    usage->flags[first] = (Flag){0};
    if (!read)
        return false;

    *visit = (Visit){.patience = DEFAULT_PATIENCE};
    int length = text_printable_length(name);
    if (length < 0 || length > MAX_NAME_LENGTH)
        *status = flags_mistake(usage, "--name must be one line of at most %d characters",
                                MAX_NAME_LENGTH);
    else if (!flags_integer(usage, "patience", patience, 0, MAX_PATIENCE, &visit->patience))
        *status = EXIT_USAGE;
    if (*status != EXIT_SUCCESS)
        return false;
    visit->network = network_new(NULL, NULL);
    visit->connection = connection_new(socket_api_of(visit->network), &link, name, "");
    return true;
}

void visit_end(Visit *visit) {
    connection_free(visit->connection);
    network_free(visit->network);
}

bool visit_next(Visit *visit, Message *out) {
    if (!connection_next(visit->connection, clock_seconds(), out))
        return false;
    if (message_is(out->map, "notice"))
        log_line("%s", message_text(out->map, "message"));
    return true;
}

bool visit_wait(Visit *visit, struct pollfd *other, Error *err) {
    ConnectionState state = connection_state(visit->connection);
    if (state == CONNECTION_REFUSED ||
        connection_seconds_down(visit->connection, clock_seconds()) > (double)visit->patience) {
        *err = *connection_trouble(visit->connection);
        return false;
    }
    network_wait(visit->network, other, state == CONNECTION_ONLINE ? 60 : 0.05);
    return true;
}
