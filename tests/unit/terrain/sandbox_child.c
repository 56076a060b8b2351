// The program that the sandbox's tests start. It is the real decoder, unless it is called by the
// name of a way to go wrong.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "terrain/sandbox.h"

// Answers with a refusal whose message tells what this process has, and can do.
static int report(void) {
    int inherited = 0;
    for (int descriptor = STDERR_FILENO + 1; descriptor < 256; descriptor++)
        inherited += fcntl(descriptor, F_GETFD) >= 0;
    if (!sandbox_confine())
        return 1;
    struct rlimit processor, memory;
    getrlimit(RLIMIT_CPU, &processor);
    getrlimit(RLIMIT_AS, &memory);
    char message[100];
    int length = snprintf(
        message, sizeof message,
        "inherited %d, opens %d, nice %d, seconds %d, memory held %d, secret %d\033", inherited,
        open("/dev/null", O_RDONLY) >= 0, getpriority(PRIO_PROCESS, 0) >= 10,
        (int)processor.rlim_max, SANITIZED || memory.rlim_max <= (rlim_t)SANDBOX_MEGABYTES << 20,
        environ[0] && strstr(environ[0], "SECRET"));
    printf("R%c%c%s", ERROR_INVALID, length, message);
    return fflush(stdout);
}

int main(int argc, char **argv) {
    if (argc != 2 || strcmp(argv[1], SANDBOX_FLAG) != 0)
        return 2;
    const char *name = basename(argv[0]);
    if (strcmp(name, "report") == 0)
        return report();
    if (strcmp(name, "crash") == 0)
        return raise(SIGABRT);
    if (strcmp(name, "stall") == 0)
        return pause();
    if (strcmp(name, "quit") == 0)
        return 0;
    if (strcmp(name, "stop-short") == 0)
        return printf("H%c\x80\x02 and too few heights", 0) < 0;
    while (strcmp(name, "babble") == 0 && printf("%65536s", "nonsense") > 0)
        continue;
    return sandbox_main();
}
