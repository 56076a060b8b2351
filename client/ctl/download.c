#include "download.h"

#include <signal.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/log.h"
#include "common/memory.h"
#include "ctl.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static bool stop_is_pending(void) {
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        if (sigismember(&pending, stop_signals[i]))
            return true;
    return false;
}

// With no file, it goes to standard output, and `*status` is as for ctl_print().
static bool fetch(const Download *download, Draft *file, int *status, Error *err) {
    Network *network = network_new(NULL, NULL);
    Request request = {0};
    request_start(&request, network, download->link, "GET", download->route, (Bytes){0});
    RequestState state;
    bool ok = true, wanted = true;
    do {
        state = request_poll(&request, err);
        if (request.body.size > 0 && !file)
            wanted = ctl_print(&request.body, status);
        else if (request.body.size > 0)
            ok = draft_write(file, buffer_bytes(&request.body), err);
        else if (state == REQUEST_WAITING)
            network_wait(network, NULL, 0.1);
        request.body.size = 0;
        ok = ok && (!stop_is_pending() ||
                    FAIL(err, ERROR_INTERRUPTED, "Stopped, with no %s.", download->what));
    } while (ok && wanted && state == REQUEST_WAITING);
    request_free(&request);
    network_free(network);
    return ok && state != REQUEST_FAILED;
}

static bool save(const Download *download, const char *path, bool force, Error *err) {
    struct stat old;
    if (stat(path, &old) == 0 && !S_ISREG(old.st_mode))
        return FAIL(err, ERROR_INVALID, "%s is not an ordinary file. Name a file to write.", path);
    if (!force && file_exists(path))
        return FAIL(err, ERROR_CONFLICT, "%s exists already. To replace it, add --force.", path);
    bool replaces = file_exists(path);
    Draft draft = {0};
    bool saved =
        draft_begin(&draft, path, download->mode, err) && fetch(download, &draft, NULL, err) &&
        (!download->check || download->check(draft.file, err)) && draft_finish(&draft, force, err);
    draft_free(&draft);
    if (saved && replaces)
        log_line("Replaced %s, which was there already.", path);
    return saved;
}

int download_to_file(const Download *download, const char *path, bool force) {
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
    int status = save(download, path, force, &err) ? EXIT_SUCCESS : ctl_fail(&err);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}

int download_to_output(const Download *download) {
    Error err;
    int status = EXIT_SUCCESS;
    return fetch(download, NULL, &status, &err) ? status : ctl_fail(&err);
}
