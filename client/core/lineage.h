// A room's branches and bookmarks, as its latest "timeline" message gave them.
#pragma once

#include <jansson.h>

#include "common/limits.h"
#include "core/message.h"

typedef struct {
    int64_t id, parent; // The first branch's parent is 0.
    int64_t tick, seq;  // Where it leaves its parent.
    int64_t first, head;
    const char *name;
    int64_t start_seq; // With `first`, the world as it was set up.
} Branch;

typedef struct {
    int64_t id, branch, tick, seq;
    const char *name;
} Bookmark;

// Owns its lists, and the message that their text is in. Starts as {0}.
typedef struct {
    json_t *message;
    int64_t branch; // The one that the room is on.
    Branch *branches;
    Bookmark *bookmarks;
    int branch_count, bookmark_count;
    int64_t mover; // The member who made the playhead's last jump, or 0.
    const char *mover_name;
} Lineage;

void lineage_read(Lineage *lineage, json_t *message);
void lineage_free(Lineage *lineage);

// NULL if there is no such branch.
Branch *lineage_branch(const Lineage *lineage, int64_t id);

// Whether a bookmark is on this branch, or in the past that it shares with its ancestors.
bool lineage_leads_through(const Lineage *lineage, int64_t branch, const Bookmark *bookmark);

// Whether deleting its branch takes the bookmark too, as no other branch has its moment.
bool lineage_is_alone_on_branch(const Lineage *lineage, const Bookmark *bookmark);

// The tick at which another branch parts from this one.
int64_t lineage_parting(const Lineage *lineage, int64_t branch, const Branch *other);
