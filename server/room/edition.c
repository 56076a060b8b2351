#include "room/edition.h"

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/pack.h"

Edition *edition_new(void) {
    Edition *edition = NEW(Edition, 1);
    atomic_init(&edition->references, 1);
    return edition;
}

Edition *edition_retain(Edition *edition) {
    atomic_fetch_add(&edition->references, 1);
    return edition;
}

void edition_release(Edition *edition) {
    if (!edition || atomic_fetch_sub(&edition->references, 1) > 1)
        return;
    buffer_free(&edition->heads[false]);
    buffer_free(&edition->heads[true]);
    buffer_free(&edition->deltas);
    buffer_free(&edition->keys);
    buffer_free(&edition->whole);
    for (int level = 0; level < HERD_LEVELS; level++)
        blob_release(edition->herds[level].body);
    scenery_free(&edition->scenery);
    scenery_free(&edition->whole_follows);
    sheet_release(edition->sheet);
    free(edition);
}

void edition_write_animals(const Edition *edition, RegionSet kept, RegionSet fresh, bool again,
                           Buffer *data) {
    bool still = again || edition->still;
    Bytes deltas[MAX_REGIONS], keys[MAX_REGIONS];
    section_index(buffer_bytes(&edition->deltas), deltas);
    section_index(buffer_bytes(&edition->keys), keys);
    Buffer body = {0};
    frame_start_animals(edition->span, edition->moved && !still, &body);
    for (RegionSet left = (kept | fresh) & edition->census.peopled; left; left &= left - 1) {
        int region = regions_first(left);
        section_put(&body, (unsigned)region,
                    regions_have(fresh, region) ? keys[region]
                    : still                     ? frame_still_region()
                                                : deltas[region]);
    }
    section_end(data, SECTION_ANIMALS, &body);
    if ((kept | fresh) == regions_all(edition->census.world_size))
        return;
    overview_write_census(kept | fresh, edition->census.population, &body);
    section_end(data, SECTION_CENSUS, &body);
}

void edition_write_message(const Edition *edition, bool key, Bytes data, Buffer *out) {
    buffer_put(out, edition->heads[key].data, edition->heads[key].size);
    pack_data(data, out);
}
