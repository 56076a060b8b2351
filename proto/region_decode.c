#include "common/limits.h"
#include "common/memory.h"
#include "proto/region.h"

enum { BATCH = 128 }; // Animals.

static bool read_start(Region *region, Reader *reader) {
    region->tracks.count = 0;
    models_reset(region->models, REGION_MODELS);
    for (uint32_t left = reader_below(reader, REGION_MODELS + 1); left > 0; left--) {
        int16_t *below = region->models[reader_below(reader, REGION_MODELS)].below;
        for (int symbol = 1; symbol < MODEL_SYMBOLS; symbol++) {
            uint32_t gap = reader_below(reader, (uint64_t)(MODEL_TOTAL - below[symbol - 1]));
            if (gap == 0)
                return false;
            below[symbol] = (int16_t)(below[symbol - 1] + (int)gap);
        }
    }
    return true;
}

static bool read_leaves(Tracks *tracks, Reader *reader) {
    int count = (int)reader_below(reader, (uint64_t)tracks->count + 1);
    Bytes gaps = reader->left;
    for (int i = 0, index = 0; i < count; i++) {
        int gap = (int)reader_below(reader, (uint64_t)(tracks->count - index));
        if (reader->failed || (i > 0 && gap == 0))
            return false;
        index += gap;
    }
    tracks_remove(tracks, gaps, count);
    return true;
}

static void read_herd(Track *track, Reader *reader) {
    track->herd = track->id + (uint32_t)unzigzag(reader_below(reader, UINT32_MAX + 1ULL));
}

static bool read_herds(Tracks *tracks, Reader *reader) {
    uint32_t index = 0;
    for (uint32_t left = reader_below(reader, (uint64_t)tracks->count + 1); left > 0; left--) {
        index += reader_below(reader, (uint32_t)tracks->count - index);
        read_herd(&tracks->items[index], reader);
    }
    return !reader->failed;
}

static bool read_entering(Tracks *entering, Reader *reader, int limit) {
    enum { LEAST_BYTES = 9 };
    entering->count =
        (int)reader_below(reader, MIN(reader->left.size / LEAST_BYTES, MAX_ANIMALS) + 1);
    RESERVE(entering->items, entering->capacity, entering->count);
    uint32_t id = 0;
    for (int i = 0; i < entering->count; i++) {
        uint32_t gap = reader_below(reader, UINT32_MAX + 1ULL - id);
        uint8_t kind = reader_byte(reader);
        if (gap == 0 || kind / 2 >= FIRST_SPECIES)
            return false;
        id += gap;
        Track *track = &entering->items[i];
        *track = (Track){.id = id, .kind = kind, .attributes = {kind / 2}};
        read_herd(track, reader);
        for (int axis = 0; axis < track_axes(track); axis++) {
            track->at[axis] = (int16_t)reader_below(reader, (uint64_t)limit);
            track->step[axis] = (int16_t)unzigzag(reader_below(reader, 2 * MAX_STEP + 1));
            track->context[axis] = (int16_t)reader_below(reader, CONTEXTS);
        }
    }
    return !reader->failed;
}

// `count` is at most BATCH. The contexts are of earlier frames, so all its models are known at
// once.
static bool read_moves(Region *region, Track *tracks, int count, Decoder *decoder, int limit) {
    uint16_t models[(BATCH + 1) * AXES] = {0}, numbers[(BATCH + 1) * AXES] = {0};
    int total = 0;
    for (const Track *track = tracks; track < tracks + count; total += track_axes(track++)) {
        Axes own = track_models(track);
        memcpy(models + total, &own, sizeof own); // The next overwrites any that is spare.
    }
    decoder_take_all(decoder, region->models, models, numbers, total);
    Axes outside = {0};
    total = 0;
    for (Track *track = tracks; track < tracks + count; total += track_axes(track++)) {
        Axes own;
        memcpy(&own, numbers + total, sizeof own);
        own = track_own(track, own);
        track_move(track, (own >> 1 & INT16_MAX) ^ -(own & 1)); // Undoes the zigzag.
        outside |= (track->at < 0) | (track->at > (int16_t)(limit - 1));
    }
    return (uint64_t)outside == 0;
}

static bool read_motion(Region *region, Bytes motion, Stride stride, int limit) {
    Track *tracks = region->tracks.items;
    int count = region->tracks.count;
    tracks_rescale(&region->tracks, stride);
    Decoder decoder = decoder_start(motion);
    for (int first = 0; stride.moved && first < count; first += BATCH)
        if (!read_moves(region, tracks + first, MIN(BATCH, count - first), &decoder, limit))
            return false;
    return true;
}

bool region_decode(Region *region, Bytes body, Stride stride, int limit) {
    Reader reader = {body};
    bool starts = reader_below(&reader, 2);
    if (starts ? !read_start(region, &reader) : region->tracks.count == 0)
        return false;
    return read_leaves(&region->tracks, &reader) && read_herds(&region->tracks, &reader) &&
           read_entering(&region->entering, &reader, limit) &&
           read_motion(region, reader.left, stride, limit) &&
           tracks_merge(&region->tracks, &region->entering);
}

bool region_decode_attributes(Region *region, Bytes body) {
    Reader reader = {body};
    for (uint32_t index = 0; reader_has_more(&reader);) {
        index += reader_below(&reader, (uint32_t)region->tracks.count - index);
        uint8_t attribute = reader_byte(&reader), value = reader_byte(&reader);
        if (reader.failed || (attribute == 0 && value >= MAX_SPECIES))
            return false;
        if (attribute < ATTRIBUTE_COUNT) // A later release may have more.
            region->tracks.items[index].attributes[attribute] = value;
    }
    return !reader.failed;
}
