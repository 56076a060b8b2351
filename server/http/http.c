#include "http/http.h"

#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/text.h"
#include "http/page.h"
#include "http/routes.h"
#include "net/member.h"
#include "proto/tables.h"
#include "terrain/import.h"

enum {
    MAX_UPLOADS_AT_ONCE = 2, // Fewer than the workers, so that other requests go on.
    MAX_QUERY_VALUES = 16,
    LINGER_SECONDS = 5,
};

const struct lws_protocol_vhost_options *http_safety_headers(const Options *options) {
    static char policy[256 + sizeof options->embed_sites];
    static const struct lws_protocol_vhost_options headers[] = {
        {headers + 1, .name = "content-security-policy:", .value = policy},
        {headers + 2, .name = "x-content-type-options:", .value = "nosniff"},
        {headers + 3, .name = "referrer-policy:", .value = "no-referrer"},
        {headers + 4, .name = "cross-origin-resource-policy:", .value = "same-origin"},
        {.name = "permissions-policy:", .value = "camera=(), microphone=(), geolocation=()"},
    };
    snprintf(policy, sizeof policy,
             "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
             "form-action 'self'; frame-ancestors 'self'%s",
             options->embed_sites);
    return headers;
}

static const char *header(struct lws *socket, enum lws_token_indexes token, char *out,
                          int capacity) {
    if (lws_hdr_copy(socket, out, capacity, token) < 0)
        text_copy(out, (size_t)capacity, "too.long");
    return out;
}

static json_t *read_query(struct lws *socket) {
    json_t *query = json_object();
    char pair[1024];
    for (int i = 0; i < MAX_QUERY_VALUES && lws_hdr_copy_fragment(socket, pair, sizeof pair,
                                                                  WSI_TOKEN_HTTP_URI_ARGS, i) >= 0;
         i++) {
        text_make_printable(pair);
        size_t length = strcspn(pair, "=");
        json_object_setn_new(query, pair, length,
                             json_string(pair + length + (pair[length] == '=')));
    }
    return query;
}

static void read_key(Exchange *exchange) {
    char value[KEY_BYTES + 16] = "";
    header(exchange->socket, WSI_TOKEN_HTTP_AUTHORIZATION, value, sizeof value);
    size_t length = strlen("Bearer "); // Any other scheme is meant for a proxy in front.
    if (strncasecmp(value, "Bearer ", length) == 0)
        TEXT_COPY(exchange->key, value + length + strspn(value + length, " "));
}

static void read_wishes(Exchange *exchange) {
    char value[256] = "";
    struct lws *socket = exchange->socket;
    exchange->wants_page =
        strstr(header(socket, WSI_TOKEN_HTTP_ACCEPT, value, sizeof value), "text/html");
    const char *gzip =
        strstr(header(socket, WSI_TOKEN_HTTP_ACCEPT_ENCODING, value, sizeof value), "gzip");
    const char *weight = gzip ? gzip + strlen("gzip") + strspn(gzip + strlen("gzip"), "; ") : "";
    exchange->takes_gzip = gzip && (strncmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0);
    header(socket, WSI_TOKEN_HTTP_IF_NONE_MATCH, exchange->known_tags, sizeof exchange->known_tags);
}

static bool check_site(struct lws *socket, Error *err) {
    const Server *server = server_of(socket);
    char host[300] = "", origin[300] = "";
    return guard_check_site(header(socket, WSI_TOKEN_HOST, host, sizeof host),
                            header(socket, WSI_TOKEN_ORIGIN, origin, sizeof origin), server->names,
                            err);
}

static bool lacks_tls(struct lws *socket) {
    const Server *server = server_of(socket);
    return server->tls.certificate && !lws_is_ssl(socket);
}

// For those who type the address with no "https". The path has been unescaped, so goes into a
// header only if it is plain.
static void lead_to_tls(Exchange *exchange, const char *host, const char *path) {
    Response *response = &exchange->response;
    bool plain = path[0] == '/' && !path[strspn(path, "abcdefghijklmnopqrstuvwxyz0123456789/-_.")];
    buffer_printf(&response->text, "https://%s%.200s", host, plain ? path : "/");
    *response =
        (Response){307, "text/plain", "location:", buffer_text(&response->text), response->text};
    exchange_send(exchange);
}

