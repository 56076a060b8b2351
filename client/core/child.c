#include "core/child.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "common/file.h"

enum { KEPT_BYTES = 64 << 10 };

bool child_find(const char *name, char *path, size_t capacity) {
    char self[PATH_BYTES] = "";
    if (readlink("/proc/self/exe", self, sizeof self - 1) > 0) {
        snprintf(path, capacity, "%s/%s", dirname(self), name);
        if (access(path, X_OK) == 0)
            return true;
    }
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        size_t length = strcspn(folder, ":");
        snprintf(path, capacity, "%.*s/%s", (int)length, folder, name);
        if (length > 0 && access(path, X_OK) == 0)
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

// Only calls that are safe after a fork in a program with threads.
static _Noreturn void become(const char *const *argv, int output, int messages) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // Even if this program is killed.
#endif
    dup2(output, STDOUT_FILENO);
    dup2(messages, STDERR_FILENO);
    execv(argv[0], (char *const *)argv);
    _exit(EXIT_FAILURE);
}

bool child_start(Child *child, const char *const *argv, Error *err) {
    child_free(child);
    int output[2] = {-1, -1}, messages[2] = {-1, -1};
    pid_t pid = pipe2(output, O_CLOEXEC) == 0 && pipe2(messages, O_CLOEXEC) == 0 ? fork() : -1;
    if (pid == 0)
        become(argv, output[1], messages[1]);
    if (pid < 0)
        error_set(err, ERROR_LIMIT, "Cannot start %s: %s.", argv[0], strerror(errno));
    *child = (Child){pid < 0 ? 0 : pid, {output[0], messages[0]}};
    close(output[1]);
    close(messages[1]);
    for (int i = 0; i < 2; i++) {
        if (pid < 0)
            close(child->pipes[i]);
        else
            fcntl(child->pipes[i], F_SETFL, O_NONBLOCK);
    }
    return pid > 0;
}

static void gather(int pipe, Buffer *into) {
    char block[4096];
    for (ssize_t size; (size = read(pipe, block, sizeof block)) > 0;)
        if (into->size < KEPT_BYTES)
            buffer_put(into, block, (size_t)size);
}

static void part(Child *child) {
    close(child->pipes[0]);
    close(child->pipes[1]);
    child->pid = 0;
}

bool child_poll(Child *child) {
    if (!child->pid)
        return false;
    int status = 0;
    bool ended = waitpid(child->pid, &status, WNOHANG) != 0;
    gather(child->pipes[0], &child->output);
    gather(child->pipes[1], &child->messages);
    child->succeeded = ended && status == 0;
    if (ended)
        part(child);
    return !ended;
}

void child_free(Child *child) {
    pid_t pid = child->pid;
    if (pid) {
        kill(pid, SIGTERM);
        part(child); // First, so that it cannot be stuck on a full pipe.
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    buffer_free(&child->output);
    buffer_free(&child->messages);
    *child = (Child){0};
}
