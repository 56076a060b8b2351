#include "core/lineage.h"

#include "common/maths.h"
#include "common/memory.h"

void lineage_read(Lineage *lineage, json_t *message) {
    const json_t *branches = json_object_get(message, "branches");
    const json_t *bookmarks = json_object_get(message, "bookmarks");
    const json_t *mover = json_object_get(message, "moved_by");
    Lineage old = *lineage;
    *lineage = (Lineage){.message = json_incref(message),
                         .branch = message_whole(message, "branch"),
                         .branches = NEW(Branch, json_array_size(branches)),
                         .bookmarks = NEW(Bookmark, json_array_size(bookmarks)),
                         .mover = message_whole(mover, "member"),
                         .mover_name = message_text(mover, "name")};
    size_t index;
    const json_t *row;
    json_array_foreach (branches, index, row) {
        lineage->branches[lineage->branch_count++] = (Branch){
            message_whole(row, "id"),  message_whole(row, "parent"),   message_tick(row, "tick"),
            message_whole(row, "seq"), message_tick(row, "first"),     message_tick(row, "head"),
            message_text(row, "name"), message_whole(row, "start_seq")};
    }
    json_array_foreach (bookmarks, index, row) {
        lineage->bookmarks[lineage->bookmark_count++] = (Bookmark){
            message_whole(row, "id"), message_whole(row, "branch"), message_tick(row, "tick"),
            message_whole(row, "seq"), message_text(row, "name")};
    }
    lineage_free(&old);
}

void lineage_free(Lineage *lineage) {
    json_decref(lineage->message);
    free(lineage->branches);
    free(lineage->bookmarks);
    *lineage = (Lineage){0};
}

Branch *lineage_branch(const Lineage *lineage, int64_t id) {
    for (int i = 0; i < lineage->branch_count; i++)
        if (lineage->branches[i].id == id)
            return &lineage->branches[i];
    return NULL;
}

typedef struct {
    int64_t tick, seq;
} BranchSpan;

static BranchSpan earlier(BranchSpan a, BranchSpan b) {
    return a.tick < b.tick || (a.tick == b.tick && a.seq < b.seq) ? a : b;
}

// The last point of an ancestor that a branch has. Its tick is -1 if that is no ancestor.
static BranchSpan shared_with(const Lineage *lineage, int64_t branch, int64_t ancestor) {
    BranchSpan reach = {INT64_MAX, INT64_MAX};
    const Branch *at = lineage_branch(lineage, branch);
    // The count ends a loop of parents, which no sound server sends.
    for (int left = lineage->branch_count; at && left > 0; left--) {
        if (at->id == ancestor)
            return reach;
        reach = earlier(reach, (BranchSpan){at->tick, at->seq});
        at = lineage_branch(lineage, at->parent);
    }
    return (BranchSpan){-1};
}

bool lineage_leads_through(const Lineage *lineage, int64_t branch, const Bookmark *bookmark) {
    BranchSpan mark = {bookmark->tick, bookmark->seq};
    BranchSpan first = earlier(mark, shared_with(lineage, branch, bookmark->branch));
    return first.tick == mark.tick && first.seq == mark.seq;
}

bool lineage_is_alone_on_branch(const Lineage *lineage, const Bookmark *bookmark) {
    for (const Branch *it = lineage->branches; it < lineage->branches + lineage->branch_count; it++)
        if (it->parent && (it->id == bookmark->branch || it->parent == bookmark->branch) &&
            (bookmark->tick < it->tick || (bookmark->tick == it->tick && bookmark->seq <= it->seq)))
            return false;
    return true;
}

int64_t lineage_parting(const Lineage *lineage, int64_t branch, const Branch *other) {
    int64_t first = other->first;
    const Branch *at = other;
    for (int left = lineage->branch_count; at && left > 0; left--) {
        BranchSpan mine = shared_with(lineage, branch, at->id);
        if (mine.tick >= 0) {
            int64_t tick = earlier(mine, shared_with(lineage, other->id, at->id)).tick;
            return CLAMP(tick, first, other->head);
        }
        at = lineage_branch(lineage, at->parent);
    }
    return first;
}