// Returns 0, or the status to refuse it with.
static int check_body(Exchange *exchange, bool has_length, Error *err) {
    size_t limit = exchange->route->body_limit;
    if (limit > 0 && !has_length &&
        lws_hdr_total_length(exchange->socket, WSI_TOKEN_HTTP_TRANSFER_ENCODING) > 0)
        return error_set(err, ERROR_INVALID, "The request needs a Content-Length."), 411;
    if (limit == MAX_IMAGE_BYTES && !decode_check_length(exchange->body_left, err))
        return 413;
    if (exchange->body_left > limit)
        return error_set(err, ERROR_LIMIT,
                         "That is too large: %zu bytes, where the limit is %zu %s.",
                         exchange->body_left, limit >> (limit < 1 << 20 ? 10 : 20),
                         limit < 1 << 20 ? "KB" : "MB"),
               413;
    if (limit < MAX_IMAGE_BYTES)
        return 0;
    if (exchange->server->uploads >= MAX_UPLOADS_AT_ONCE)
        return error_set(err, ERROR_TOO_FAST, "Other uploads are under way: try again soon."), 429;
    exchange->server->uploads += exchange->uploading = true;
    return 0;
}

static Exchange *new_exchange(struct lws *socket) {
    Exchange *exchange = NEW(Exchange, 1);
    exchange->server = server_of(socket);
    exchange->socket = socket;
    lws_set_opaque_user_data(socket, exchange);
    return exchange;
}

static void begin(struct lws *socket, const char *path) {
    Exchange *exchange = new_exchange(socket);
    exchange->query = read_query(socket);
    read_key(exchange);
    read_wishes(exchange);
    if (keys_is_teachers(&exchange->server->keys, exchange->key)) // Its upload may be a long one.
        pending_leave(&exchange->server->pending, socket);

    char *uri, text[32] = "";
    int uri_length, method = lws_http_get_uri_and_method(socket, &uri, &uri_length);
    exchange->only_head = method == LWSHUMETH_HEAD;
    long long length = 0;
    bool has_length = text_to_integer(
        header(socket, WSI_TOKEN_HTTP_CONTENT_LENGTH, text, sizeof text), 0, INT64_MAX, &length);
    exchange->body_left = has_length ? (size_t)length : 0;

    Error err;
    char host[300] = "";
    header(socket, WSI_TOKEN_HOST, host, sizeof host);
    if (lacks_tls(socket) && check_site(socket, &err)) {
        lead_to_tls(exchange, host, path);
        return;
    }
    exchange->pins_tls = lws_is_ssl(socket) && guard_may_pin(host, exchange->server->names);
    if (method == LWSHUMETH_GET && page_mend_link(exchange, path)) {
        exchange_send(exchange);
        return;
    }
    PathNames names;
    int status = routes_find(exchange->only_head ? LWSHUMETH_GET : method, path, &exchange->route,
                             &names, &err);
    TEXT_COPY(exchange->name, names.name);
    TEXT_COPY(exchange->leaf, names.leaf);
    if (status == 405) {
        routes_list_methods(path, exchange->scratch, sizeof exchange->scratch);
        exchange->response = (Response){.header = "allow:", .value = exchange->scratch};
    }
    // A teacher's route is refused before its body, which may be large, is read.
    if (!status && (!check_site(socket, &err) ||
                    (exchange->route->role == ROLE_TEACHER && !exchange_check_key(exchange, &err))))
        status = 403;
    if (!status)
        status = check_body(exchange, has_length, &err);
    if (status) {
        exchange_refuse_with(exchange, status, &err);
    } else if (exchange->body_left == 0) {
        exchange_dispatch_in_turn(exchange);
    } else if (lws_hdr_total_length(socket, WSI_TOKEN_HTTP_EXPECT) > 0) {
        uint8_t line[LWS_PRE + 32];
        int size = snprintf((char *)line + LWS_PRE, sizeof line - LWS_PRE,
                            "HTTP/1.1 100 Continue\r\n\r\n");
        lws_write(socket, line + LWS_PRE, (size_t)size, LWS_WRITE_HTTP_HEADERS);
    }
}

static void take_body(Exchange *exchange, const void *piece, size_t size) {
    size = MIN(size, exchange->body_left);
    if (size == 0)
        return;
    exchange->body_left -= size;
    if (exchange->ready) { // It has been refused.
        if (exchange->body_left == 0)
            lws_callback_on_writable(exchange->socket);
        return;
    }
    buffer_put(&exchange->body, piece, size);
    if (exchange->body_left == 0)
        exchange_dispatch_in_turn(exchange);
}

static bool write_head(Exchange *exchange) {
    const Response *response = &exchange->response;
    char length[24];
    snprintf(length, sizeof length, "%zu", response->body.size);
    const char *const headers[][2] = {
        {"content-type:", response->type},
        {"content-length:", response->status == 304 ? NULL : length},
        {"content-encoding:", response->encoding},
        {"etag:", response->tag[0] ? response->tag : NULL},
        {"vary:", response->tag[0] ? "accept-encoding" : NULL},
        {"cache-control:", response->caching ? response->caching : "no-cache"},
        {"strict-transport-security:", exchange->pins_tls ? "max-age=2592000" : NULL}, // 30 days.
        {"connection:", "close"},
        {response->header, response->value},
    };
    uint8_t head[LWS_PRE + 2048], *at = head + LWS_PRE, *end = head + sizeof head;
    int failed = lws_add_http_header_status(exchange->socket, (unsigned)response->status, &at, end);
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        failed |= headers[i][1] &&
                  lws_add_http_header_by_name(exchange->socket, (const uint8_t *)headers[i][0],
                                              (const uint8_t *)headers[i][1],
                                              (int)strlen(headers[i][1]), &at, end);
    exchange->head_sent = true;
    exchange->sent = exchange->only_head ? response->body.size : 0;
    return !failed &&
           lws_finalize_write_http_header(exchange->socket, head + LWS_PRE, &at, end) == 0;
}

