// A member's send queue, on its way to the socket.
//
// With a thousand members, system calls are most of what the server does. So all that is due goes
// in one write, framed here, and at once: asking libwebsockets when to write would take three more.
#include "common/clock.h"
#include "net/member.h"

enum {
    TURN_BYTES = 64 << 10, // Before the others have theirs.
    FINAL_BINARY = 0x82,   // The first byte of a frame, in RFC 6455.
    FINAL_CLOSE = 0x88,
    FINAL_PING = 0x89,
};

static void put_frame(Buffer *out, uint8_t kind, Bytes payload) {
    int length_bytes = payload.size < 126 ? 0 : payload.size <= UINT16_MAX ? 2 : 8;
    buffer_put_byte(out, kind);
    buffer_put_byte(out, (uint8_t)(length_bytes == 0   ? payload.size
                                   : length_bytes == 2 ? 126
                                                       : 127));
    while (length_bytes-- > 0)
        buffer_put_byte(out, (uint8_t)((uint64_t)payload.size >> 8 * length_bytes));
    buffer_put(out, payload.data, payload.size);
}

static void put_probe(Member *member, double now, Buffer *out) {
    Congestion *congestion = &member->queue.congestion;
    if (member->welcomed && congestion_probe(congestion, now))
        put_frame(out, FINAL_PING, (Bytes){&congestion->probe.number, 1});
}

// Returns whether that was all.
static bool gather(Member *member, Buffer *out) {
    Buffer *packed = &member->server->message;
    TileCache *cache = member->peer ? &member->handle->cache : NULL;
    double now = clock_seconds();
    if (!member->queue.congestion
             .heard) // With nothing before it, this one times the bare round trip.
        put_probe(member, now, out);
    Taken taken = TAKEN_OTHER;
    while (taken != TAKEN_NOTHING && out->size < TURN_BYTES) {
        packed->size = 0;
        taken = send_queue_take(&member->queue, cache, now, packed);
        if (taken != TAKEN_NOTHING)
            put_frame(out, FINAL_BINARY, buffer_bytes(packed));
        if (taken == TAKEN_ANSWER)
            member_count_answer(member);
        member->server->bytes_sent += packed->size;
    }
    put_probe(member, now, out);
    return taken == TAKEN_NOTHING;
}

// One at a time, so that however fast a member pans, the room hears only as fast as it listens.
static void post_interest(Member *member) {
    const Interest *interest = &member->queue.viewer.interest;
    if (!member->welcomed || member->interest_changed ||
        interest_same(interest, &member->told_interest))
        return;
    RoomMessage *message =
        room_message_new(ROOM_MESSAGE_INTEREST, member->handle->room, member->peer);
    message->interest = member->told_interest = *interest;
    member->interest_changed = true;
    room_post(message->room, message);
}

bool member_send(Member *member) {
    // While it is not being read from, nor are its pongs. That it reads must do in their place.
    bool reads = !lws_partial_buffered(member->socket) && !member->said_close;
    if (reads && member->unanswered > MAX_UNANSWERED / 2) {
        lws_validity_confirmed(member->socket);
        congestion_waive(&member->queue.congestion);
    }
    Buffer *out = &member->server->outgoing;
    out->size = 0;
    buffer_extend(out, LWS_PRE);
    bool done = reads && gather(member, out);
    size_t size = out->size - LWS_PRE;
    if (size > 0 && lws_write(member->socket, out->data + LWS_PRE, size, LWS_WRITE_RAW) < 0)
        lws_set_timeout(member->socket, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
    else if (!done || member->parting)
        lws_callback_on_writable(member->socket);
    post_interest(member);
    return done && size == 0;
}

void member_say_close(Member *member, enum lws_close_status status) {
    Buffer *out = &member->server->outgoing;
    out->size = 0;
    buffer_extend(out, LWS_PRE);
    put_frame(out, FINAL_CLOSE, (Bytes){(uint8_t[]){(uint8_t)(status >> 8), (uint8_t)status}, 2});
    if (!member->said_close && !lws_partial_buffered(member->socket))
        lws_write(member->socket, out->data + LWS_PRE, out->size - LWS_PRE, LWS_WRITE_RAW);
    member->said_close = true;
}

void members_nudge(RoomHandle *handle) {
    for (Member *member = handle->members; member; member = member->next)
        if (member->queue.waiting)
            member_send(member);
}
