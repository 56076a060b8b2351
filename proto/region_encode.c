#include "common/limits.h"
#include "common/memory.h"
#include "proto/region.h"

// A residual that is coded as this or more, a power of 2, is a jump: the animal leaves and enters.
enum { JUMP = 1024 };

enum { BATCH = 256 }; // Animals, whose residuals the coder is quicker to take all at once.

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
        buffer_put_byte(out, track->kind);
        write_herd(track, out);
        for (int axis = 0; axis < track_axes(track); axis++) {
            buffer_put_varint(out, (uint64_t)track->at[axis]);
            buffer_put_varint(out, zigzag(track->step[axis]));
            buffer_put_byte(out, (uint8_t)track->context[axis]);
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
        write_attributes((uint8_t[ATTRIBUTE_COUNT]){track->kind / 2}, track->attributes, i, &last,
                         attributes);
    }
}

static bool attributes_differ(const Track *track, const AnimalState *animal) {
    return memcmp(track->attributes, animal->attributes, ATTRIBUTE_COUNT) != 0;
}

// Returns whether it has attributes to be sent.
static bool enter(Tracks *entering, const AnimalState *animal, const uint8_t *kinds, int span) {
    RESERVE(entering->items, entering->capacity, entering->count + 1);
    Track *track = &entering->items[entering->count++];
    uint8_t kind = kinds[animal->species];
    *track =
        (Track){.id = animal->id, .herd = animal->herd, .kind = kind, .attributes = {kind / 2}};
    for (int axis = 0; axis < track_axes(track); axis++) {
        float step = animal->velocity[axis] * (float)(span * SUBPIXELS) / TICKS_PER_SECOND;
        track->at[axis] = (int16_t)animal->at[axis];
        track->step[axis] = (int16_t)lrintf(CLAMP(step, -MAX_STEP, MAX_STEP));
        track->context[axis] = CALM_CONTEXT;
    }
    return attributes_differ(track, animal);
}

// One region's frame in the making.
typedef struct {
    const uint8_t *kinds;
    bool moved;
    bool changed; // Any attribute.
    IndexList leaves, herds;
    Coder coder;
} Delta;

// Codes the moves of a batch of tracks, as far as each is still that of the animal beside it, and
// returns how many that is. Little else happens in most frames, so this loop does little else.
static int follow(Delta *delta, Region *region, int first, const AnimalState *const *animals,
                  int count) {
    uint16_t models[(BATCH + 1) * AXES], numbers[(BATCH + 1) * AXES];
    const uint8_t *kinds = delta->kinds;
    const bool moved = delta->moved;
    const uint64_t too_far = moved ? (uint64_t)((Axes){0} - JUMP) : UINT64_MAX;
    Track *tracks = region->tracks.items + first;
    int done = 0, coded = 0;
    for (Track *track = tracks; done < count; done++, track++) {
        const AnimalState *animal = animals[done];
        Axes at;
        memcpy(&at, animal->at, sizeof at);
        Axes residual = track_own(track, at) - track->at - (moved ? track->step : (Axes){0});
        Axes number = (residual + residual) ^ residual >> 15; // As zigzag().
        if (animal->id != track->id || kinds[animal->species] != track->kind ||
            (uint64_t)number & too_far)
            break;
        if (attributes_differ(track, animal))
            delta->changed = true;
        if (__builtin_expect(track->herd != animal->herd, 0)) {
            track->herd = animal->herd;
            list_add(&delta->herds, first + done - delta->leaves.count);
            write_herd(track, delta->herds.gaps);
        }
        if (!moved)
            continue;
        Axes model = track_models(track);
        memcpy(models + coded, &model, sizeof model); // The next overwrites any that is spare.
        memcpy(numbers + coded, &number, sizeof number);
        coded += track_axes(track);
        track_move(track, residual);
    }
    if (coded > 0)
        coder_put_all(&delta->coder, region->models, models, numbers, coded);
    return done;
}

void region_encode(Region *region, const AnimalState *const *animals, int count,
                   const uint8_t kinds[MAX_SPECIES], Stride stride, Buffer *out,
                   Buffer *attributes) {
    Tracks *tracks = &region->tracks, *entering = &region->entering;
    if (tracks->count == 0) { // The other end has forgotten an empty region.
        models_reset(region->models, REGION_MODELS);
        write_start(region, out);
    } else {
        buffer_put_byte(out, 0);
    }

    tracks_rescale(tracks, stride);
    entering->count = 0;
    region->leaves.size = region->herds.size = region->motion.size = 0;
    Delta delta = {kinds, stride.moved, .leaves = {&region->leaves}, .herds = {&region->herds},
                   .coder = coder_start(&region->motion)};
    for (int old = 0, next = 0; old < tracks->count || next < count;) {
        int most = MIN(BATCH, MIN(tracks->count - old, count - next));
        int followed = most > 0 ? follow(&delta, region, old, animals + next, most) : 0;
        old += followed;
        next += followed;
        if (followed > 0 && followed == most)
            continue;
        if (old == tracks->count || (next < count && animals[next]->id < tracks->items[old].id))
            delta.changed |= enter(entering, animals[next++], kinds, stride.span);
        else
            list_add(&delta.leaves, old++);
    }
    coder_finish(&delta.coder);
    tracks_remove(tracks, buffer_bytes(&region->leaves), delta.leaves.count);
    tracks_merge(tracks, entering);
    ASSERT(tracks->count == count);
    for (int i = 0, last = 0; delta.changed && i < count; i++) {
        ASSERT(tracks->items[i].id == animals[i]->id);
        write_attributes(tracks->items[i].attributes, animals[i]->attributes, i, &last, attributes);
        memcpy(tracks->items[i].attributes, animals[i]->attributes, ATTRIBUTE_COUNT);
    }

    list_write(&delta.leaves, out);
    list_write(&delta.herds, out);
    write_entering(entering, out);
    buffer_put(out, region->motion.data, region->motion.size);
}
