#include "net/server.h"

#include <libwebsockets.h>
#include <string.h>

Server *server_of(struct lws *socket) {
    return lws_context_user(lws_get_context(socket));
}

bool server_is_everywhere(const Server *server) {
    return strcmp(server->address, "0.0.0.0") == 0 || strcmp(server->address, "::") == 0;
}
