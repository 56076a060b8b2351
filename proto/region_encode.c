#include "common/limits.h"
#include "common/memory.h"
#include "proto/region.h"

// An animal that is further than this from where it was expected has jumped: it leaves and enters.
enum { MAX_RESIDUAL = 512 };

// Residuals on their way to the coder, which is quicker with many at once.
typedef struct {
    Coder coder;
    Code codes[256];
    int count;
} Batch;

static void batch_flush(Batch *batch) {
    coder_put_all(&batch->coder, batch->codes, batch->count);
    batch->count = 0;
}

// A rising list, written as gaps, whose length is only known at its end.
typedef struct {
    Buffer *gaps;
    int count, last;
} IndexList;

static void list_add(IndexList *list, int index) {
    buffer_put_varint(list->gaps, (uint64_t)(index - list->last));
    list->last = index;
    list->count++;
}

static void list_write(const IndexList *list, Buffer *out) {
    buffer_put_varint(out, (uint64_t)list->count);
    buffer_put(out, list->gaps->data, list->gaps->size);
}

static void write_herd(const Track *track, Buffer *out) {
    buffer_put_varint(out, zigzag((int32_t)(track->herd - track->id)));
}

static void write_entering(const Tracks *tracks, Buffer *out) {
    buffer_put_varint(out, (uint64_t)tracks->count);
    for (int i = 0; i < tracks->count; i++) {
        const Track *track = &tracks->items[i];
        buffer_put_varint(out, track->id - (i > 0 ? track[-1].id : 0));
        buffer_put_byte(out, (uint8_t)(track->stand_in * 2 + (track->axes == AXES)));
        write_herd(track, out);
        for (int axis = 0; axis < track->axes; axis++) {
            buffer_put_varint(out, track->at[axis]);
            buffer_put_varint(out, zigzag(track->step[axis]));
            buffer_put_byte(out, track->context[axis]);
        }
    }
}

static void write_start(const Region *region, Buffer *out) {
    int learnt = 0;
    for (int i = 0; i < REGION_MODELS; i++)
        learnt += !model_is_fresh(&region->models[i]);
    buffer_put_byte(out, 1);
    buffer_put_varint(out, (uint64_t)learnt);
    for (int i = 0; i < REGION_MODELS; i++) {
        const int16_t *below = region->models[i].below;
        if (model_is_fresh(&region->models[i]))
            continue;
        buffer_put_varint(out, (uint64_t)i);
        for (int symbol = 1; symbol < MODEL_SYMBOLS; symbol++)
            buffer_put_varint(out, (uint64_t)(below[symbol] - below[symbol - 1]));
    }
}

// `*last` is the index of the animal that was written before, or 0.
static void write_attributes(const uint8_t *old, const uint8_t *now, int index, int *last,
                             Buffer *out) {
    for (int attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (old[attribute] == now[attribute])
            continue;
        buffer_put_varint(out, (uint64_t)(index - *last));
        buffer_put(out, (uint8_t[]){(uint8_t)attribute, now[attribute]}, 2);
        *last = index;
    }
}

void region_encode_key(const Region *region, Buffer *out, Buffer *attributes) {
    write_start(region, out);
    buffer_put_varint(out, 0); // None leave,
    buffer_put_varint(out, 0); // and none change herd.
    write_entering(&region->tracks, out);
    for (int i = 0, last = 0; i < region->tracks.count; i++) {
        const Track *track = &region->tracks.items[i];
        write_attributes((uint8_t[ATTRIBUTE_COUNT]){track->stand_in}, track->attributes, i, &last,
                         attributes);
    }
}

static int axes_of(const SpeciesInfo *info) {
    return info->traits & TRAIT_FLIES ? AXES : AXES - 1;
}

static bool attributes_differ(const Track *track, const AnimalState *animal) {
    return memcmp(track->attributes, animal->attributes, ATTRIBUTE_COUNT) != 0;
}

// Returns whether it has attributes to be sent.
static bool enter(Tracks *entering, const AnimalState *animal, const SpeciesInfo *species,
                  int span) {
    const SpeciesInfo *info = &species[animal->species];
    RESERVE(entering->items, entering->capacity, entering->count + 1);
    Track *track = &entering->items[entering->count++];
    *track = (Track){.id = animal->id,
                     .herd = animal->herd,
                     .stand_in = (uint8_t)info->stand_in,
                     .axes = (uint8_t)axes_of(info),
                     .attributes = {(uint8_t)info->stand_in}};
    for (int axis = 0; axis < track->axes; axis++) {
        float step = animal->velocity[axis] * (float)(span * SUBPIXELS) / TICKS_PER_SECOND;
        track->at[axis] = animal->at[axis];
        track->step[axis] = (int16_t)lrintf(CLAMP(step, -MAX_STEP, MAX_STEP));
        track->context[axis] = CALM_CONTEXT;
    }
    return attributes_differ(track, animal);
}

