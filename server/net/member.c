#include "net/member.h"

#include <netinet/in.h>
#include <netinet/tcp.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/text.h"

// Left alone, the kernel would queue megabytes for a slow reader, all of it stale when it arrived.
enum { KERNEL_QUEUE_BYTES = 16 << 10 };

bool member_room_of(const char *path, char room[MAX_SLUG_LENGTH + 2]) {
    PathNames names;
    bool fits = path_match("/r/*/ws", path, &names);
    text_copy(room, sizeof names.name, names.name);
    return fits;
}

void member_set_pending(Member *member) {
    pending_enter(&member->server->pending, member->socket);
    lws_set_timer_usecs(member->socket, PENDING_SECONDS * LWS_US_PER_SEC);
}

static void open_member(Server *server, struct lws *socket) {
    Member *member = NEW(Member, 1);
    member->server = server;
    member->socket = socket;
    char path[256] = "";
    lws_hdr_copy(socket, path, sizeof path, WSI_TOKEN_GET_URI);
    member_room_of(path, member->room);
    lws_set_opaque_user_data(socket, member);
    member_set_pending(member);
    setsockopt(lws_get_socket_fd(socket), IPPROTO_TCP, TCP_NOTSENT_LOWAT,
               &(int){KERNEL_QUEUE_BYTES}, sizeof(int));
    server->member_protocol = lws_get_protocol(socket);
    server->connections++;
}

static void close_member(Member *member) {
    member_withdraw(member);
    if (member->hello)
        room_message_free(member->hello);
    lws_set_opaque_user_data(member->socket, NULL);
    member->server->connections--;
    send_queue_free(&member->queue);
    buffer_free(&member->incoming);
    free(member);
}

static bool receive(Member *member, const void *piece, size_t size) {
    member->incoming_size += size;
    if (member->incoming_size > MAX_SKIPPED_BYTES) {
        member_say_close(member, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
        return false;
    }
    if (member->incoming_size <= MAX_MESSAGE_BYTES)
        buffer_put(&member->incoming, piece, size);
    if (!lws_is_final_fragment(member->socket))
        return true;

    Error fault = {0};
    if (member->incoming_size > MAX_MESSAGE_BYTES)
        error_set(&fault, ERROR_LIMIT, "A message may have %d bytes, not %zu.", MAX_MESSAGE_BYTES,
                  member->incoming_size);
    else if (!lws_frame_is_binary(member->socket))
        error_set(&fault, ERROR_INVALID, "Send MessagePack in a binary message, not text.");
    if (!member->parting)
        member_receive(member, buffer_bytes(&member->incoming), fault.message[0] ? &fault : NULL);
    member->incoming.size = member->incoming_size = 0;
    if (member->unanswered >= MAX_UNANSWERED || member->hello)
        lws_rx_flow_control(member->socket, 0);
    return true;
}

void member_count_answer(Member *member) {
    if (--member->unanswered == MAX_UNANSWERED / 2)
        lws_rx_flow_control(member->socket, 1);
}

static void time_up(Member *member) {
    if (member->hello) {
        member_set_pending(member); // Its timer has been spent on the wait.
        member_receive_hello(member);
        lws_rx_flow_control(member->socket, 1);
    } else if (!member->peer) {
        member_say_close(member, LWS_CLOSE_STATUS_POLICY_VIOLATION);
        lws_set_timeout(member->socket, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
    }
}

static void receive_pong(Member *member, const uint8_t *payload, size_t size) {
    if (size != 1) // It answers a ping of libwebsockets' own.
        return;
    send_queue_receive_pong(&member->queue, payload[0], clock_seconds());
    member_send(member);
}

static bool write_queue(Member *member) {
    if (!member_send(member) || !member->parting)
        return true;
    member_say_close(member, LWS_CLOSE_STATUS_POLICY_VIOLATION);
    return false;
}

void members_say_going_away(Server *server) {
    if (server->connections > 0)
        lws_callback_all_protocol(server->context, server->member_protocol, LWS_CALLBACK_USER);
}

int member_callback(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size) {
    (void)user;
    switch (reason) {
    case LWS_CALLBACK_ESTABLISHED:
        open_member(server_of(socket), socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        return receive(lws_get_opaque_user_data(socket), in, size) ? 0 : -1;
    case LWS_CALLBACK_RECEIVE_PONG:
        receive_pong(lws_get_opaque_user_data(socket), in, size);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return write_queue(lws_get_opaque_user_data(socket)) ? 0 : -1;
    case LWS_CALLBACK_TIMER:
        time_up(lws_get_opaque_user_data(socket));
        return 0;
    case LWS_CALLBACK_USER:
        if (lws_get_opaque_user_data(socket))
            member_say_close(lws_get_opaque_user_data(socket), LWS_CLOSE_STATUS_GOINGAWAY);
        return 0;
    case LWS_CALLBACK_CLOSED:
        if (lws_get_opaque_user_data(socket))
            close_member(lws_get_opaque_user_data(socket));
        return 0;
    default:
        return 0;
    }
}
