// A member's feed, on its way to the socket.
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
    Gauge *gauge = &member->feed.gauge;
    if (member->welcomed && gauge_probe(gauge, now))
        put_frame(out, FINAL_PING, (Bytes){&gauge->probe.number, 1});
}

// Returns whether that was all.
static bool gather(Member *member, Buffer *out) {
    Buffer *message = &member->server->message;
    Atlas *atlas = member->seat ? &member->venue->atlas : NULL;
    double now = clock_seconds();
    if (!member->feed.gauge.heard) // With nothing before it, this one times the bare round trip.
        put_probe(member, now, out);
    Taken taken = TAKEN_OTHER;
    while (taken != TAKEN_NOTHING && out->size < TURN_BYTES) {
        message->size = 0;
        taken = feed_take(&member->feed, atlas, now, message);
        if (taken != TAKEN_NOTHING)
            put_frame(out, FINAL_BINARY, buffer_bytes(message));
        if (taken == TAKEN_ANSWER)
            member_count_answer(member);
        member->server->bytes_sent += message->size;
    }
    put_probe(member, now, out);
    return taken == TAKEN_NOTHING;
}

// One at a time, so that however fast a member pans, the room hears only as fast as it listens.
static void post_wish(Member *member) {
    const Wish *wish = &member->feed.viewer.wish;
    if (!member->welcomed || member->wishing || wish_same(wish, &member->wished))
        return;
    Letter *letter = letter_new(LETTER_WISH, member->venue->room, member->seat);
    letter->wish = member->wished = *wish;
    member->wishing = true;
    room_post(letter->room, letter);
}

bool member_speak(Member *member) {
    // While it is not being read from, nor are its pongs. That it reads must do in their place.
    bool reads = !lws_partial_buffered(member->socket) && !member->said_close;
    if (reads && member->unanswered > MAX_UNANSWERED / 2) {
        lws_validity_confirmed(member->socket);
        gauge_waive(&member->feed.gauge);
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
    post_wish(member);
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

void members_nudge(Venue *venue) {
    for (Member *member = venue->members; member; member = member->next)
        if (member->feed.waiting)
            member_speak(member);
}
