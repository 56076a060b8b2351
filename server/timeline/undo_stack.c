#include "timeline/undo_stack.h"

#include <string.h>

#include "common/memory.h"
#include "sim/space.h"

enum { SECTORS_ACROSS = 8, FIRST_PAGE = 128 };

static int sector_along(const Ground *ground, float pixels) {
    int tile = (int)CLAMP(pixels, 0, (float)ground->size - 1) >> TILE_SHIFT;
    return tile * SECTORS_ACROSS / ground->side;
}

static uint64_t sectors_of(const Ground *ground, Aabb box) {
    uint64_t sectors = 0;
    for (int y = sector_along(ground, box.top); y <= sector_along(ground, box.bottom); y++)
        for (int x = sector_along(ground, box.left); x <= sector_along(ground, box.right); x++)
            sectors |= 1ULL << (y * SECTORS_ACROSS + x);
    return sectors;
}

uint64_t undo_stack_sector(const Ground *ground, int slot) {
    int column = slot % ground->side, row = slot / ground->side % ground->side;
    return sectors_of(ground, aabb_at((Point){(float)column * TILE_SIZE, (float)row * TILE_SIZE}));
}

// `margin` is how far it reaches from its path, as a share of the brush's width.
static uint64_t sectors_along(const Ground *ground, const Command *edit, float margin) {
    enum { SLACK = 4 }; // Pixels, for the finest brushes and for rounding.
    const Point *points = edit->path.points;
    uint64_t sectors = 0;
    for (int i = 0; i < edit->path.count; i++) {
        Aabb box = aabb_including(aabb_at(points[MAX(i - 1, 0)]), points[i]);
        sectors |= sectors_of(ground, aabb_grown(box, edit->size * margin + SLACK));
    }
    return sectors;
}

Footprint undo_stack_footprint(const Ground *ground, const Command *edit) {
    unsigned changes = command_changes(edit);
    if (changes != CHANGES_ALL)
        changes &= ~(unsigned)CHANGES_THINGS;
    if (!(changes & (CHANGES_HEIGHTS | CHANGES_BIOMES)) ||
        command_info[edit->kind].cost != COST_BRUSH)
        return (Footprint){changes, changes ? ALL_SECTORS : 0};
    // Smoothing reads a sixth of the brush's width beyond its rim.
    if (changes & CHANGES_HEIGHTS && edit->sculpt == SCULPT_SMOOTH)
        return (Footprint){changes | CHANGES_SPREAD, sectors_along(ground, edit, 0.7F)};
    return (Footprint){changes, sectors_along(ground, edit, 0.5F)};
}

UndoStack undo_stack_new(const History *history) {
    return (UndoStack){history, history_branch(history, history->room.branch), history->room.at};
}

void undo_stack_free(UndoStack *stack) {
    free(stack->entries);
    free(stack->taken);
    *stack = (UndoStack){0};
}

void undo_stack_put_taken(Buffer *takes_back, int64_t *last, int64_t seq) {
    buffer_put_varint(takes_back, (uint64_t)(*last ? *last - seq : seq));
    *last = seq;
}

static bool add_entry(void *context, const EditRow *row) {
    UndoStack *stack = context;
    UndoEntry entry = {*row};
    entry.row.takes_back = (Bytes){0};
    Reader reader = {row->takes_back};
    while (reader_has_more(&reader)) {
        uint64_t number = reader_varint(&reader);
        if (number == 0 || number >= (uint64_t)(entry.oldest ? entry.oldest : row->at.seq) ||
            stack->taken_count == 2 * (size_t)MAX_STACK_EDITS)
            return false;
        entry.oldest = entry.oldest ? entry.oldest - (int64_t)number : (int64_t)number;
        RESERVE(stack->taken, stack->taken_capacity, stack->taken_count + 1);
        stack->taken[stack->taken_count++] = entry.oldest;
    }
    RESERVE(stack->entries, stack->capacity, stack->count + 1);
    stack->entries[stack->count++] = entry;
    stack->until = (Mark){row->at.tick, row->at.seq - 1};
    return true;
}

static int by_falling_seq(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a < b) - (a > b);
}

// An undo is read before the edits that it took back. Those that are met are struck off the list.
static void mark_undone(UndoStack *stack, int from) {
    if (stack->taken_count == 0)
        return;
    qsort(stack->taken, stack->taken_count, sizeof *stack->taken, by_falling_seq);
    size_t next = 0;
    for (UndoEntry *entry = stack->entries + from; entry < stack->entries + stack->count; entry++)
        while (next < stack->taken_count && stack->taken[next] >= entry->row.at.seq)
            entry->undone |= stack->taken[next++] == entry->row.at.seq;
    stack->taken_count -= next;
    memmove(stack->taken, stack->taken + next, stack->taken_count * sizeof *stack->taken);
}

bool undo_stack_read(UndoStack *stack, int index, Error *err) {
    while (stack->branch && index >= stack->count) {
        if (stack->count >= MAX_STACK_EDITS)
            return FAIL(err, ERROR_LIMIT, "Undo looks back through at most %d edits.",
                        MAX_STACK_EDITS);
        const Branch *branch = stack->branch;
        int from = stack->count, page = MIN(from + FIRST_PAGE, MAX_STACK_EDITS - from);
        if (!rows_visit_edits(stack->history->store, branch->id, stack->until, CHANGES_PLAYERS,
                              page, add_entry, stack, err))
            return false;
        mark_undone(stack, from);
        if (stack->count - from == page)
            continue;
        stack->branch = history_joined_parent(stack->history, branch);
        if (mark_before(branch->fork, stack->until))
            stack->until = branch->fork;
    }
    return true;
}

bool undo_stack_command(const UndoStack *stack, const UndoEntry *entry, Command *out, Error *err) {
    Buffer packed = {0};
    *out = (Command){0};
    bool ok = rows_get_command(stack->history->store, entry->row.at.seq, &packed, err) &&
              history_unpack(buffer_bytes(&packed), out, err);
    buffer_free(&packed);
    return ok;
}
