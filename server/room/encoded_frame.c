#include "room/encoded_frame.h"

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/pack.h"

EncodedFrame *encoded_frame_new(void) {
    EncodedFrame *encoded = NEW(EncodedFrame, 1);
    atomic_init(&encoded->references, 1);
    return encoded;
}

EncodedFrame *encoded_frame_retain(EncodedFrame *encoded) {
    atomic_fetch_add(&encoded->references, 1);
    return encoded;
}

void encoded_frame_release(EncodedFrame *encoded) {
    if (!encoded || atomic_fetch_sub(&encoded->references, 1) > 1)
        return;
    buffer_free(&encoded->heads[false]);
    buffer_free(&encoded->heads[true]);
    buffer_free(&encoded->deltas);
    buffer_free(&encoded->keys);
    buffer_free(&encoded->whole);
    for (int level = 0; level < HERD_LEVELS; level++)
        blob_release(encoded->herds[level].body);
    scenery_free(&encoded->scenery);
    scenery_free(&encoded->whole_follows);
    tile_pyramid_release(encoded->pyramid);
    free(encoded);
}

void encoded_frame_write_animals(const EncodedFrame *encoded, RegionSet kept, RegionSet fresh,
                                 bool again, Buffer *data) {
    bool still = again || encoded->still;
    Bytes deltas[MAX_REGIONS], keys[MAX_REGIONS];
    section_index(buffer_bytes(&encoded->deltas), deltas);
    section_index(buffer_bytes(&encoded->keys), keys);
    Buffer body = {0};
    frame_start_animals(encoded->span, encoded->moved && !still, &body);
    for (RegionSet left = (kept | fresh) & encoded->census.peopled; left; left &= left - 1) {
        int region = regions_first(left);
        section_put(&body, (unsigned)region,
                    regions_have(fresh, region) ? keys[region]
                    : still                     ? frame_still_region()
                                                : deltas[region]);
    }
    section_end(data, SECTION_ANIMALS, &body);
    if ((kept | fresh) == regions_all(encoded->census.world_size))
        return;
    overview_write_census(kept | fresh, encoded->census.population, &body);
    section_end(data, SECTION_CENSUS, &body);
}

void encoded_frame_write_message(const EncodedFrame *encoded, bool key, Bytes data, Buffer *out) {
    buffer_put(out, encoded->heads[key].data, encoded->heads[key].size);
    pack_data(data, out);
}
