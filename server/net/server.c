#include "net/server.h"

#include <errno.h>
#include <libwebsockets.h>
#include <netdb.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/log.h"
#include "common/memory.h"
#include "net/exchange.h"
#include "net/http.h"
#include "net/member.h"
#include "proto/tables.h"

enum {
    CHORES_MILLISECONDS = 100,
    HTTP_CONNECTIONS = 1024,              // Beside the WebSockets.
    OWN_DESCRIPTORS = 64 + 4 * MAX_ROOMS, // For files.
};

static const struct lws_protocols protocols[] = {
    {.name = "http", .callback = http_callback},
    {.name = SUBPROTOCOL,
     .callback = member_callback,
     .rx_buffer_size = 4096,
     .tx_packet_size = 1 << 20},
    {0},
};

// Well within the minute after which a proxy hangs up on a quiet connection.
static const lws_retry_bo_t pings = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 90};

// Finds the address's numeric form, and tries it, because libwebsockets does not say why it cannot.
static bool try_address(const Options *options, char host[NI_MAXHOST], int *family, Error *err) {
    char port[8];
    snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo *found, hints = {.ai_socktype = SOCK_STREAM};
    hints.ai_family = strchr(options->listen, ':') ? AF_INET6 : AF_INET;
    int failure = getaddrinfo(options->listen, port, &hints, &found);
    if (failure)
        return FAIL(err, ERROR_NETWORK, "Cannot listen on \"%s\": %s.", options->listen,
                    gai_strerror(failure));
    *family = found->ai_family;
    getnameinfo(found->ai_addr, found->ai_addrlen, host, NI_MAXHOST, NULL, 0, NI_NUMERICHOST);

    int probe = socket(found->ai_family, SOCK_STREAM, 0);
    if (probe < 0 || setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(probe, found->ai_addr, found->ai_addrlen) != 0)
        failure = errno;
    if (probe >= 0)
        close(probe);
    freeaddrinfo(found);
    if (failure)
        return FAIL(err, ERROR_NETWORK, "Cannot listen on port %s of %s: %s%s.", port, host,
                    strerror(failure), failure == EADDRINUSE ? ". Try another --port" : "");
    return true;
}

// At the process's own limit libwebsockets would spin, so it is given one below that.
static unsigned socket_limit(Options *options) {
    struct rlimit limit = {1024, 1024};
    rlim_t wanted = (rlim_t)options->max_connections + HTTP_CONNECTIONS + OWN_DESCRIPTORS;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MIN(wanted, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
    if (limit.rlim_cur == wanted)
        return (unsigned)(wanted - OWN_DESCRIPTORS);
    if ((rlim_t)options->max_connections > limit.rlim_cur / 2) {
        options->max_connections = (int)(limit.rlim_cur / 2);
        log_line("the limit on open files leaves room for %d members", options->max_connections);
    }
    return (unsigned)(limit.rlim_cur * 3 / 4);
}

static bool listen_on_port(Server *server, Error *err) {
    char host[NI_MAXHOST];
    int family;
    if (!try_address(&server->options, host, &family, err))
        return false;
    lws_set_log_level(0, NULL);
    bool everywhere = strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
    struct lws_context_creation_info info = {
        .port = server->options.port,
        .iface = everywhere ? NULL : host,
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        // With IPv6 left on, an IPv4 address would listen on every interface.
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (family == AF_INET ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0),
        .foreign_loops = (void *[]){&server->loop},
        .user = server,
        .fd_limit_per_thread = socket_limit(&server->options),
        .retry_and_idle_policy = &pings,
        .max_http_header_data = MAX_HEADER_BYTES,
        .pt_serv_buf_size = HTTP_PIECE_BYTES,
        .timeout_secs = HTTP_QUIET_SECONDS,
    };
    server->context = lws_create_context(&info);
    if (!server->context)
        return FAIL(
            err, ERROR_NETWORK,
            "Libwebsockets cannot start: is its libuv plug-in (libwebsockets-evlib-uv) installed?");
    struct lws_vhost *vhost = lws_create_vhost(server->context, &info);
    if (!vhost)
        return FAIL(err, ERROR_NETWORK, "Cannot listen on port %d of %s.", server->options.port,
                    host);
    server->port = lws_get_vhost_listen_port(vhost);
    return true;
}

static void wake(void *server) {
    uv_async_send(&((Server *)server)->mail_came);
}

static void on_mail(uv_async_t *handle) {
    venues_deliver(handle->loop->data);
}

static void on_chores(uv_timer_t *handle) {
    const Server *server = handle->loop->data;
    for (Venue *venue = server->venues; venue; venue = venue->next)
        if (!venue->closing)
            room_nudge(venue->room);
}

// Once these are closed and the workers are done, the loop has nothing left to wait for.
static void begin_stopping(Server *server) {
    if (server->stopping)
        return;
    server->stopping = true;
    uv_close((uv_handle_t *)&server->chores, NULL);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++)
        uv_close((uv_handle_t *)&server->signals[i], NULL);
    uv_unref((uv_handle_t *)&server->mail_came);
    if (server->context)
        lws_context_destroy(server->context);
}

static void on_signal(uv_signal_t *handle, int number) {
    (void)number;
    begin_stopping(handle->loop->data);
}

static void start_room(void *server, const char *name) {
    Error err;
    if (!venue_find(server, name, &err))
        log_line("room %s: %s", name, err.message);
}

bool server_listen(Server *server, Error *err) {
    uv_loop_init(&server->loop);
    server->loop.data = server;
    server->mail = (Mailbox){PTHREAD_MUTEX_INITIALIZER, .wake = wake, .context = server};
    uv_async_init(&server->loop, &server->mail_came, on_mail);
    uv_timer_init(&server->loop, &server->chores);
    uv_timer_start(&server->chores, on_chores, CHORES_MILLISECONDS, CHORES_MILLISECONDS);
    for (size_t i = 0; i < COUNT_OF(server->signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
    }
    return listen_on_port(server, err);
}

void server_run(Server *server) {
    folder_each_room(&server->folder, SHELF_OPEN, true, start_room, server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

void server_finish(Server *server) {
    begin_stopping(server);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    if (server->context) // On a loop that is not its own, libwebsockets is destroyed in two calls.
        lws_context_destroy(server->context);
    venues_stop(server);
    uv_close((uv_handle_t *)&server->mail_came, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    buffer_free(&server->outgoing);
}
