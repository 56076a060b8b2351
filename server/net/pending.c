#include "net/pending.h"

#include <libwebsockets.h>

#include "common/memory.h"

void pending_free(PendingSockets *pending) {
    free(pending->waiting);
}

// From the newest, as most stay only a moment. Returns -1 if it is not there.
static int find(const PendingSockets *pending, const struct lws *socket) {
    int at = pending->count - 1;
    while (at >= 0 && pending->waiting[at] != socket)
        at--;
    return at;
}

void pending_enter(PendingSockets *pending, struct lws *socket) {
    if (find(pending, socket) >= 0)
        return;
    RESERVE(pending->waiting, pending->capacity, pending->count + 1);
    pending->waiting[pending->count++] = socket;
}

void pending_leave(PendingSockets *pending, struct lws *socket) {
    int at = find(pending, socket);
    if (at >= 0)
        memmove(&pending->waiting[at], &pending->waiting[at + 1],
                (size_t)(--pending->count - at) * sizeof(struct lws *));
}

void pending_accept(PendingSockets *pending, struct lws *socket, int admitted) {
    if (pending->count > 0 && pending->count + admitted >= pending->most_sockets) {
        struct lws *oldest = pending->waiting[0];
        pending_leave(pending, oldest);
        // This reason closes it without waiting for it to read what it has been sent.
        lws_set_timeout(oldest, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
    }
    pending_enter(pending, socket);
}
