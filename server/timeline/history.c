#include "timeline/history.h"

#include <inttypes.h>
#include <string.h>

#include "common/assert.h"
#include "common/memory.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/pack.h"

static bool branch_is_sound(const History *history, const Branch *branch) {
    const Branch *parent = history_branch(history, branch->parent);
    if (branch->id > history->room.last_branch || branch->head.seq > history->room.last_seq ||
        mark_before(branch->head, branch->first) || (branch->parent && !parent))
        return false;
    return !branch->joined ||
           (parent && mark_same(branch->first, branch->fork) &&
            !mark_before(branch->fork, parent->first) && !mark_before(parent->head, branch->fork));
}

bool history_open(History *history, const char *path, StoreMode mode, Error *err) {
    *history = (History){store_open(path, mode, &room_schema, err)};
    if (!history->store || !rows_get_room(history->store, &history->room, err) ||
        !rows_get_branches(history->store, &history->branches, &history->count, err))
        return false;
    for (int i = 0; i < history->count; i++)
        if (!branch_is_sound(history, &history->branches[i]))
            return DAMAGED(err, "branch %" PRId64 " makes no sense", history->branches[i].id);

    const Branch *current = history_visible(history, history->room.branch, err);
    Mark at = history->room.at, nearest;
    if (!current)
        return DAMAGED(err, "the current branch is missing");
    return history_nearest(history, current, at.tick, at.seq, &nearest, err) &&
           (mark_same(nearest, at) || DAMAGED(err, "the playhead is not on its branch"));
}

void history_close(History *history) {
    store_close(history->store);
    free(history->branches);
    *history = (History){0};
}

bool history_bookmarks(const History *history, Bookmark **out, int *count, Error *err) {
    if (!rows_get_bookmarks(history->store, out, count, err))
        return false;
    for (int i = 0; i < *count; i++) {
        const Bookmark *bookmark = &(*out)[i];
        if (bookmark->id > history->room.last_bookmark ||
            !history_visible(history, bookmark->branch, err))
            return DAMAGED(err, "bookmark %" PRId64 " makes no sense", bookmark->id);
    }
    return true;
}

bool history_blame(const char *path, Error *err) {
    const char *slash = strrchr(path, '/'); // Members see this, and need not know the folder.
    error_prefix(err, "%s", slash && slash[1] ? slash + 1 : path);
    return false;
}

static int compare_with_id(const void *key, const void *item) {
    int64_t id = *(const int64_t *)key, other = ((const Branch *)item)->id;
    return (id > other) - (id < other);
}

Branch *history_branch(const History *history, int64_t id) {
    if (!history->branches)
        return NULL;
    return bsearch(&id, history->branches, (size_t)history->count, sizeof(Branch), compare_with_id);
}

Branch *history_visible(const History *history, int64_t id, Error *err) {
    Branch *branch = history_branch(history, id);
    if (branch && !branch->hidden)
        return branch;
    error_set(err, ERROR_NOT_FOUND, "There is no branch %" PRId64 ".", id);
    return NULL;
}

Branch *history_add(History *history, const Branch *branch) {
    ASSERT(history->count == 0 || branch->id > history->branches[history->count - 1].id);
    RESIZE(history->branches, history->count + 1);
    history->branches[history->count] = *branch;
    return &history->branches[history->count++];
}

Branch *history_joined_parent(const History *history, const Branch *branch) {
    return branch->joined ? history_branch(history, branch->parent) : NULL;
}

static const Branch *root_of(const History *history, const Branch *branch) {
    while (branch->joined)
        branch = history_joined_parent(history, branch);
    return branch;
}

Mark history_first(const History *history, const Branch *branch) {
    return root_of(history, branch)->first;
}

bool history_start(const History *history, const Branch *branch, Mark *out, Error *err) {
    const Branch *root = root_of(history, branch);
    int64_t seq;
    return rows_last_set_up(history->store, root->id, root->first.tick, CHANGES_PLAYERS, &seq,
                            err) &&
           history_nearest(history, branch, root->first.tick, MAX(seq, root->first.seq), out, err);
}

static const Branch *reader_of(const History *history, const Branch *branch, Mark mark) {
    while (branch->joined && mark_before(mark, branch->first))
        branch = history_joined_parent(history, branch);
    return branch;
}

HistoryPosition history_position(const History *history, const Branch *branch, Mark mark) {
    ASSERT(branch && history_branch(history, branch->id));
    return (HistoryPosition){reader_of(history, branch, mark)->id, mark};
}

const Branch *history_origin(const History *history, const Branch *branch, Mark mark) {
    while (branch->joined && !mark_before(branch->first, mark))
        branch = history_joined_parent(history, branch);
    return branch;
}

bool history_nearest(const History *history, const Branch *branch, int64_t tick, int64_t seq,
                     Mark *out, Error *err) {
    Mark wanted = {MAX(tick, history_first(history, branch).tick), seq == ABSENT ? INT64_MAX : seq};
    if (tick == ABSENT)
        wanted.tick = branch->head.tick;
    if (!mark_before(wanted, branch->head)) {
        *out = branch->head;
        return true;
    }
    const Branch *owner = reader_of(history, branch, wanted);
    int64_t last_edit;
    if (!rows_last_edit(history->store, owner->id, wanted, &last_edit, err))
        return false;
    *out = (Mark){wanted.tick, MAX(last_edit, owner->first.seq)};
    return out->seq <= branch->head.seq || DAMAGED(err, "the command log is out of order");
}

bool history_next(const History *history, HistoryPosition *position, Command *edit, Error *err) {
    Buffer packed = {0};
    int64_t seq, member = NO_MEMBER;
    bool ok = rows_next_edit(history->store, position->owner, position->mark, &seq, &member,
                             &packed, err) &&
              (!seq || !edit || history_unpack(buffer_bytes(&packed), edit, err));
    buffer_free(&packed);
    if (edit)
        edit->owner = member;
    if (ok && seq)
        position->mark.seq = seq;
    else if (ok)
        position->mark.tick++;
    return ok;
}

bool history_sample(const History *history, HistoryPosition position, Sample *out, Error *err) {
    Buffer data = {0};
    bool ok = rows_get_sample(history->store, position.owner, position.mark.tick, &data, err) &&
              (sample_read(buffer_bytes(&data), out) ||
               DAMAGED(err, "the sample for tick %" PRId64 " makes no sense", position.mark.tick));
    buffer_free(&data);
    return ok;
}

void history_pack(const Command *command, Buffer *out) {
    json_t *map = command_to_map(command);
    pack_message(map, NULL, out);
    json_decref(map);
}

bool history_unpack(Bytes packed, Command *out, Error *err) {
    Error cause;
    json_t *map = unpack_message(packed, NULL, &cause);
    bool ok = map && command_from_map(map, out, &cause);
    json_decref(map);
    return ok || DAMAGED(err, "in a stored command, %s", cause.message);
}
