// Dropping history for good: a branch, or all that is before a tick.
#include <inttypes.h>
#include <string.h>

#include "timeline/checkpoint.h"
#include "timeline/timeline_internal.h"

// Whether any branch shares this one's history, and if so, how far.
static bool find_last_fork(const History *history, const Branch *branch, Mark *last) {
    bool shared = false;
    *last = branch->first;
    for (int i = 0; i < history->count; i++) {
        const Branch *child = &history->branches[i];
        if (child->parent != branch->id || !child->joined)
            continue;
        shared = true;
        if (mark_before(*last, child->fork))
            *last = child->fork;
    }
    return shared;
}

// Its children share nothing with it, and are only shown under it.
static bool remove_branch(History *history, int index, Error *err) {
    Branch gone = history->branches[index];
    history->count--;
    memmove(&history->branches[index], &history->branches[index + 1],
            (history->count - index) * sizeof gone);
    for (int i = index; i < history->count; i++) {
        Branch *child = &history->branches[i];
        if (child->parent != gone.id)
            continue;
        child->parent = gone.parent;
        child->fork = gone.fork;
        if (!rows_put_branch(history->store, child, err))
            return false;
    }
    return rows_delete_branch(history->store, gone.id, err);
}

static bool cut_back(History *history, Branch *branch, Mark head, Error *err) {
    if (mark_same(branch->head, head))
        return true;
    branch->head = head;
    return rows_drop_after(history->store, branch->id, head, err) &&
           chunk_finish_at(history->store, (HistoryPosition){branch->id, head}, err) &&
           rows_put_branch(history->store, branch, err);
}

// Children come after their parents, so going from the end sees each child settled first.
static bool drop_unshared(Timeline *timeline, Error *err) {
    History *history = &timeline->history;
    for (int i = history->count - 1; i >= 0; i--) {
        Branch *branch = &history->branches[i];
        Mark last;
        if (branch->hidden &&
            !(find_last_fork(history, branch, &last) ? cut_back(history, branch, last, err)
                                                     : remove_branch(history, i, err)))
            return false;
    }
    fork_forget(timeline); // It may be reading what has gone.
    timeline->revision++;
    timeline->shrinking = true;
    return recorder_flush(&timeline->recorder, err) && tiling_drop_unused(history->store, err);
}

// Whether a branch's lineage has a moment, which is named by the eldest branch that has it.
static bool shares(const History *history, const Branch *branch, const Branch *origin, Mark mark) {
    return !branch->hidden && !mark_before(branch->head, mark) &&
           history_origin(history, branch, mark) == origin;
}

// A bookmark lasts for as long as any branch has its moment, and prefers the current one.
static bool move_bookmarks(Timeline *timeline, const Branch *deleted, Error *err) {
    const History *history = &timeline->history;
    for (int i = timeline->bookmark_count - 1; i >= 0; i--) {
        Bookmark *bookmark = &timeline->bookmarks[i];
        if (bookmark->branch != deleted->id)
            continue;
        const Branch *origin = history_origin(history, deleted, bookmark->at);
        const Branch *home = timeline_branch(timeline);
        for (int next = 0; home && !shares(history, home, origin, bookmark->at); next++)
            home = next < history->count ? &history->branches[next] : NULL;
        if (home)
            bookmark->branch = home->id;
        if (!(home ? rows_put_bookmark(history->store, bookmark, err)
                   : outline_delete_bookmark(timeline, bookmark->id, err)))
            return false;
    }
    return true;
}

bool prune_branch(Timeline *timeline, int64_t id, Error *err) {
    History *history = &timeline->history;
    Branch *branch = history_visible(history, id, err);
    if (!branch)
        return false;
    if (id == history->room.branch)
        return FAIL(err, ERROR_CONFLICT,
                    "The room is on branch %" PRId64 ". Check out another before deleting it.", id);
    branch->hidden = true;
    branch->name[0] = '\0';
    return (rows_put_branch(history->store, branch, err) && move_bookmarks(timeline, branch, err) &&
            drop_unshared(timeline, err)) ||
           timeline_spoil(timeline, err);
}

// Keeps from the last checkpoint from which the mark can be reached.
static bool trim_branch(History *history, Branch *branch, Mark until, Error *err) {
    if (!mark_before(branch->first, until))
        return true;
    Mark needed;
    CheckpointRow keep;
    if (!history_nearest(history, branch, until.tick, until.seq, &needed, err) ||
        !rows_get_checkpoint(history->store, branch->id, needed, &keep, NULL, err))
        return false;
    if (mark_before(branch->first, keep.at))
        branch->first = keep.at;
    branch->joined = false;
    return rows_drop_before(history->store, branch->id, branch->first, err) &&
           rows_put_branch(history->store, branch, err);
}

// Lets the current lineage start at one of its marks. At the head, a new chunk starts there too, so
// that no older frame keeps its ground in the file. Where the world cannot be had exactly, as in
// damaged history, the cut falls at the checkpoint before.
static bool prepare_cut(Timeline *timeline, Mark mark, Error *err) {
    const Branch *branch = timeline_branch(timeline);
    Store *store = timeline->history.store;
    if (mark_same(mark, branch->head))
        return recorder_start_branch(&timeline->recorder, &timeline->world, err) &&
               recorder_finish_chunk(&timeline->recorder, err);
    Rebuilt there;
    if (!timeline_rebuild(timeline, branch, mark, &there, err))
        return err->code != ERROR_STORAGE;
    Tiling tiling = tiling_new(&timeline->history.room);
    bool ok = there.current || !there.exact ||
              (tiling_save(&tiling, store, &there.world.ground, err) &&
               checkpoint_save(store, history_position(&timeline->history, branch, mark).owner,
                               &(CheckpointRow){mark, RULES_VERSION}, &there.world, &tiling, err));
    tiling_free(&tiling);
    world_free(&there.world);
    return ok;
}

// Those before `cut` go, and any others whose moments have.
static bool trim_bookmarks(Timeline *timeline, Mark cut, Error *err) {
    const History *history = &timeline->history;
    for (int i = timeline->bookmark_count - 1; i >= 0; i--) {
        const Bookmark *bookmark = &timeline->bookmarks[i];
        Mark first = history_first(history, history_branch(history, bookmark->branch));
        if ((mark_before(bookmark->at, first) || mark_before(bookmark->at, cut)) &&
            !outline_delete_bookmark(timeline, bookmark->id, err))
            return false;
    }
    return true;
}

static bool trim_all(Timeline *timeline, const Command *trim, Error *err) {
    History *history = &timeline->history;
    Mark cut = {0};
    if (!timeline_pack_up(timeline, err) ||
        (trim->seq != ABSENT &&
         (!history_nearest(history, timeline_branch(timeline), trim->tick, trim->seq, &cut, err) ||
          !prepare_cut(timeline, cut, err))))
        return false;
    Mark until = {trim->tick, cut.tick == trim->tick ? cut.seq : MAX(trim->seq, 0)};
    for (int i = 0; i < history->count; i++)
        if (!trim_branch(history, &history->branches[i], until, err))
            return false;
    return trim_bookmarks(timeline, mark_earlier(cut, until), err) && drop_unshared(timeline, err);
}

bool prune_before(Timeline *timeline, const Command *trim, int64_t member, Error *err) {
    if (!trim_all(timeline, trim, err))
        return timeline_spoil(timeline, err);
    Mark first = history_first(&timeline->history, timeline_branch(timeline));
    if (mark_before(timeline->history.room.at, first))
        playback_jump(timeline, first, member);
    return true;
}
