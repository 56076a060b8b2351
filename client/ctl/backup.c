#include <string.h>
#include <unistd.h>

#include "download.h"
#include "remote.h"

static const char sqlite_mark[] = "SQLite format 3";

// An SQLite file says how long it is, so one cut short by a proxy cannot pass for whole.
static bool check_whole(FILE *file, Error *err) {
    uint8_t head[32] = {0};
    off_t size = ftello(file);
    bool marked = pread(fileno(file), head, sizeof head, 0) == sizeof head &&
                  memcmp(head, sqlite_mark, sizeof sqlite_mark) == 0;
    off_t page_size = head[16] << 8 | head[17] << 16, pages = 0;
    for (int at = 28; at < 32; at++)
        pages = pages << 8 | head[at];
    return (marked && size >= page_size * pages) ||
           FAIL(err, ERROR_DAMAGED, "What the server sent is not a whole room's file.");
}

int backup_main(int argc, char **argv) {
    const char *force = NULL;
    Usage usage = {
        "herdctl backup",
        "FILE --url URL --key TEACHER_KEY [FLAGS]",
        "Saves a consistent copy of a room while it runs. As NAME.herd in the folder rooms/ of "
        "any\n"
        "server, the copy opens as the room NAME.",
        {{"force", NULL, "Replace the file if it exists.", &force}},
        .least = 1,
        .most = 1,
    };
    Link link;
    int status;
    if (!remote_read_flags(&usage, argc, argv, &link, &status))
        return status;

    char route[LINK_BYTES];
    snprintf(route, sizeof route, "/r/%s/backup", link.room);
    return download_to_file(&(Download){&link, route, "backup", FILE_PRIVATE, check_whole},
                            usage.operands[0], force);
}
