#include "room/encoded_frame.h"

#include "common/assert.h"
#include "common/memory.h"
#include "proto/pack.h"

EncodedFrame *encoded_frame_new(void) {
    EncodedFrame *encoded = NEW(EncodedFrame, 1);
    atomic_init(&encoded->references, 1);
    return encoded;
}

EncodedFrame *encoded_frame_retain(EncodedFrame *encoded) {
    ASSERT(encoded->references > 0);
    atomic_fetch_add(&encoded->references, 1);
    return encoded;
}

void encoded_frame_release(EncodedFrame *encoded) {
    if (!encoded || atomic_fetch_sub(&encoded->references, 1) > 1)
        return;
    buffer_free(&encoded->heads[false]);
    buffer_free(&encoded->heads[true]);
    region_lists_free(&encoded->deltas);
    region_lists_free(&encoded->keys);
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
    ASSERT((kept & fresh) == 0);
    bool still = again || encoded->still;
    frame_write_regions(&(RegionChoice){encoded->span, encoded->moved && !still,
                                        (kept | fresh) & encoded->census.peopled, fresh,
                                        &encoded->keys, still ? NULL : &encoded->deltas},
                        data);
    if ((kept | fresh) == regions_all(encoded->census.world_size))
        return;
    Buffer body = {0};
    overview_write_census(kept | fresh, encoded->census.population, &body);
    section_end(data, SECTION_CENSUS, &body);
}

void encoded_frame_write_message(const EncodedFrame *encoded, bool key, Bytes data, Buffer *out) {
    buffer_put(out, encoded->heads[key].data, encoded->heads[key].size);
    pack_data(data, out);
}
