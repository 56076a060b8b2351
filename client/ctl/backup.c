#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "core/http.h"
#include "remote.h"

static const char sqlite_mark[] = "SQLite format 3";
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static bool fail_to_write(const char *path, Error *err) {
    if (errno == EEXIST)
        return FAIL(err, ERROR_CONFLICT, "%s exists already. To replace it, add --force.", path);
    return FAIL(err, ERROR_STORAGE, "Cannot write %s: %s.", path, strerror(errno));
}

static bool stop_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i]))
            return true;
    return false;
}

static bool download(const Link *link, FILE *file, const char *path, Error *err) {
    char route[LINK_BYTES];
    snprintf(route, sizeof route, "/r/%s/backup", link->room);
    Network *network = network_new(NULL, NULL);
    Request request = {0};
    request_start(&request, network, link, "GET", route, (Bytes){0});
    RequestState state;
    bool ok = true;
    do {
        state = request_poll(&request, err);
        if (request.body.size > 0)
            ok = fwrite(request.body.data, request.body.size, 1, file) || fail_to_write(path, err);
        else if (state == REQUEST_WAITING)
            network_wait(network, NULL, 0.1);
        request.body.size = 0;
        ok = ok && (!stop_is_pending() || FAIL(err, ERROR_INTERRUPTED, "Stopped, with no backup."));
    } while (ok && state == REQUEST_WAITING);
    request_free(&request);
    network_free(network);
    return ok && state == REQUEST_DONE;
}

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

static bool move_into_place(const char *draft, const char *path, bool force) {
    if (force)
        return rename(draft, path) == 0;
    if (renameat2(AT_FDCWD, draft, AT_FDCWD, path, RENAME_NOREPLACE) == 0)
        return true;
    // Network file systems have no such move.
    return errno == EINVAL && link(draft, path) == 0 && unlink(draft) == 0;
}

static bool save(const Link *link, const char *path, bool force, Error *err) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is not an ordinary file. Name a file to write.", path);
    if (!force && file_exists(path)) {
        errno = EEXIST;
        return fail_to_write(path, err);
    }
    char draft[PATH_BYTES];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!file)
        return fail_to_write(path, err);
    bool ok = download(link, file, path, err) &&
              ((fflush(file) == 0 && fsync(descriptor) == 0) || fail_to_write(path, err)) &&
              check_whole(file, err) &&
              (move_into_place(draft, path, force) || fail_to_write(path, err));
    fclose(file);
    if (ok)
        file_sync_folder_of(path);
    else
        unlink(draft);
    return ok;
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

    // A signal waits until the draft has been removed. One that is ignored, as under nohup, stays
    // so.
    sigset_t stops, before;
    sigemptyset(&stops);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&stops, stop_signals[i]);
    }
    sigprocmask(SIG_BLOCK, &stops, &before);
    Error err;
    status = save(&link, usage.operands[0], force, &err) ? EXIT_SUCCESS : ctl_fail(&err);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}
