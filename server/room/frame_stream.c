#include "room/frame_stream.h"

#include "proto/pack.h"
#include "room/message.h"

enum {
    MAX_GLIDE_TICKS = 16, // In a beat. After more, gliding from frame to frame would only mislead.
    WHOLE_SCENERY_BYTES = 4 << 10, // A larger change is left to each viewer's budget.
};

// What the followers need between them.
typedef struct {
    RegionSet exact, keys, herds[HERD_LEVELS];
} Demand;

void frame_stream_free(FrameStream *stream) {
    frame_encoder_free(stream->encoder);
    encoded_frame_release(stream->last);
    *stream = (FrameStream){.slow = stream->slow, .run = stream->run};
}

static int beats_of(const FrameStream *stream) {
    return stream->slow ? SLOW_BEATS : 1;
}

static void write_head(const FrameStream *stream, bool key, Buffer *out) {
    const FrameHeader *header = &stream->header;
    json_t *map = json_pack(
        "{ss sI sI sI sI sI sb si so* so* so* so*}", "type", "frame", "tick",
        (json_int_t)stream->at.tick, "seq", (json_int_t)stream->at.seq, "epoch",
        (json_int_t)header->epoch, "branch", (json_int_t)stream->at.branch, "head",
        (json_int_t)header->head, "paused", header->paused, "speed", header->speed, "key",
        message_if_true(key), "past", message_if_true(header->past), "review",
        message_if_true(header->review), "pace", header->pace < 1 ? json_real(header->pace) : NULL);
    pack_head(map, out);
    json_decref(map);
}

static bool frame_header_same(const FrameHeader *a, const FrameHeader *b) {
    return a->epoch == b->epoch && a->head == b->head && a->speed == b->speed &&
           a->pace == b->pace && a->paused == b->paused && a->past == b->past;
}

// Begins an encoded frame with all but its animals.
static EncodedFrame *start_frame(FrameStream *stream, const Picture *picture, int64_t ticks) {
    static const EncodedFrame none;
    const EncodedFrame *last = stream->last ? stream->last : &none;
    EncodedFrame *encoded = encoded_frame_new();
    encoded->cut =
        picture && (stream->cut || !stream->last || picture->at.branch != stream->at.branch ||
                    llabs(ticks) > (int64_t)MAX_GLIDE_TICKS * beats_of(stream));
    encoded->still = !picture || (!encoded->cut && ticks == 0 && picture->at.seq == stream->at.seq);
    encoded->moved = !encoded->cut && ticks != 0;
    encoded->run = stream->run += encoded->cut;
    encoded->serial = last->serial;
    encoded->slow = stream->slow;
    if (!picture || encoded->still) {
        encoded->census = last->census;
        encoded->scenery = scenery_share(&last->scenery);
        encoded->pyramid = tile_pyramid_retain(last->pyramid);
        encoded->encoded = last->encoded;
        return encoded;
    }
    census_count(&encoded->census, picture->scene, picture->ground->size);
    encoded->scenery = scenery_of(picture->scene, &last->scenery);
    encoded->pyramid = tile_pyramid_of(picture->ground, last->pyramid);
    stream->at = picture->at;
    stream->cut = false;
    return encoded;
}

static Demand gather_demand(const EncodedFrame *encoded, const Interest *interests, int count) {
    Demand demand = {0};
    for (const Interest *interest = interests; interest < interests + count; interest++) {
        if (interest->stalled)
            continue;
        Plan plan = view_plan(interest, &encoded->census);
        RegionSet kept = encoded->cut ? 0 : plan.exact & interest->held;
        demand.exact |= plan.exact;
        demand.keys |= plan.exact & ~kept;
        if (!plan.whole && plan.seen & ~kept & encoded->census.peopled)
            demand.herds[plan.level] |= plan.seen;
    }
    return demand;
}

