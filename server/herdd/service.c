#include "herdd/service.h"

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/log.h"

void service_notify(const char *state) {
    const char *path = getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {AF_UNIX};
    size_t length = path ? strlen(path) : 0;
    if (length == 0 || length >= sizeof address.sun_path)
        return;
    memcpy(address.sun_path, path, length + 1);
    if (path[0] == '@') // Linux's abstract names.
        address.sun_path[0] = '\0';
    int manager = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (manager < 0)
        return;
    sendto(manager, state, strlen(state), MSG_NOSIGNAL, (const struct sockaddr *)&address,
           (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
    close(manager);
}

static void *end_when_due(void *seconds) {
    for (unsigned left = (unsigned)(uintptr_t)seconds; left > 0;)
        left = sleep(left);
    log_line("stopping without waiting for a busy room; all that was acknowledged is on disk");
    _exit(EXIT_SUCCESS);
}

void service_set_deadline(unsigned seconds) {
    pthread_t thread;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the pointer only carries the number.
    if (pthread_create(&thread, NULL, end_when_due, (void *)(uintptr_t)seconds) == 0)
        pthread_detach(thread);
}
