// The network's thread: all that touches libwebsockets.
#include <libwebsockets.h>
#include <openssl/x509v3.h>

#include "core/network_internal.h"
#include "proto/tables.h"

enum {
    CONNECT_SECONDS = 10,
    RESPONSE_SECONDS = 600, // The server makes a whole backup before it answers.
    READ_BYTES = 64 << 10,
    MAX_SOCKETS = 256,
};

// Pings find a link that has died without a word, as when a laptop leaves its network.
static const lws_retry_bo_t liveness = {.secs_since_valid_ping = 4, .secs_since_valid_hangup = 20};

static bool is_socket(const Channel *channel) {
    return !channel->method[0];
}

// Only the first end counts. `failure` is NULL for a complete response.
static void end(Channel *channel, const Error *failure) {
    pthread_mutex_lock(&channel->network->lock);
    if (channel->end == CHANNEL_QUIET) {
        channel->end = failure ? CHANNEL_FAILED : CHANNEL_DONE;
        channel->failure = failure ? *failure : (Error){0};
    }
    pthread_mutex_unlock(&channel->network->lock);
    network_ring(channel->network);
}

// The server's name takes the place of the "%s". Returns what makes libwebsockets hang up.
static int fail(Channel *channel, ErrorCode code, const char *format) {
    char server[LINK_BYTES];
    Error err;
    error_set(&err, code, format, link_authority(&channel->link, server));
    end(channel, &err);
    return -1;
}

static bool mentions(const char *text, const char *word) {
    return text && strcasestr(text, word);
}

// libwebsockets gives its reason only as text.
static void fail_to_connect(Channel *channel, const char *reason, int status) {
    pthread_mutex_lock(&channel->network->lock);
    channel->status = is_socket(channel) ? status : channel->status;
    pthread_mutex_unlock(&channel->network->lock);
    if (status == HTTP_STATUS_FORBIDDEN)
        fail(channel, ERROR_NETWORK,
             "%s refuses that name. Its administrator can add it to --hosts.");
    else if (status == HTTP_STATUS_SERVICE_UNAVAILABLE)
        fail(channel, ERROR_NETWORK, "%s is full, or HerdSim is not running behind it.");
    else if (status == HTTP_STATUS_NOT_FOUND)
        fail(channel, ERROR_NOT_FOUND, "%s has no such room, or is not HerdSim. Check the link.");
    else if (status >= HTTP_STATUS_INTERNAL_SERVER_ERROR)
        fail(channel, ERROR_NETWORK, "%s answers, but HerdSim is not running behind it.");
    else if (status / 100 == 3)
        fail(channel, ERROR_NETWORK, "%s leads to another address. Try https, or a newer link.");
    else if (status > 0)
        fail(
            channel, ERROR_NETWORK,
            "%s answers, but not as this version of HerdSim. Check the address, or use a browser.");
    else if (channel->link.secure && (mentions(reason, "tls") || mentions(reason, "ssl")))
        fail(channel, ERROR_NETWORK,
             "Cannot make a secure connection to %s. If it has no certificate, try http in place "
             "of https.");
    else
        fail(channel, ERROR_NETWORK,
             "Cannot reach %s. Check the address and the network, and that the server is running.");
}

static int distrust(Channel *channel) {
    return fail(channel, ERROR_FORBIDDEN,
                "The certificate of %s cannot be trusted. Check the address and this computer's "
                "date. For a school's own "
                "authority, set SSL_CERT_FILE to its certificate.");
}

// libwebsockets cuts the host at its first colon, and so compares no IPv6 address properly.
static int reconsider(Channel *channel, X509_STORE_CTX *check) {
    if (X509_STORE_CTX_get_error(check) != X509_V_ERR_HOSTNAME_MISMATCH ||
        X509_check_ip_asc(X509_STORE_CTX_get0_cert(check), channel->link.host, 0) != 1)
        return distrust(channel);
    X509_STORE_CTX_set_error(check, X509_V_OK);
    return 0;
}

static void note_opening(Channel *channel, int status) {
    pthread_mutex_lock(&channel->network->lock);
    channel->opened = true;
    channel->status = status;
    pthread_mutex_unlock(&channel->network->lock);
    network_ring(channel->network);
}

static void deliver(Channel *channel, Bytes data) {
    pthread_mutex_lock(&channel->network->lock);
    buffer_put_sized(&channel->inbox.bytes, data);
    pthread_mutex_unlock(&channel->network->lock);
    network_ring(channel->network);
}

