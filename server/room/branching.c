// Gets the past ready for a branch, a tick at a time, so that the room goes on answering. An edit
// that needs it waits, with all that its peer sends after it, and the playhead stands still.
#include "room/room_internal.h"

#define REST_SECONDS 0.5 // Whoever pauses in the past for so long may well be about to edit it.

static bool is_ready(const Room *room) {
    return !room->timeline || timeline_fork_is_prepared(room->timeline);
}

bool branching_holds(Room *room, const RoomMessage *message) {
    Peer *peer = message->peer;
    if (peer->awaits_branch && room->branch_awaited)
        return true;
    peer->awaits_branch = message->kind == ROOM_MESSAGE_COMMAND && !message->packed &&
                          peer->joined && !is_ready(room) &&
                          timeline_would_fork(room->timeline, &message->command, peer->member) &&
                          permission_would_allow(room, peer, &message->command);
    room->branch_awaited |= peer->awaits_branch;
    return peer->awaits_branch;
}

double branching_work(Room *room) {
    if (is_ready(room)) {
        bool was_awaited = room->branch_awaited;
        room->branch_awaited = false;
        return was_awaited ? 0 : NEVER;
    }
    double due = room->editors > 0 && !room->moving ? room->published_at + REST_SECONDS : NEVER;
    if (!room->branch_awaited && clock_seconds() < due)
        return due;
    bool done = timeline_prepare_fork(room->timeline, &room->abandon);
    room->ticks_dropped = done ? 0 : room->ticks_dropped + 1;
    return 0;
}
