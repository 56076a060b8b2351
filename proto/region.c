#include "proto/region.h"

#include "common/ids.h"
#include "common/memory.h"

void region_free(Region *region) {
    free(region->tracks.items);
    free(region->entering.items);
    buffer_free(&region->leaves);
    buffer_free(&region->herds);
    buffer_free(&region->motion);
}

void tracks_rescale(Tracks *tracks, Stride stride) {
    for (int i = 0; stride.span != stride.old_span && i < tracks->count; i++)
        for (int axis = 0; axis < AXES; axis++) {
            int step = tracks->items[i].step[axis] * stride.span / stride.old_span;
            tracks->items[i].step[axis] = (int16_t)CLAMP(step, -MAX_STEP, MAX_STEP);
        }
}

// From the back, so that it needs no second list, and moves each run of old ones only once.
bool tracks_merge(Tracks *tracks, const Tracks *entering) {
    int old = tracks->count;
    tracks->count += entering->count;
    RESERVE(tracks->items, tracks->capacity, tracks->count);
    Track *items = tracks->items;
    for (int waiting = entering->count; waiting > 0; waiting--) {
        const Track *newcomer = &entering->items[waiting - 1];
        int before = (int)ids_count_below(items, (size_t)old, sizeof *items, newcomer->id);
        if (before < old && items[before].id == newcomer->id)
            return false;
        memmove(items + before + waiting, items + before, (size_t)(old - before) * sizeof *items);
        items[before + waiting - 1] = *newcomer;
        old = before;
    }
    return true;
}

void tracks_remove(Tracks *tracks, Bytes gaps, int count) {
    Reader reader = {gaps};
    int index = count > 0 ? (int)reader_varint(&reader) : 0;
    for (int gone = 1; gone <= count; gone++) {
        int next = gone < count ? index + (int)reader_varint(&reader) : tracks->count;
        Track *run = tracks->items + index + 1;
        memmove(run - gone, run, (size_t)(next - index - 1) * sizeof *run);
        index = next;
    }
    tracks->count -= count;
}
