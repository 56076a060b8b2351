// Whose animals are whose. That is kept beside the world, so that the world and its hash do not
// depend on who did what.
#include "common/ids.h"
#include "timeline/parts.h"

bool share_note(Timeline *timeline, int64_t member, uint32_t last_animal, Error *err) {
    const RoomRow *room = &timeline->history.room;
    Litter litter = {last_animal + 1, timeline->world.last_animal};
    return litter.last == last_animal || rows_put_litter(timeline->history.store, member,
                                                         room->branch, room->at.seq, litter, err);
}

typedef struct {
    const Scene *scene; // Sorted.
    int count;
} Census;

static int count_below(const Scene *scene, uint64_t id) {
    return (int)ids_count_below(scene->animals, (size_t)scene->count, sizeof(Sighting), id);
}

static void count_litter(void *context, Litter litter) {
    Census *census = context;
    census->count +=
        count_below(census->scene, litter.last + 1ULL) - count_below(census->scene, litter.first);
}

bool timeline_count_animals(Timeline *timeline, int64_t member, int *count, Error *err) {
    const History *history = &timeline->history;
    const Branch *branch = timeline_branch(timeline);
    Recorded recorded = {&timeline->recorder.scene};
    if (timeline_in_past(timeline)) {
        if (!timeline_recorded(timeline, history->room.at, &recorded, err))
            return false;
        scene_sort(recorded.scene);
    }
    Census census = {recorded.scene};
    // Animals outlive a trim, so this goes on past branches that are no longer joined.
    for (int64_t until = history->room.at.seq; branch;
         branch = history_branch(history, branch->parent)) {
        if (!rows_visit_litters(history->store, member, branch->id, until, count_litter, &census,
                                err))
            return false;
        until = MIN(until, branch->fork.seq);
    }
    *count = census.count;
    return true;
}