static int receive(Channel *channel, struct lws *wsi, Bytes part) {
    lws_validity_confirmed(wsi);
    if (channel->incoming.size + part.size + lws_remaining_packet_payload(wsi) >
        MAX_SERVER_MESSAGE_BYTES)
        return fail(channel, ERROR_DAMAGED, "%s sent a message that is too large.");
    buffer_put(&channel->incoming, part.data, part.size);
    if (lws_is_final_fragment(wsi)) {
        deliver(channel, buffer_bytes(&channel->incoming));
        channel->incoming.size = 0;
    }
    return 0;
}

// Writes the next message, or the next part of a request's body.
static int write_next(Channel *channel, struct lws *wsi) {
    Buffer *out = &channel->outgoing;
    pthread_mutex_lock(&channel->network->lock);
    bool any = queue_take(&channel->outbox, LWS_PRE, out);
    bool more = queue_waiting(&channel->outbox) > 0;
    pthread_mutex_unlock(&channel->network->lock);
    if (!any)
        return 0;

    enum lws_write_protocol form = LWS_WRITE_BINARY;
    if (!is_socket(channel)) {
        form = more ? LWS_WRITE_HTTP : LWS_WRITE_HTTP_FINAL;
        lws_client_http_body_pending(wsi, more);
        lws_set_timeout(wsi, PENDING_TIMEOUT_CLIENT_ISSUE_PAYLOAD, RESPONSE_SECONDS);
    }
    if (more)
        lws_callback_on_writable(wsi);
    return lws_write(wsi, out->data + LWS_PRE, out->size - LWS_PRE, form) < 0 ? -1 : 0;
}

static int add_headers(Channel *channel, struct lws *wsi, unsigned char **at,
                       unsigned char *limit) {
    Link site = channel->link;
    site.prefix[0] = '\0';
    char origin[LINK_BYTES];
    if (site.as_page &&
        lws_add_http_header_by_token(wsi, WSI_TOKEN_ORIGIN, (const uint8_t *)origin,
                                     (int)strlen(link_root(&site, origin)), at, limit))
        return -1;
    if (is_socket(channel))
        return 0;
    char value[sizeof "Bearer " + KEY_BYTES];
    int length = snprintf(value, sizeof value, "Bearer %s", channel->link.key);
    if (channel->link.key[0] && lws_add_http_header_by_token(wsi, WSI_TOKEN_HTTP_AUTHORIZATION,
                                                             (uint8_t *)value, length, at, limit))
        return -1;
    if (channel->body_size > 0) {
        lws_client_http_body_pending(wsi, true);
        lws_callback_on_writable(wsi);
    }
    return strcmp(channel->method, "GET") == 0
               ? 0
               : lws_add_http_header_content_length(wsi, channel->body_size, at, limit);
}

static int read_response(struct lws *wsi) {
    char block[LWS_PRE + READ_BYTES], *start = block + LWS_PRE;
    int size = READ_BYTES;
    lws_set_timeout(wsi, PENDING_TIMEOUT_HTTP_CONTENT, RESPONSE_SECONDS);
    return lws_http_client_read(wsi, &start, &size) < 0 ? -1 : 0;
}

// Parts the channel from its connection, so that either may be freed first.
static void detach(Channel *channel, struct lws *wsi) {
    lws_set_opaque_user_data(wsi, NULL);
    channel->wsi = NULL;
    fail(channel, ERROR_NETWORK, "The connection to %s was lost.");
}

