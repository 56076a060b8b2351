// Tells each member who asks which animals are theirs. Frames do not say, as every viewer and the
// recording would pay for it.
#include "room/room_internal.h"
#include "timeline/id_set.h"
#include "timeline/share.h"

#define USUAL_GAP 1.0 // Seconds between messages, for births and deaths...
#define LEAST_GAP 0.1 // ...and after an edit.

enum { MAX_RUNS = 2000 };

static void tell(Room *room, Peer *peer) {
    const Animals *animals = &timeline_world(room->timeline)->animals;
    int64_t branch = timeline_playhead(room->timeline).at.branch;
    IdSet own = {0};
    uint64_t digest = 0;
    int count = 0;
    for (int i = 0; i < animals->count; i++) {
        if (animals->owner[i] != peer->member)
            continue;
        id_set_add_one(&own, animals->id[i]);
        digest = maths_hash(digest + (uint64_t)branch, animals->id[i]);
        count++;
    }
    if (digest != peer->own_digest) {
        json_t *runs = json_array();
        for (int i = MAX(own.count - MAX_RUNS, 0); i < own.count; i++)
            json_array_append_new(runs, json_pack("[II]", (json_int_t)own.runs[i].start,
                                                  (json_int_t)own.runs[i].end - 1));
        room_tell(room, NEWS_MINE, peer,
                  message_seal(json_pack("{ss sI si si so}", "type", "mine", "branch",
                                         (json_int_t)branch, "count", count, "placed",
                                         share_count(animals, peer->member), "animals", runs),
                               NULL));
    }
    peer->own_digest = digest;
    id_set_free(&own);
}

double ownership_work(Room *room) {
    if (!room->timeline || !room->peers ||
        (!room->ownership.urgent && room->ownership.ticks == room->counters.ticks))
        return NEVER;
    double due = room->ownership.told_at + (room->ownership.urgent ? LEAST_GAP : USUAL_GAP);
    if (clock_seconds() < due)
        return due;
    for (Peer *peer = room->peers; peer; peer = peer->next)
        if (peer->wants_own && peer->person)
            tell(room, peer);
    room->ownership.urgent = false;
    room->ownership.ticks = room->counters.ticks;
    room->ownership.told_at = clock_seconds();
    return NEVER;
}
