#include "herdd/listener.h"

#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/log.h"
#include "http/exchange.h"
#include "http/http.h"
#include "net/member.h"
#include "proto/tables.h"

enum {
    OTHER_SOCKETS = 1024,                 // Beside those of members.
    OWN_DESCRIPTORS = 64 + 4 * MAX_ROOMS, // For files.
};

static const struct lws_protocols protocols[] = {
    {.name = "http", .callback = http_callback},
    {.name = SUBPROTOCOL,
     .callback = member_callback,
     // A whole TLS record. With part of one left unread, libwebsockets 4.1 loops for ever as soon
     // as reading from that member is paused.
     .rx_buffer_size = SSL3_RT_MAX_PLAIN_LENGTH,
     .tx_packet_size = 1 << 20},
    {0},
};

// Well within the minute after which a proxy hangs up on a quiet connection.
static const lws_retry_bo_t pings = {.secs_since_valid_ping = 20, .secs_since_valid_hangup = 90};

static const char *advice_on(int failure) {
    return failure == EADDRINUSE      ? ". Try another --port"
           : failure == EACCES        ? ". A port below 1024 needs CAP_NET_BIND_SERVICE"
           : failure == EADDRNOTAVAIL ? ". Give --listen one of this computer's, or 0.0.0.0"
                                      : "";
}

// Finds the address's numeric form, and tries it, because libwebsockets does not say why it cannot.
static bool try_address(Server *server, int *family, Error *err) {
    const Options *options = &server->options;
    char port[8], *host = server->address;
    snprintf(port, sizeof port, "%d", options->port);
    struct addrinfo *found, hints = {.ai_socktype = SOCK_STREAM};
    hints.ai_family = strchr(options->listen, ':') ? AF_INET6 : AF_INET;
    int failure = getaddrinfo(options->listen, port, &hints, &found);
    if (failure)
        return FAIL(err, ERROR_NETWORK, "Cannot listen on \"%s\": %s.", options->listen,
                    gai_strerror(failure));
    *family = found->ai_family;
    getnameinfo(found->ai_addr, found->ai_addrlen, host, sizeof server->address, NULL, 0,
                NI_NUMERICHOST);

    int probe = socket(found->ai_family, SOCK_STREAM, 0);
    if (probe < 0 || setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(probe, found->ai_addr, found->ai_addrlen) != 0)
        failure = errno;
    if (probe >= 0)
        close(probe);
    freeaddrinfo(found);
    if (failure)
        return FAIL(err, ERROR_NETWORK, "Cannot listen on port %s of %s: %s%s.", port, host,
                    strerror(failure), advice_on(failure));
    return true;
}

// At the process's own limit libwebsockets would spin, so it is given one below that.
static unsigned socket_limit(Options *options) {
    struct rlimit limit = {1024, 1024};
    rlim_t wanted = (rlim_t)options->max_connections + OTHER_SOCKETS + OWN_DESCRIPTORS;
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

bool listener_identify(Server *server, Error *err) {
    const Options *options = &server->options;
    char public[HOST_BYTES], certified[HOSTS_BYTES] = "";
    if (options->tls_cert[0]) {
        if (!tls_load(&server->tls, options->tls_cert, options->tls_key, err))
            return false;
        tls_names(&server->tls, certified, sizeof certified);
    }
    guard_name_of(options->public_url, public);
    snprintf(server->names, sizeof server->names, "%s,%s,%s", public, options->hosts, certified);
    return true;
}

// Plain requests are let in only so that http.c can send them on to https.
static uint64_t tls_options(const Server *server) {
    if (!server->tls.certificate)
        return 0;
    uint64_t options = LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
    options |= LWS_SERVER_OPTION_CREATE_VHOST_SSL_CTX;
    options |= LWS_SERVER_OPTION_ALLOW_NON_SSL_ON_SSL_PORT;
    return options | LWS_SERVER_OPTION_ALLOW_HTTP_ON_HTTPS_LISTENER;
}

bool listener_open(Server *server, Error *err) {
    const char *host = server->address;
    int family;
    if (!listener_identify(server, err) || !try_address(server, &family, err))
        return false;
    unsigned sockets = socket_limit(&server->options);
    server->pending.most_sockets =
        (int)(sockets - sockets / 16); // The rest are closing, or teachers'.
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .port = server->options.port,
        .iface = server_is_everywhere(server) ? NULL : host,
        .protocols = protocols,
        .gid = -1,
        .uid = -1,
        // With IPv6 left on, an IPv4 address would listen on every interface.
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_UV_NO_SIGSEGV_SIGFPE_SPIN |
                   LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                   (family == AF_INET ? LWS_SERVER_OPTION_DISABLE_IPV6 : 0) | tls_options(server),
        .alpn = "http/1.1",
        .headers = http_safety_headers(&server->options),
        .foreign_loops = (void *[]){&server->loop},
        .user = server,
        .fd_limit_per_thread = sockets,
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
