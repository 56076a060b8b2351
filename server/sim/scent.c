#include "sim/scent.h"

#include "common/ids.h"
#include "common/memory.h"

const Scent *scent_of_nest(const Scents *scents, uint32_t nest) {
    size_t place = ids_count_below(scents->items, (size_t)scents->count, sizeof(Scent), nest);
    return (int)place < scents->count && scents->items[place].nest == nest ? &scents->items[place]
                                                                           : NULL;
}

void scents_copy(Scents *to, const Scents *from, int world_size) {
    *to = *from;
    for (int i = 0; i < to->count; i++)
        to->items[i].cells =
            memory_copy(from->items[i].cells, scent_cell_count(world_size), sizeof(uint16_t));
}

void scents_free(Scents *scents) {
    for (int i = 0; i < scents->count; i++)
        free(scents->items[i].cells);
    scents->count = 0;
}

void scents_follow_nests(Scents *scents, const Features *features, int world_size) {
    Scents now = {0};
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++) {
        const Site *site = features_site(features, i);
        if (site->kind != SITE_NEST || now.count == nest_limit(world_size))
            continue; // world_check() refuses more.
        Scent *scent = &now.items[now.count++];
        const Scent *known = scent_of_nest(scents, site->id);
        *scent = (Scent){site->id, known ? NULL : NEW(uint16_t, scent_cell_count(world_size))};
        if (known)
            SWAP(scent->cells, scents->items[known - scents->items].cells);
    }
    scents_free(scents);
    *scents = now;
}

// ---- As it is stored: runs, each a varint of the cells skipped, and then its sized cells

static void write_runs(const uint16_t *cells, const uint16_t *less, size_t count, Buffer *out) {
    for (size_t first = 0, end = 0, last = 0; first < count; first = ++end) {
        while (end < count && cells[end] > (less ? less[end] : 0))
            end++;
        if (end == first)
            continue;
        buffer_put_varint(out, first - last);
        buffer_put_sized(out,
                         (Bytes){(const uint8_t *)(cells + first), (end - first) * sizeof *cells});
        last = end;
    }
}

void scents_write(const Scents *these, const Scents *those, int world_size, Buffer *out) {
    Buffer runs = {0};
    for (int i = 0; i < these->count; i++, runs.size = 0) {
        const Scent *scent = &these->items[i], *other = scent_of_nest(those, scent->nest);
        write_runs(scent->cells, other ? other->cells : NULL, scent_cell_count(world_size), &runs);
        if (runs.size == 0)
            continue;
        buffer_put_varint(out, scent->nest);
        buffer_put_sized(out, buffer_bytes(&runs));
    }
    buffer_free(&runs);
}

static bool read_runs(Reader runs, uint16_t *cells, size_t count) {
    for (size_t at = 0; reader_has_more(&runs);) {
        at += reader_below(&runs, count - at);
        Bytes run = reader_sized(&runs);
        if (run.size % 2 != 0 || run.size / 2 > count - at)
            return false;
        for (size_t i = 0; i < run.size; i += 2, at++)
            cells[at] = (uint16_t)MAX(cells[at], run.data[i] | run.data[i + 1] << 8);
    }
    return !runs.failed;
}

bool scents_read(Bytes sections, Scents *scents, int world_size) {
    Reader reader = {sections};
    while (reader_has_more(&reader)) {
        const Scent *scent = scent_of_nest(scents, reader_below(&reader, 1ULL << 32));
        Reader runs = {reader_sized(&reader)};
        if (scent && !read_runs(runs, scent->cells, scent_cell_count(world_size)))
            return false;
    }
    return !reader.failed;
}
