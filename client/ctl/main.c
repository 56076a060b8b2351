// herdctl: worlds from the command line, with a server or without one.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "common/maths.h"
#include "common/memory.h"
#include "ctl.h"
#include "lab/scenario.h"

static const struct {
    const char *name;
    int (*main)(int argc, char **argv);
    const char *help;
} commands[] = {
    {"run", run_main, "Simulate a scenario, with no server, and print its state."},
    {"sweep", sweep_main, "Run a scenario over values and seeds, and print its measures as CSV."},
    {"terrain", terrain_main, "Convert a heightmap as a server would import it."},
    {"verify", verify_main, "Check a room's file, and simulate it again against its recording."},
    {"send", send_main, "Send JSON lines to a room as commands, and print the answers."},
    {"state", state_main, "Print a room's state."},
    {"watch", watch_main, "Print a room's state at every frame."},
    {"export", export_main, "Print a room's measures or another table, or its scenario."},
    {"backup", backup_main, "Copy a room's file while it runs."},
    {"snapshot", snapshot_main, "Copy a server's whole data folder, and remove old copies."},
    {"doctor", doctor_main, "Find out why a room cannot be reached."},
};

bool ctl_read_scenario(const char *path, Scenario *out, Error *err) {
    if (!scenario_from_file(path, out, err))
        return false;
    if (out->model == ABSENT && scenario_settings(out).model == FIRST_MODEL)
        log_line("%s names no model, so it runs on model %d; for the latest, add \"model\": %d",
                 path, FIRST_MODEL, LATEST_MODEL);
    return true;
}

int ctl_fail(const Error *err) {
    log_at(LOG_FAILURE, "%s", err->message);
    return EXIT_FAILURE;
}

bool ctl_print(Buffer *text, int *status) {
    bool written = fwrite(text->data, 1, text->size, stdout) == text->size && fflush(stdout) == 0;
    text->size = 0;
    if (!written && errno != EPIPE) {
        log_line("Cannot write the output: %s.", strerror(errno));
        *status = EXIT_FAILURE;
    }
    return written;
}

// The command line names no subcommand.
static int explain(int argc, char **argv) {
    Buffer about = {0};
    buffer_put_text(&about, "Each command has a --help of its own.\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        buffer_printf(&about, "\n  %-22s %s", commands[i].name, commands[i].help);
    Usage usage = {"herdctl", "COMMAND [ARGUMENTS]", buffer_text(&about), .least = 1, .most = 1};
    int status;
    if (flags_read(&usage, argc > 2 ? 2 : argc, argv, &status))
        status = flags_mistake(&usage, "there is no command \"%s\"", usage.operands[0]);
    buffer_free(&about);
    return status;
}

int main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // A write that fails can be reported, and cleared up after.
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].main(argc - 1, argv + 1);
    return explain(argc, argv);
}
