#include "common/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/maths.h"

enum { NICENESS = 10 };

// A sanitizer reserves terabytes of addresses at the start, so a limit on them cannot be used.
extern void __sanitizer_print_stack_trace(void) __attribute__((weak)); // NOLINT: its own name.

static int spawn(const char *program, const char *argument, int channel, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    sigset_t signals;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETPGROUP);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes, &signals);

    char *arguments[] = {(char *)program, (char *)argument, NULL}, *environment[2] = {0};
    for (char **setting = environ; setting && *setting; setting++)
        if (strstr(*setting, "LD_LIBRARY_PATH=") == *setting)
            environment[0] = *setting;
    int failure = posix_spawn(child, program, &actions, &attributes, arguments, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

int child_start(const char *program, const char *argument, Child *out) {
    int ends[2];
    *out = (Child){0, -1};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return errno;
    int failure = spawn(program, argument, ends[1], &out->pid);
    close(ends[1]);
    if (failure)
        close(ends[0]);
    else
        out->channel = ends[0];
    return failure;
}

int child_end(const Child *child, double *cpu_seconds) {
    kill(child->pid, SIGKILL);
    int status = 0;
    struct rusage usage = {0};
    while (wait4(child->pid, &status, 0, &usage) < 0 && errno == EINTR)
        continue;
    *cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    return WIFSIGNALED(status) && WTERMSIG(status) != SIGKILL ? WTERMSIG(status) : 0;
}

bool child_limit(int resource, rlim_t value) {
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0)
        return false;
    limit.rlim_cur = limit.rlim_max = MIN(value, limit.rlim_max);
    return setrlimit(resource, &limit) == 0;
}

bool child_confine(int megabytes) {
    setpriority(PRIO_PROCESS, 0, NICENESS); // Fails only where the priority is lower already.
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && child_limit(RLIMIT_CORE, 0) &&
           (__sanitizer_print_stack_trace || child_limit(RLIMIT_AS, (rlim_t)megabytes << 20));
}
