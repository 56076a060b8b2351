#include "net/porch.h"

#include <libwebsockets.h>

#include "common/memory.h"

void porch_free(Porch *porch) {
    free(porch->waiting);
}

// From the newest, as most stay only a moment. Returns -1 if it is not there.
static int find(const Porch *porch, const struct lws *socket) {
    int at = porch->count - 1;
    while (at >= 0 && porch->waiting[at] != socket)
        at--;
    return at;
}

void porch_enter(Porch *porch, struct lws *socket) {
    if (find(porch, socket) >= 0)
        return;
    RESERVE(porch->waiting, porch->capacity, porch->count + 1);
    porch->waiting[porch->count++] = socket;
}

void porch_leave(Porch *porch, struct lws *socket) {
    int at = find(porch, socket);
    if (at >= 0)
        memmove(&porch->waiting[at], &porch->waiting[at + 1],
                (size_t)(--porch->count - at) * sizeof(struct lws *));
}

void porch_accept(Porch *porch, struct lws *socket, int seated) {
    if (porch->count > 0 && porch->count + seated >= porch->most_sockets) {
        struct lws *oldest = porch->waiting[0];
        porch_leave(porch, oldest);
        // This reason closes it without waiting for it to read what it has been sent.
        lws_set_timeout(oldest, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
    }
    porch_enter(porch, socket);
}