// Returns false to close the connection, which carries one request.
static bool write_more(Exchange *exchange) {
    if (!exchange->ready)
        return true;
    Bytes body = exchange->response.body;
    if (exchange->head_sent && exchange->sent == body.size) {
        // Closing on a body that is still coming would reset the connection, and lose the answer.
        lws_set_timeout(exchange->socket, PENDING_TIMEOUT_HTTP_CONTENT, LINGER_SECONDS);
        return exchange->body_left > 0;
    }
    lws_set_timeout(exchange->socket, PENDING_TIMEOUT_HTTP_CONTENT, HTTP_QUIET_SECONDS);
    lws_callback_on_writable(exchange->socket);
    if (!exchange->head_sent)
        return write_head(exchange);

    Buffer *out = &exchange->server->outgoing;
    size_t size = MIN(body.size - exchange->sent, HTTP_PIECE_BYTES);
    out->size = 0;
    memcpy(buffer_extend(out, LWS_PRE + size) + LWS_PRE, body.data + exchange->sent, size);
    exchange->sent += size;
    exchange->server->bytes_sent += size;
    return lws_write(exchange->socket, out->data + LWS_PRE, size,
                     exchange->sent == body.size ? LWS_WRITE_HTTP_FINAL : LWS_WRITE_HTTP) >= 0;
}

static void end(struct lws *socket) {
    Exchange *exchange = lws_get_opaque_user_data(socket);
    if (!exchange)
        return;
    lws_set_opaque_user_data(socket, NULL);
    exchange->socket = NULL;
    if (!exchange->held)
        exchange_free(exchange);
}

// Returns 0 to let the upgrade go on, or 1 having refused it.
static int confirm_upgrade(struct lws *socket, char *to) {
    char text[256] = "", room[MAX_SLUG_LENGTH + 2];
    if (strcasecmp(to, "websocket") != 0) {
        to[0] = '\0'; // The only way to decline an offer of HTTP/2, and go on with the request.
        return 0;
    }
    Error err;
    if (lacks_tls(socket))
        lws_return_http_status(socket, 400, "This server has TLS: use wss.");
    else if (!check_site(socket, &err))
        lws_return_http_status(socket, 403,
                               "The Host or the Origin is not this server's: see --hosts.");
    else if (!member_room_of(header(socket, WSI_TOKEN_GET_URI, text, sizeof text), room))
        lws_return_http_status(socket, 404, "The WebSocket is at /r/ROOM/ws.");
    else if (!strstr(header(socket, WSI_TOKEN_PROTOCOL, text, sizeof text), SUBPROTOCOL))
        lws_return_http_status(socket, 400, "Ask for the subprotocol " SUBPROTOCOL ".");
    else
        return 0;
    return 1;
}

int http_callback(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                  size_t size) {
    switch (reason) {
    case LWS_CALLBACK_OPENSSL_LOAD_EXTRA_SERVER_VERIFY_CERTS: // Once, with OpenSSL's context.
        tls_serve(&server_of(socket)->tls, user);
        return 0;
    case LWS_CALLBACK_SERVER_NEW_CLIENT_INSTANTIATED:
        pending_accept(&server_of(socket)->pending, socket, server_of(socket)->admitted);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY: // Of WebSockets too.
        pending_leave(&server_of(socket)->pending, socket);
        return 0;
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return confirm_upgrade(socket, in);
    case LWS_CALLBACK_HTTP:
        if (lws_get_opaque_user_data(socket))
            return -1;
        begin(socket, in);
        return 0;
    case LWS_CALLBACK_HTTP_BODY:
        if (lws_get_opaque_user_data(socket))
            take_body(lws_get_opaque_user_data(socket), in, size);
        return 0;
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return !lws_get_opaque_user_data(socket) || write_more(lws_get_opaque_user_data(socket))
                   ? 0
                   : -1;
    case LWS_CALLBACK_TIMER:
        if (lws_get_opaque_user_data(socket))
            exchange_dispatch(lws_get_opaque_user_data(socket));
        return 0;
    case LWS_CALLBACK_ESTABLISHED: // A WebSocket that asked for the protocol "http".
        return -1;
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
    case LWS_CALLBACK_CLOSED_HTTP:
        end(socket);
        return 0;
    default:
        return 0;
    }
}