// A still encoded frame only adds regions: its followers may never hear of it, so it must drop
// none.
static void encode_regions(FrameStream *stream, EncodedFrame *encoded, const Scene *scene,
                           int ticks, const Demand *demand) {
    if (!stream->encoder)
        stream->encoder = frame_encoder_new(encoded->census.world_size);
    if (encoded->cut)
        frame_encoder_restart(stream->encoder);
    if (!encoded->still)
        frame_encoder_forget(stream->encoder, ~demand->exact);
    RegionSet due = scene ? demand->exact & ~encoded->encoded : 0;
    if (due || !encoded->still)
        frame_encode_regions(stream->encoder, scene, encoded->moved ? ticks : 0, due,
                             &encoded->deltas);
    encoded->encoded |= due;
    encoded->span = frame_encoder_span(stream->encoder);
    encoded->keyed = demand->keys & encoded->encoded;
    frame_encode_keys(stream->encoder, encoded->keyed, &encoded->keys);
    if (encoded->moved && abs(ticks) * 2 > stream->costs.ticks)
        costs_learn(&stream->costs, &encoded->census, buffer_bytes(&encoded->deltas.animals));
}

// Clients glide the samples along, so in play the same ones serve for some frames.
static bool is_recent(const FrameStream *stream, const EncodedFrame *encoded,
                      const Sampling *herds) {
    if (encoded->cut || (encoded->paused && !(encoded->still && stream->last->paused)))
        return false;
    float frames = (float)SLOW_BEATS / (float)beats_of(stream) * stream->header.pace;
    return encoded->paused || (float)(encoded->serial - herds->serial) < frames;
}

static void sample_herds(const FrameStream *stream, EncodedFrame *encoded, const Scene *scene,
                         const Demand *demand) {
    for (int level = 0; level < HERD_LEVELS; level++) {
        RegionSet wanted = demand->herds[level];
        const Sampling *old = stream->last ? &stream->last->herds[level] : NULL;
        Sampling *herds = &encoded->herds[level];
        if (!wanted)
            continue;
        if (old && (!scene || (!(wanted & ~old->regions) && is_recent(stream, encoded, old)))) {
            *herds = (Sampling){blob_retain(old->body), old->regions, old->serial};
            continue;
        }
        Buffer body = {0};
        overview_write_herds(scene, encoded->census.world_size, stream->at.tick,
                             encoded->census.population, wanted, level, &body);
        *herds = (Sampling){blob_new(buffer_bytes(&body)), wanted, encoded->serial};
        buffer_free(&body);
    }
}

static void write_whole(const EncodedFrame *last, EncodedFrame *encoded) {
    Scenery has = scenery_share(&last->scenery);
    Buffer data = {0};
    scenery_approach(&has, &encoded->scenery, WHOLE_SCENERY_BYTES, &(SceneryTurn){0}, &data);
    if (scenery_same(&has, &encoded->scenery)) {
        encoded_frame_write_animals(encoded, encoded->encoded, 0, false, &data);
        encoded_frame_write_message(encoded, false, buffer_bytes(&data), &encoded->whole);
        encoded->whole_follows = scenery_share(&last->scenery);
    }
    buffer_free(&data);
    scenery_free(&has);
}

EncodedFrame *frame_stream_publish(FrameStream *stream, const Picture *picture, FrameHeader header,
                                   const Interest *interests, int interest_count) {
    int64_t ticks = picture ? picture->at.tick - stream->at.tick : 0;
    EncodedFrame *encoded = start_frame(stream, picture, ticks);
    encoded->serial += !encoded->still || !frame_header_same(&stream->header, &header);
    encoded->paused = header.paused;
    stream->header = header;
    write_head(stream, false, &encoded->heads[false]);
    write_head(stream, true, &encoded->heads[true]);

    int beats = beats_of(stream);
    census_cost(&encoded->census, &stream->costs,
                header.paused ? 0 : abs(header.speed) * beats * TICKS_PER_BEAT,
                (float)FRAMES_PER_SECOND / (float)beats);
    Demand demand = gather_demand(encoded, interests, interest_count);
    const Scene *scene = picture ? picture->scene : NULL;
    encode_regions(stream, encoded, scene, encoded->moved ? (int)ticks : 0, &demand);
    sample_herds(stream, encoded, scene, &demand);
    if (stream->last && !encoded->cut &&
        encoded->encoded == regions_all(encoded->census.world_size))
        write_whole(stream->last, encoded);

    encoded_frame_release(stream->last);
    stream->last = encoded;
    return encoded_frame_retain(encoded);
}
