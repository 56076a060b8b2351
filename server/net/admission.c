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
static Role rank_of(const Peer *peer) {
    return peer->watches && peer->key == ROLE_STUDENT ? ROLE_OBSERVER : peer->key;
}

// Not the oldest, which may well be the class's projector. With no room handle, in any.
static Member *newest_of_rank(const Server *server, const RoomHandle *only, Role rank) {
    Member *newest = NULL;
    for (const RoomHandle *handle = server->handles; handle; handle = handle->next)
        for (Member *it = only && handle != only ? NULL : handle->members; it; it = it->next)
            if (rank_of(it->peer) == rank && (!newest || it->admitted_at > newest->admitted_at))
                newest = it;
    return newest;
}

// An observer; or else a student of the largest room, if that stays no smaller than the newcomer's.
// So however many join one room, another has its share.
static Member *who_makes_way(const Server *server, const RoomHandle *own) {
    Member *observer = newest_of_rank(server, NULL, ROLE_OBSERVER);
    const RoomHandle *largest = own;
    for (const RoomHandle *handle = server->handles; handle; handle = handle->next)
        largest = handle->member_count > largest->member_count ? handle : largest;
    if (observer || largest->member_count <= own->member_count + 1)
        return observer;
    return newest_of_rank(server, largest, ROLE_STUDENT);
}

static int count_places(const RoomHandle *handle, int64_t member) {
    int count = 0;
    for (const Member *it = handle->members; it; it = it->next)
        count += it->peer->member == member;
    return count;
}

bool members_make_place(RoomHandle *handle, const Peer *peer, Error *err) {
    const Server *server = handle->server;
    int places = server->options.max_connections;
    if (peer->key == ROLE_STUDENT && peer->returning &&
        count_places(handle, peer->member) >= PLACES_OF_A_STUDENT)
        return FAIL(err, ERROR_FULL, "You have this room open %d times already: close one.",
                    PLACES_OF_A_STUDENT);
    if (server->admitted < places + (peer->key == ROLE_TEACHER ? TEACHERS_PLACES : 0))
        return true;
    Member *other = rank_of(peer) == ROLE_OBSERVER ? NULL : who_makes_way(server, handle);
    if (!other)
        return FAIL(err, ERROR_FULL, "The server is full: it takes %d connections.", places);
    Blob *bye = message_bye(
        "full", "The server is full, and a student needed your place. Try again later.", NULL);
    member_dismiss(other, bye);
    blob_release(bye);
    return true;
}

void member_admit(Member *member, RoomHandle *handle, const Peer *peer) {
    member->handle = handle;
    member->peer = memory_copy(peer, 1, sizeof *peer);
    member->peer->connection = member;
    member->next = handle->members;
    if (member->next)
        member->next->link = &member->next;
    member->link = &handle->members;
    handle->members = member;
    handle->member_count++;
    handle->watcher_count += peer->watches;
    member->server->admitted++;
    member->admitted_at = clock_seconds();
    pending_leave(&member->server->pending, member->socket);
}

void member_withdraw(Member *member) {
    if (!member->peer)
        return;
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
    member->server->admitted--;
    member->handle->watcher_count -= member->peer->watches;
    if (--member->handle->member_count == 0)
        tile_cache_free(&member->handle->cache);
    send_queue_restart(&member->queue);
    member->peer->connection = NULL;
    room_post(member->handle->room,
              room_message_new(ROOM_MESSAGE_LEAVE, member->handle->room, member->peer));
    member->peer = NULL;
    member->welcomed = false;
    member->parting = true;
}

void member_dismiss(Member *member, Blob *bye) {
    member_withdraw(member);
    member_set_pending(member);
    send_queue_set(&member->queue, NEWS_BYE, bye);
    lws_callback_on_writable(member->socket);
}