// Codes the animal's move, unless it has jumped. `axes` is a constant, so that the loops unroll.
static inline bool follow_along(int axes, Region *region, Track *track, const AnimalState *animal,
                                Stride stride, Batch *batch) {
    int steps[AXES], residuals[AXES];
    for (int axis = 0; axis < axes; axis++) {
        steps[axis] = stride_rescale(stride, track->step[axis]);
        residuals[axis] = animal->at[axis] - track->at[axis] - steps[axis];
        if (abs(residuals[axis]) > MAX_RESIDUAL)
            return false;
    }
    if (batch->count + axes > (int)COUNT_OF(batch->codes))
        batch_flush(batch);
    Code *codes = batch->codes + batch->count;
    batch->count += axes;
    for (int axis = 0; axis < axes; axis++) {
        codes[axis] = (Code){track_model(region, track, axis), zigzag(residuals[axis])};
        track_move(track, axis, steps[axis], residuals[axis]);
    }
    return true;
}

// Returns whether the track is still that of the animal.
static bool follow(Region *region, Track *track, const AnimalState *animal, const SpeciesInfo *info,
                   Stride stride, Batch *batch) {
    if (animal->id != track->id || info->stand_in != track->stand_in ||
        axes_of(info) != track->axes)
        return false;
    if (!stride.moved)
        return memcmp(animal->at, track->at, track->axes * sizeof *track->at) == 0;
    return track->axes == AXES ? follow_along(AXES, region, track, animal, stride, batch)
                               : follow_along(AXES - 1, region, track, animal, stride, batch);
}

// Moves whole runs, and only at the end: a processor is slow to copy what it has just written.
static void drop_leavers(Tracks *tracks, const IndexList *leaves) {
    Reader gaps = {buffer_bytes(leaves->gaps)};
    int index = leaves->count > 0 ? (int)reader_varint(&gaps) : 0;
    for (int gone = 1; gone <= leaves->count; gone++) {
        int next = gone < leaves->count ? index + (int)reader_varint(&gaps) : tracks->count;
        Track *run = tracks->items + index + 1;
        memmove(run - gone, run, (size_t)(next - index - 1) * sizeof *run);
        index = next;
    }
    tracks->count -= leaves->count;
}

void region_encode(Region *region, const AnimalState *const *animals, int count,
                   const SpeciesInfo *species, Stride stride, RegionScratch *scratch, Buffer *out,
                   Buffer *attributes) {
    Tracks *tracks = &region->tracks;
    if (tracks->count == 0) { // The other end has forgotten an empty region.
        models_reset(region->models, REGION_MODELS);
        write_start(region, out);
    } else {
        buffer_put_byte(out, 0);
    }

    scratch->entering.count = 0;
    scratch->leaves.size = scratch->herds.size = scratch->motion.size = 0;
    IndexList leaves = {&scratch->leaves}, herds = {&scratch->herds};
    Batch batch = {coder_start(&scratch->motion)};
    int next = 0;
    bool changed = false; // Any attribute.
    for (int i = 0; i < tracks->count; i++) {
        Track *track = &tracks->items[i];
        while (next < count && animals[next]->id < track->id)
            changed |= enter(&scratch->entering, animals[next++], species, stride.span);
        if (next == count || !follow(region, track, animals[next], &species[animals[next]->species],
                                     stride, &batch)) {
            list_add(&leaves, i);
            continue;
        }
        if (track->herd != animals[next]->herd) {
            track->herd = animals[next]->herd;
            list_add(&herds, i - leaves.count);
            write_herd(track, herds.gaps);
        }
        changed |= attributes_differ(track, animals[next++]);
    }
    while (next < count)
        changed |= enter(&scratch->entering, animals[next++], species, stride.span);
    batch_flush(&batch);
    coder_finish(&batch.coder);
    drop_leavers(tracks, &leaves);
    tracks_merge(tracks, &scratch->entering);
    ASSERT(tracks->count == count);
    for (int i = 0, last = 0; changed && i < count; i++) {
        ASSERT(tracks->items[i].id == animals[i]->id);
        write_attributes(tracks->items[i].attributes, animals[i]->attributes, i, &last, attributes);
        memcpy(tracks->items[i].attributes, animals[i]->attributes, ATTRIBUTE_COUNT);
    }

    list_write(&leaves, out);
    list_write(&herds, out);
    write_entering(&scratch->entering, out);
    buffer_put(out, scratch->motion.data, scratch->motion.size);
}
