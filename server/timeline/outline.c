// The branches and bookmarks as people see and name them.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "timeline/timeline_internal.h"

bool outline_name_branch(Timeline *timeline, const Command *command, Error *err) {
    Branch *branch = history_visible(&timeline->history, command->branch, err);
    if (!branch)
        return false;
    TEXT_COPY(branch->name, command->name);
    timeline->revision++;
    return rows_put_branch(timeline->history.store, branch, err);
}

bool outline_add_bookmark(Timeline *timeline, const Command *command, Error *err) {
    History *history = &timeline->history;
    RoomRow *room = &history->room;
    Bookmark bookmark = {.branch = command->branch == ABSENT ? room->branch : command->branch};
    const Branch *branch = history_visible(history, bookmark.branch, err);
    if (!branch)
        return false;
    if (timeline->bookmark_count >= MAX_BOOKMARKS)
        return FAIL(err, ERROR_FULL, "A room holds at most %d bookmarks.", MAX_BOOKMARKS);
    Mark wanted = {command->tick, command->seq};
    if (wanted.tick == ABSENT && bookmark.branch == room->branch)
        wanted = (Mark){room->at.tick, wanted.seq == ABSENT ? room->at.seq : wanted.seq};
    if (!history_nearest(history, branch, wanted.tick, wanted.seq, &bookmark.at, err))
        return false;

    bookmark.id = ++room->last_bookmark;
    if (command->name[0])
        TEXT_COPY(bookmark.name, command->name);
    else
        snprintf(bookmark.name, sizeof bookmark.name, "Bookmark %" PRId64, bookmark.id);
    RESIZE(timeline->bookmarks, timeline->bookmark_count + 1);
    timeline->bookmarks[timeline->bookmark_count++] = bookmark;
    timeline->revision++;
    return rows_put_bookmark(history->store, &bookmark, err);
}

bool outline_delete_bookmark(Timeline *timeline, int64_t id, Error *err) {
    for (int i = 0; i < timeline->bookmark_count; i++) {
        Bookmark *bookmark = &timeline->bookmarks[i];
        if (bookmark->id != id)
            continue;
        memmove(bookmark, bookmark + 1, (--timeline->bookmark_count - i) * sizeof *bookmark);
        timeline->revision++;
        return rows_delete_bookmark(timeline->history.store, id, err);
    }
    return FAIL(err, ERROR_NOT_FOUND, "There is no bookmark %" PRId64 ".", id);
}

// A branch whose parent has been deleted hangs from the nearest ancestor that has not, at the
// point where their histories part.
static json_t *describe_branch(const History *history, const Branch *branch, Mark start) {
    const Branch *link = branch, *parent;
    while ((parent = history_branch(history, link->parent)) && parent->hidden)
        link = parent;
    Mark fork = parent ? link->fork : (Mark){0};
    return json_pack("{sI ss so* sI sI sI sI sI}", "id", (json_int_t)branch->id, "name",
                     branch->name, "parent", parent ? json_integer(parent->id) : NULL, "tick",
                     (json_int_t)fork.tick, "seq", (json_int_t)fork.seq, "first",
                     (json_int_t)start.tick, "head", (json_int_t)branch->head.tick, "start_seq",
                     (json_int_t)start.seq);
}

// Parents come before their children, so one pass finds where every history starts.
static json_t *describe_branches(const History *history, Error *err) {
    json_t *list = json_array();
    Mark *starts = NEW(Mark, history->count);
    for (int i = 0; list && i < history->count; i++) {
        const Branch *branch = &history->branches[i];
        const Branch *parent = history_joined_parent(history, branch);
        if (parent) {
            starts[i] = starts[parent - history->branches];
        } else if (!history_start(history, branch, &starts[i], err)) {
            json_decref(list);
            list = NULL;
        }
        if (list && !branch->hidden)
            json_array_append_new(list, describe_branch(history, branch, starts[i]));
    }
    free(starts);
    return list;
}

static json_t *describe_bookmark(const Bookmark *bookmark) {
    return json_pack("{sI ss sI sI sI}", "id", (json_int_t)bookmark->id, "name", bookmark->name,
                     "branch", (json_int_t)bookmark->branch, "tick", (json_int_t)bookmark->at.tick,
                     "seq", (json_int_t)bookmark->at.seq);
}

json_t *timeline_outline(Timeline *timeline, Error *err) {
    const History *history = &timeline->history;
    json_int_t mover = history->room.moved_by;
    char name[NAME_BYTES];
    if (!timeline_get_name(timeline, mover, name, err))
        return NULL;
    json_t *branches = describe_branches(history, err);
    if (!branches)
        return NULL;
    json_t *bookmarks = json_array();
    for (int i = 0; i < timeline->bookmark_count; i++)
        json_array_append_new(bookmarks, describe_bookmark(&timeline->bookmarks[i]));
    json_t *moved_by =
        mover == NO_MEMBER ? NULL : json_pack("{sI ss}", "member", mover, "name", name);
    return json_pack("{ss sI so so so*}", "type", "timeline", "branch",
                     (json_int_t)history->room.branch, "branches", branches, "bookmarks", bookmarks,
                     "moved_by", moved_by);
}

int64_t timeline_outline_revision(const Timeline *timeline) {
    return timeline->revision;
}

int timeline_spare_branches(const Timeline *timeline) {
    return MAX_BRANCHES - timeline->history.count;
}

int timeline_spare_bookmarks(const Timeline *timeline) {
    return MAX_BOOKMARKS - timeline->bookmark_count;
}

int64_t timeline_ticks_lived(const Timeline *timeline) {
    int64_t ticks = 0;
    for (int i = 0; i < timeline->history.count; i++) {
        const Branch *branch = &timeline->history.branches[i];
        ticks += branch->head.tick - branch->fork.tick;
    }
    return ticks;
}
