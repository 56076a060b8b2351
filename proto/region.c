#include "proto/region.h"

#include "common/memory.h"

void region_scratch_free(RegionScratch *scratch) {
    free(scratch->entering.items);
    buffer_free(&scratch->leaves);
    buffer_free(&scratch->herds);
    buffer_free(&scratch->motion);
}

// From the back, so that it needs no second list, and stops once the last newcomer is placed.
bool tracks_merge(Tracks *tracks, const Tracks *entering) {
    int old = tracks->count, waiting = entering->count;
    tracks->count += waiting;
    RESERVE(tracks->items, tracks->capacity, tracks->count);
    while (waiting > 0) {
        const Track *newcomer = &entering->items[waiting - 1];
        Track *place = &tracks->items[old + waiting - 1];
        if (old > 0 && tracks->items[old - 1].id == newcomer->id)
            return false;
        if (old > 0 && tracks->items[old - 1].id > newcomer->id) {
            *place = tracks->items[--old];
        } else {
            *place = *newcomer;
            waiting--;
        }
    }
    return true;
}