static int on_event(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    Channel *channel = wsi ? lws_get_opaque_user_data(wsi) : NULL;
    if (!channel)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_headers(channel, wsi, in, *(unsigned char **)in + size);
    case LWS_CALLBACK_OPENSSL_PERFORM_SERVER_CERT_VERIFICATION:
        return size ? 0 : reconsider(channel, user); // `size` is OpenSSL's verdict.
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        fail_to_connect(channel, in, (int)lws_http_client_http_response(wsi));
        detach(channel, wsi);
        return 0;
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        note_opening(channel, 0);
        return 0;
    case LWS_CALLBACK_ESTABLISHED_CLIENT_HTTP:
        if (!is_socket(channel))
            note_opening(channel, (int)lws_http_client_http_response(wsi));
        return 0;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(channel, wsi, (Bytes){in, size});
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP:
        return read_response(wsi);
    case LWS_CALLBACK_RECEIVE_CLIENT_HTTP_READ:
        deliver(channel, (Bytes){in, size});
        return 0;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
    case LWS_CALLBACK_CLIENT_HTTP_WRITEABLE:
        return write_next(channel, wsi);
    case LWS_CALLBACK_COMPLETED_CLIENT_HTTP:
        if (!is_socket(channel))
            end(channel, NULL);
        return 0;
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_CLOSED_CLIENT_HTTP:
    case LWS_CALLBACK_WSI_DESTROY:
        detach(channel, wsi);
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols protocols[] = {
    {.name = SUBPROTOCOL, .callback = on_event, .rx_buffer_size = READ_BYTES},
    {0},
};

// Reading the system's authorities takes a tenth of a second, which plain links need not wait for.
static struct lws_vhost *vhost_for(Network *network, bool secure) {
    if (!network->vhosts[secure])
        network->vhosts[secure] = lws_create_vhost(
            network->lws, &(struct lws_context_creation_info){
                              .vhost_name = secure ? "secure" : "plain",
                              .port = CONTEXT_PORT_NO_LISTEN,
                              .protocols = protocols,
                              .options = secure ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0,
                              .connect_timeout_secs = CONNECT_SECONDS,
                              // Else $http_proxy is used even for this computer, despite $no_proxy.
                              .http_proxy_address = "",
                          });
    return network->vhosts[secure];
}

static void dial(Channel *channel) {
    const Link *link = &channel->link;
    char authority[LINK_BYTES];
    struct lws_client_connect_info info = {
        .context = channel->network->lws,
        .vhost = vhost_for(channel->network, link->secure),
        .address = link->host,
        .port = link->port,
        .ssl_connection = (link->secure ? LCCSCF_USE_SSL : 0) | LCCSCF_HTTP_NO_FOLLOW_REDIRECT,
        .alpn = "http/1.1",
        .host = link_authority(link, authority),
        .path = channel->path,
        .method = is_socket(channel) ? NULL : channel->method,
        .protocol = SUBPROTOCOL,
        .retry_and_idle_policy = is_socket(channel) ? &liveness : NULL,
        .opaque_user_data = channel,
        .pwsi = &channel->wsi,
    };
    channel->dialled = true;
    if (!info.vhost || !lws_client_connect_via_info(&info)) {
        channel->wsi = NULL;
        fail_to_connect(channel, NULL, 0);
    }
}

// Does what the other thread has asked for since the last look. Returns false if the channel is
// finished with. The lock is not held over calls to libwebsockets, which may call back.
static bool tend(Channel *channel) {
    pthread_mutex_lock(&channel->network->lock);
    bool abandoned = channel->abandoned, opened = channel->opened;
    bool unsent = queue_waiting(&channel->outbox) > 0;
    bool full = queue_waiting(&channel->inbox) > INBOX_BYTES;
    pthread_mutex_unlock(&channel->network->lock);

    if (abandoned && channel->wsi) {
        lws_set_opaque_user_data(channel->wsi, NULL);
        lws_set_timeout(channel->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    }
    if (abandoned)
        return false;
    if (!channel->dialled)
        dial(channel);
    if (channel->wsi && opened && unsent && is_socket(channel))
        lws_callback_on_writable(channel->wsi);
    if (channel->wsi && full != channel->throttled) {
        channel->throttled = full;
        lws_rx_flow_control(channel->wsi, !full);
    }
    return true;
}

static void forget(Network *network, Channel *channel) {
    pthread_mutex_lock(&network->lock);
    Channel **place = &network->channels;
    while (*place != channel)
        place = &(*place)->next;
    *place = channel->next;
    pthread_mutex_unlock(&network->lock);
    channel_free(channel);
}

void *wire_run(void *argument) {
    Network *network = argument;
    for (;;) {
        // The other thread only adds at the front, so the rest of the list holds still.
        pthread_mutex_lock(&network->lock);
        Channel *channel = network->channels;
        bool stopping = network->stopping;
        pthread_mutex_unlock(&network->lock);
        for (Channel *next; channel; channel = next) {
            next = channel->next;
            if (!tend(channel))
                forget(network, channel);
        }
        if (stopping)
            return NULL;
        lws_service(network->lws, 0);
    }
}

struct lws_context *wire_start(void) {
    lws_set_log_level(0, NULL);
    return lws_create_context(&(struct lws_context_creation_info){
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT,
        .port = CONTEXT_PORT_NO_LISTEN,
        .timeout_secs = CONNECT_SECONDS,
        .fd_limit_per_thread = MAX_SOCKETS,
        .pt_serv_buf_size = READ_BYTES,
        .uid = -1,
        .gid = -1,
    });
}

void wire_nudge(Network *network) {
    lws_cancel_service(network->lws);
}

void wire_stop(Network *network) {
    lws_context_destroy(network->lws);
}
