#include "timeline/ledger.h"

#include <string.h>

#include "common/memory.h"
#include "sim/space.h"

enum { ZONES_ACROSS = 8, FIRST_PAGE = 128 };

static int zone_along(const Ground *ground, float pixels) {
    int tile = (int)CLAMP(pixels, 0, (float)ground->size - 1) >> TILE_SHIFT;
    return tile * ZONES_ACROSS / ground->side;
}

static uint64_t zones_of(const Ground *ground, Box box) {
    uint64_t zones = 0;
    for (int y = zone_along(ground, box.top); y <= zone_along(ground, box.bottom); y++)
        for (int x = zone_along(ground, box.left); x <= zone_along(ground, box.right); x++)
            zones |= 1ULL << (y * ZONES_ACROSS + x);
    return zones;
}

uint64_t ledger_zone(const Ground *ground, int slot) {
    int column = slot % ground->side, row = slot / ground->side % ground->side;
    return zones_of(ground, box_at((Point){(float)column * TILE_SIZE, (float)row * TILE_SIZE}));
}

// `margin` is how far it reaches from its path, as a share of the brush's width.
static uint64_t zones_along(const Ground *ground, const Command *edit, float margin) {
    enum { SLACK = 4 }; // Pixels, for the finest brushes and for rounding.
    const Point *points = edit->path.points;
    uint64_t zones = 0;
    for (int i = 0; i < edit->path.count; i++) {
        Box box = box_including(box_at(points[MAX(i - 1, 0)]), points[i]);
        zones |= zones_of(ground, box_grown(box, edit->size * margin + SLACK));
    }
    return zones;
}

Reach ledger_reach(const Ground *ground, const Command *edit) {
    switch (edit->kind) {
    case CMD_PAINT:
        return (Reach){ASPECT_BIOMES, zones_along(ground, edit, 0.5F)};
    case CMD_FILL:
        return (Reach){ASPECT_BIOMES, ALL_ZONES};
    case CMD_SCULPT:
        if (edit->sculpt == SCULPT_SMOOTH) // It reads a sixth of the width beyond its rim.
            return (Reach){ASPECT_HEIGHTS | ASPECT_SPREADS, zones_along(ground, edit, 0.7F)};
        return (Reach){ASPECT_HEIGHTS, zones_along(ground, edit, 0.5F)};
    case CMD_WAYPOINT:
    case CMD_CLEAR_WAYPOINT:
    case CMD_SET:
    case CMD_EDGE:
    case CMD_FORAGING:
    case CMD_HABITAT:
    case CMD_NEWCOMERS:
    case CMD_MODEL:
        return (Reach){ASPECT_SETTINGS, ALL_ZONES};
    case CMD_RESTORE:
        return (Reach){ASPECT_HEIGHTS | ASPECT_BIOMES | ASPECT_SETTINGS | ASPECT_THINGS, ALL_ZONES};
    default:
        return (Reach){0};
    }
}

Ledger ledger_new(const History *history) {
    return (Ledger){history, history_branch(history, history->room.branch), history->room.at};
}

void ledger_free(Ledger *ledger) {
    free(ledger->deeds);
    free(ledger->taken);
    *ledger = (Ledger){0};
}

void ledger_put_taken(Buffer *takes_back, int64_t *last, int64_t seq) {
    buffer_put_varint(takes_back, (uint64_t)(*last ? *last - seq : seq));
    *last = seq;
}

static bool add_deed(void *context, const EditRow *row) {
    Ledger *ledger = context;
    Deed deed = {*row};
    deed.row.takes_back = (Bytes){0};
    Reader reader = {row->takes_back};
    while (reader_has_more(&reader)) {
        uint64_t number = reader_varint(&reader);
        if (number == 0 || number >= (uint64_t)(deed.oldest ? deed.oldest : row->at.seq) ||
            ledger->taken_count == 2 * (size_t)MAX_LEDGER_EDITS)
            return false;
        deed.oldest = deed.oldest ? deed.oldest - (int64_t)number : (int64_t)number;
        RESERVE(ledger->taken, ledger->taken_capacity, ledger->taken_count + 1);
        ledger->taken[ledger->taken_count++] = deed.oldest;
    }
    RESERVE(ledger->deeds, ledger->capacity, ledger->count + 1);
    ledger->deeds[ledger->count++] = deed;
    ledger->until = (Mark){row->at.tick, row->at.seq - 1};
    return true;
}

static int by_falling_seq(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a < b) - (a > b);
}

// An undo is read before the edits that it took back. Those that are met are struck off the list.
static void mark_undone(Ledger *ledger, int from) {
    if (ledger->taken_count == 0)
        return;
    qsort(ledger->taken, ledger->taken_count, sizeof *ledger->taken, by_falling_seq);
    size_t next = 0;
    for (Deed *deed = ledger->deeds + from; deed < ledger->deeds + ledger->count; deed++)
        while (next < ledger->taken_count && ledger->taken[next] >= deed->row.at.seq)
            deed->undone |= ledger->taken[next++] == deed->row.at.seq;
    ledger->taken_count -= next;
    memmove(ledger->taken, ledger->taken + next, ledger->taken_count * sizeof *ledger->taken);
}

bool ledger_read(Ledger *ledger, int index, Error *err) {
    while (ledger->branch && index >= ledger->count) {
        if (ledger->count >= MAX_LEDGER_EDITS)
            return FAIL(err, ERROR_LIMIT, "Undo looks back through at most %d edits.",
                        MAX_LEDGER_EDITS);
        const Branch *branch = ledger->branch;
        int from = ledger->count, page = MIN(from + FIRST_PAGE, MAX_LEDGER_EDITS - from);
        if (!rows_visit_edits(ledger->history->store, branch->id, ledger->until, page, add_deed,
                              ledger, err))
            return false;
        mark_undone(ledger, from);
        if (ledger->count - from == page)
            continue;
        ledger->branch = history_joined_parent(ledger->history, branch);
        if (mark_before(branch->fork, ledger->until))
            ledger->until = branch->fork;
    }
    return true;
}

bool ledger_command(const Ledger *ledger, const Deed *deed, Command *out, Error *err) {
    Buffer packed = {0};
    *out = (Command){0};
    bool ok = rows_get_command(ledger->history->store, deed->row.at.seq, &packed, err) &&
              history_unpack(buffer_bytes(&packed), out, err);
    buffer_free(&packed);
    return ok;
}
