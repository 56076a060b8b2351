#include <inttypes.h>

#include "common/log.h"
#include "ctl.h"
#include "timeline/archive.h"

int verify_main(int argc, char **argv) {
    Usage usage = {
        "herdctl verify",
        "FILE.herd",
        "Checks a room's file, and simulates it again against its recording. The file is not\n"
        "changed, and a server may have it open. Prints what was checked, as a line of JSON.",
        .least = 1,
        .most = 1,
    };
    int status;
    if (!flags_read(&usage, argc, argv, &status))
        return status;
    Verified seen;
    Error err;
    if (!archive_verify(usage.operands[0], &seen, &err))
        return ctl_fail(&err);
    if (seen.ticks_of_other_rules > 0)
        log_line("%" PRId64 " ticks were recorded under other rules. They play, but were not "
                 "simulated again.",
                 seen.ticks_of_other_rules);
    Buffer line = {0};
    buffer_printf(&line,
                  "{\"ok\":true,\"branches\":%" PRId64 ",\"ticks\":%" PRId64 ",\"edits\":%" PRId64
                  ",\"checkpoints\":%" PRId64 ",\"ticks_of_other_rules\":%" PRId64 "}\n",
                  seen.branches, seen.ticks, seen.edits, seen.checkpoints,
                  seen.ticks_of_other_rules);
    ctl_print(&line, &status);
    buffer_free(&line);
    return status;
}
