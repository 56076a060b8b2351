#include "socket.h"

#include <assert.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "proto/tables.h"

enum { BINARY = 0x82, CLOSE = 0x88, PING = 0x89, PONG = 0x8a, MASKED = 0x80 };
enum { READ_BYTES = 64 << 10 };

static void put(const Socket *socket, Buffer *bytes) {
    if (send(socket->descriptor, bytes->data, bytes->size, MSG_NOSIGNAL) != (ssize_t)bytes->size)
        shutdown(socket->descriptor, SHUT_RDWR); // The next read reports it.
    buffer_free(bytes);
}

// A mask of zeros leaves the payload as it is. No command is too long for two bytes of length.
static void put_frame(const Socket *socket, uint8_t kind, Bytes payload) {
    Buffer frame = {0};
    buffer_put(&frame, (uint8_t[]){kind, (uint8_t)(MASKED | MIN(payload.size, 126))}, 2);
    if (payload.size >= 126)
        buffer_put(&frame, (uint8_t[]){(uint8_t)(payload.size >> 8), (uint8_t)payload.size}, 2);
    buffer_put(&frame, (uint8_t[4]){0}, 4);
    buffer_put(&frame, payload.data, payload.size);
    put(socket, &frame);
}

static void *open_socket(void *context, const Link *link) {
    Socket *it = context;
    it->descriptor = socket(AF_INET, SOCK_STREAM, 0);
    it->opened = false;
    struct sockaddr_in address = {AF_INET, htons((uint16_t)link->port), {htonl(INADDR_LOOPBACK)}};
    assert(it->descriptor >= 0);
    it->readable = connect(it->descriptor, (struct sockaddr *)&address, sizeof address) != 0;
    setsockopt(it->descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    epoll_ctl(it->poller, EPOLL_CTL_ADD, it->descriptor,
              &(struct epoll_event){EPOLLIN, {.ptr = it->owner}});
    Buffer request = {0};
    buffer_printf(&request,
                  "GET /r/%s/ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Protocol: " SUBPROTOCOL "\r\n\r\n",
                  link->room);
    put(it, &request);
    return it;
}

static void send_message(void *socket, Bytes message) {
    put_frame(socket, BINARY, message);
}

// Returns false if the connection is lost.
static bool read_more(Socket *socket) {
    Buffer *incoming = &socket->incoming;
    if (socket->taken > 0)
        memmove(incoming->data, incoming->data + socket->taken, incoming->size - socket->taken);
    incoming->size -= socket->taken;
    socket->taken = 0;
    uint8_t block[READ_BYTES];
    ssize_t size = recv(socket->descriptor, block, sizeof block, MSG_DONTWAIT);
    socket->readable = false;
    if (size <= 0)
        return size < 0 && errno == EAGAIN;
    buffer_put(incoming, block, (size_t)size);
    socket->bytes += (uint64_t)size;
    return true;
}

// The server never splits a message into fragments.
static bool take_frame(Socket *socket, uint8_t *kind, Bytes *payload) {
    Reader reader = {
        {socket->incoming.data + socket->taken, socket->incoming.size - socket->taken}};
    *kind = reader_byte(&reader);
    size_t size = reader_byte(&reader);
    int length_bytes = size == 126 ? 2 : size == 127 ? 8 : 0;
    for (int i = 0; i < length_bytes; i++)
        size = (i > 0 ? size << 8 : 0) | reader_byte(&reader);
    *payload = reader_take(&reader, size);
    if (!reader.failed)
        socket->taken = socket->incoming.size - reader.left.size;
    return !reader.failed;
}

static ChannelEvent lose(Error *err) {
    error_set(err, ERROR_NETWORK, "The connection was lost.");
    return CHANNEL_FAILED;
}

static ChannelEvent next_event(void *context, Buffer *data, Error *err) {
    Socket *socket = context;
    if (socket->readable && !read_more(socket))
        return lose(err);
    if (socket->incoming.size == 0)
        return CHANNEL_QUIET;
    if (!socket->opened) {
        const uint8_t *end = memmem(socket->incoming.data, socket->incoming.size, "\r\n\r\n", 4);
        socket->opened = end;
        socket->taken = end ? (size_t)(end + 4 - socket->incoming.data) : 0;
        return end ? CHANNEL_OPENED : CHANNEL_QUIET;
    }
    uint8_t kind;
    for (Bytes payload; take_frame(socket, &kind, &payload);) {
        if (kind == CLOSE)
            return lose(err);
        if (kind == PING) {
            put_frame(socket, PONG, payload);
        } else if (socket->admits(socket->owner, payload)) {
            buffer_set(data, payload);
            return CHANNEL_DATA;
        }
    }
    return CHANNEL_QUIET;
}

static void close_socket(void *context) {
    Socket *socket = context;
    close(socket->descriptor);
    buffer_free(&socket->incoming);
    socket->taken = 0;
}

SocketApi socket_transport(Socket *socket) {
    return (SocketApi){socket, open_socket, send_message, next_event, close_socket};
}
