// A member's place in a room: finding one, taking it, and losing it.
#include "common/clock.h"
#include "common/memory.h"
#include "net/member.h"
#include "room/message.h"

enum { TEACHERS_PLACES = 64 }; // Past the limit.

// Not the oldest, which may well be the class's projector.
static Member *newest_observer(const Server *server) {
    Member *newest = NULL;
    for (const Venue *venue = server->venues; venue; venue = venue->next)
        for (Member *it = venue->members; it; it = it->next)
            if (it->seat->key == ROLE_OBSERVER && (!newest || it->seated_at > newest->seated_at))
                newest = it;
    return newest;
}

bool members_make_place(Server *server, Role key, Error *err) {
    int places = server->options.max_connections;
    if (server->seated < places + (key == ROLE_TEACHER ? TEACHERS_PLACES : 0))
        return true;
    Member *observer = key == ROLE_OBSERVER ? NULL : newest_observer(server);
    if (!observer)
        return FAIL(err, ERROR_LIMIT, "The server is full: it takes %d connections.", places);
    Blob *bye = message_bye(
        "full", "The server is full, and a student needed your place. Try again later.", NULL);
    member_dismiss(observer, bye);
    blob_release(bye);
    return true;
}

void member_seat(Member *member, Venue *venue, const Seat *seat) {
    member->venue = venue;
    member->seat = memory_copy(seat, 1, sizeof *seat);
    member->seat->connection = member;
    member->next = venue->members;
    if (member->next)
        member->next->link = &member->next;
    member->link = &venue->members;
    venue->members = member;
    venue->member_count++;
    member->server->seated++;
    member->seated_at = clock_seconds();
    porch_leave(&member->server->porch, member->socket);
}

void member_unseat(Member *member) {
    if (!member->seat)
        return;
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
    member->server->seated--;
    if (--member->venue->member_count == 0)
        atlas_free(&member->venue->atlas);
    feed_restart(&member->feed);
    member->seat->connection = NULL;
    room_post(member->venue->room, letter_new(LETTER_LEAVE, member->venue->room, member->seat));
    member->seat = NULL;
    member->welcomed = false;
    member->parting = true;
}

void member_dismiss(Member *member, Blob *bye) {
    member_unseat(member);
    member_to_porch(member);
    feed_set(&member->feed, NEWS_BYE, bye);
    lws_callback_on_writable(member->socket);
}
