#include "timeline/id_set.h"

#include "common/maths.h"
#include "common/memory.h"

void id_set_free(IdSet *set) {
    free(set->runs);
    *set = (IdSet){0};
}

// The first run that ends at this id or later, or else the count.
static int find_run(const IdSet *set, uint64_t id) {
    int low = 0;
    for (int high = set->count; low < high;) {
        int middle = (low + high) / 2;
        if (set->runs[middle].end < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void id_set_add(IdSet *set, IdRun run) {
    if (run.start == run.end)
        return;
    int first = find_run(set, run.start), end = first;
    for (; end < set->count && set->runs[end].start <= run.end; end++)
        run = (IdRun){MIN(run.start, set->runs[end].start), MAX(run.end, set->runs[end].end)};
    RESERVE(set->runs, set->capacity, set->count + 1);
    memmove(set->runs + first + 1, set->runs + end, (size_t)(set->count - end) * sizeof run);
    set->count += first + 1 - end;
    set->runs[first] = run;
}

void id_set_add_all(IdSet *set, const IdSet *more) {
    for (int i = 0; i < more->count; i++)
        id_set_add(set, more->runs[i]);
}

bool id_set_has(const IdSet *set, uint32_t id) {
    int i = find_run(set, id + 1ULL);
    return i < set->count && set->runs[i].start <= id;
}

void id_set_write(const IdSet *set, Buffer *out) {
    for (int i = 0; i < set->count; i++) {
        buffer_put_varint(out, set->runs[i].start - (i ? set->runs[i - 1].end : 0));
        buffer_put_varint(out, set->runs[i].end - set->runs[i].start);
    }
}

bool id_set_read(Bytes runs, IdSet *set) {
    Reader reader = {runs};
    for (IdRun run = {0}; reader_has_more(&reader); id_set_add(set, run)) {
        run.start = run.end + reader_below(&reader, 1ULL << 32);
        run.end = run.start + reader_below(&reader, 1ULL << 32);
    }
    return !reader.failed;
}
