// A member's place in a room: finding one, taking it, and losing it.
#include "common/clock.h"
#include "common/memory.h"
#include "net/member.h"
#include "room/message.h"

enum {
    TEACHERS_PLACES = 64,     // Past the limit.
    PLACES_OF_A_STUDENT = 16, // In one room.
};

// One who only watches is in no list, where the teacher could remove them, so ranks as an observer.
static Role rank_of(const Seat *seat) {
    return seat->watches && seat->key == ROLE_STUDENT ? ROLE_OBSERVER : seat->key;
}

// Not the oldest, which may well be the class's projector. With no venue, in any.
static Member *newest_of_rank(const Server *server, const Venue *only, Role rank) {
    Member *newest = NULL;
    for (const Venue *venue = server->venues; venue; venue = venue->next)
        for (Member *it = only && venue != only ? NULL : venue->members; it; it = it->next)
            if (rank_of(it->seat) == rank && (!newest || it->seated_at > newest->seated_at))
                newest = it;
    return newest;
}

// An observer; or else a student of the largest room, if that stays no smaller than the newcomer's.
// So however many join one room, another has its share.
static Member *who_makes_way(const Server *server, const Venue *own) {
    Member *observer = newest_of_rank(server, NULL, ROLE_OBSERVER);
    const Venue *largest = own;
    for (const Venue *venue = server->venues; venue; venue = venue->next)
        largest = venue->member_count > largest->member_count ? venue : largest;
    if (observer || largest->member_count <= own->member_count + 1)
        return observer;
    return newest_of_rank(server, largest, ROLE_STUDENT);
}

static int count_places(const Venue *venue, int64_t member) {
    int count = 0;
    for (const Member *it = venue->members; it; it = it->next)
        count += it->seat->member == member;
    return count;
}

bool members_make_place(Venue *venue, const Seat *seat, Error *err) {
    const Server *server = venue->server;
    int places = server->options.max_connections;
    if (seat->key == ROLE_STUDENT && seat->returning &&
        count_places(venue, seat->member) >= PLACES_OF_A_STUDENT)
        return FAIL(err, ERROR_FULL, "You have this room open %d times already: close one.",
                    PLACES_OF_A_STUDENT);
    if (server->seated < places + (seat->key == ROLE_TEACHER ? TEACHERS_PLACES : 0))
        return true;
    Member *other = rank_of(seat) == ROLE_OBSERVER ? NULL : who_makes_way(server, venue);
    if (!other)
        return FAIL(err, ERROR_FULL, "The server is full: it takes %d connections.", places);
    Blob *bye = message_bye(
        "full", "The server is full, and a student needed your place. Try again later.", NULL);
    member_dismiss(other, bye);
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
    venue->watcher_count += seat->watches;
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
    member->venue->watcher_count -= member->seat->watches;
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
