#include "checkup.h"
#include "common/memory.h"
#include "remote.h"

enum { DEFAULT_PATIENCE = 10, MAX_PATIENCE = 600 };

static const struct {
    const char *name;
    CheckupStep *run;
} steps[] = {
    {"name", checkup_name},     {"port", checkup_port}, {"tls", checkup_tls},
    {"server", checkup_server}, {"page", checkup_page}, {"room", checkup_room},
};

// Each line is printed as soon as it is known, since a step that fails may be slow to.
static int examine(Checkup *checkup) {
    int status = EXIT_SUCCESS;
    Buffer line = {0};
    for (size_t i = 0; i < COUNT_OF(steps) && status == EXIT_SUCCESS; i++) {
        bool passed = steps[i].run(checkup);
        buffer_printf(&line, "%-6s %-6s %s\n", passed ? "ok" : "FAILED", steps[i].name,
                      checkup->finding.message);
        if (!passed) {
            buffer_printf(&line, "\n%s\n", checkup->advice);
            status = EXIT_FAILURE;
        }
        ctl_print(&line, &status);
    }
    buffer_free(&line);
    return status;
}

int doctor_main(int argc, char **argv) {
    const char *patience = NULL;
    Usage usage = {
        "herdctl doctor",
        "--url URL [FLAGS]",
        "Tries each step of joining a room, and says which one fails, and what to do. Run it on\n"
        "the computer that cannot connect. It changes nothing in the room.",
        {{"patience", "SECONDS", "How long to wait at each step: 10 by default.", &patience}},
    };
    Checkup checkup = {.socket = -1};
    long long seconds = DEFAULT_PATIENCE;
    int status;
    if (!remote_read_flags(&usage, argc, argv, &checkup.link, &status))
        return status;
    if (!flags_integer(&usage, "patience", patience, 1, MAX_PATIENCE, &seconds))
        return EXIT_USAGE;
    checkup.patience = (double)seconds;
    checkup.network = network_new(NULL, NULL);
    status = examine(&checkup);
    network_free(checkup.network);
    if (checkup.addresses)
        freeaddrinfo(checkup.addresses);
    return status;
}
