#include "room/channel.h"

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

void channel_free(Channel *channel) {
    frame_encoder_free(channel->encoder);
    edition_release(channel->last);
    *channel = (Channel){.slow = channel->slow, .run = channel->run};
}

static int beats_of(const Channel *channel) {
    return channel->slow ? SLOW_BEATS : 1;
}

static void write_head(const Channel *channel, bool key, Buffer *out) {
    const Caption *caption = &channel->caption;
    json_t *map =
        json_pack("{ss sI sI sI sI sI sb si so* so* so* so*}", "type", "frame", "tick",
                  (json_int_t)channel->at.tick, "seq", (json_int_t)channel->at.seq, "epoch",
                  (json_int_t)caption->epoch, "branch", (json_int_t)channel->at.branch, "head",
                  (json_int_t)caption->head, "paused", caption->paused, "speed", caption->speed,
                  "key", message_if_true(key), "past", message_if_true(caption->past), "review",
                  message_if_true(caption->review), "pace",
                  caption->pace < 1 ? json_real(caption->pace) : NULL);
    pack_head(map, out);
    json_decref(map);
}

static bool caption_same(const Caption *a, const Caption *b) {
    return a->epoch == b->epoch && a->head == b->head && a->speed == b->speed &&
           a->pace == b->pace && a->paused == b->paused && a->past == b->past;
}

// Begins an edition with all but its animals.
static Edition *start_edition(Channel *channel, const Picture *picture, int64_t ticks) {
    static const Edition none;
    const Edition *last = channel->last ? channel->last : &none;
    Edition *edition = edition_new();
    edition->cut =
        picture && (channel->cut || !channel->last || picture->at.branch != channel->at.branch ||
                    llabs(ticks) > (int64_t)MAX_GLIDE_TICKS * beats_of(channel));
    edition->still =
        !picture || (!edition->cut && ticks == 0 && picture->at.seq == channel->at.seq);
    edition->moved = !edition->cut && ticks != 0;
    edition->run = channel->run += edition->cut;
    edition->serial = last->serial;
    edition->slow = channel->slow;
    if (!picture || edition->still) {
        edition->census = last->census;
        edition->scenery = scenery_share(&last->scenery);
        edition->sheet = sheet_retain(last->sheet);
        edition->encoded = last->encoded;
        return edition;
    }
    census_count(&edition->census, picture->scene, picture->ground->size);
    edition->scenery = scenery_of(picture->scene, &last->scenery);
    edition->sheet = sheet_of(picture->ground, last->sheet);
    channel->at = picture->at;
    channel->cut = false;
    return edition;
}

static Demand gather_demand(const Edition *edition, const Wish *wishes, int count) {
    Demand demand = {0};
    for (const Wish *wish = wishes; wish < wishes + count; wish++) {
        if (wish->stalled)
            continue;
        Plan plan = view_plan(wish, &edition->census);
        RegionSet kept = edition->cut ? 0 : plan.exact & wish->held;
        demand.exact |= plan.exact;
        demand.keys |= plan.exact & ~kept;
        if (!plan.whole && plan.seen & ~kept & edition->census.peopled)
            demand.herds[plan.level] |= plan.seen;
    }
    return demand;
}

// A still edition only adds regions: its followers may never hear of it, so it must drop none.
static void encode_regions(Channel *channel, Edition *edition, const Scene *scene, int ticks,
                           const Demand *demand) {
    if (!channel->encoder)
        channel->encoder = frame_encoder_new(edition->census.world_size);
    if (edition->cut)
        frame_encoder_restart(channel->encoder);
    if (!edition->still)
        frame_encoder_forget(channel->encoder, ~demand->exact);
    RegionSet due = scene ? demand->exact & ~edition->encoded : 0;
    if (due || !edition->still)
        frame_encode_regions(channel->encoder, scene, edition->moved ? ticks : 0, due,
                             &edition->deltas);
    edition->encoded |= due;
    edition->span = frame_encoder_span(channel->encoder);
    edition->keyed = demand->keys & edition->encoded;
    frame_encode_keys(channel->encoder, edition->keyed, &edition->keys);
    if (edition->moved && abs(ticks) * 2 > channel->prices.ticks)
        prices_learn(&channel->prices, &edition->census, buffer_bytes(&edition->deltas));
}

// Clients glide the samples along, so in play the same ones serve for some frames.
static bool is_recent(const Channel *channel, const Edition *edition, const Sampling *herds) {
    if (edition->cut || (edition->paused && !(edition->still && channel->last->paused)))
        return false;
    float frames = (float)SLOW_BEATS / (float)beats_of(channel) * channel->caption.pace;
    return edition->paused || (float)(edition->serial - herds->serial) < frames;
}

static void sample_herds(const Channel *channel, Edition *edition, const Scene *scene,
                         const Demand *demand) {
    for (int level = 0; level < HERD_LEVELS; level++) {
        RegionSet wanted = demand->herds[level];
        const Sampling *old = channel->last ? &channel->last->herds[level] : NULL;
        Sampling *herds = &edition->herds[level];
        if (!wanted)
            continue;
        if (old && (!scene || (!(wanted & ~old->regions) && is_recent(channel, edition, old)))) {
            *herds = (Sampling){blob_retain(old->body), old->regions, old->serial};
            continue;
        }
        Buffer body = {0};
        overview_write_herds(scene, edition->census.world_size, channel->at.tick,
                             edition->census.population, wanted, level, &body);
        *herds = (Sampling){blob_new(buffer_bytes(&body)), wanted, edition->serial};
        buffer_free(&body);
    }
}

static void write_whole(const Edition *last, Edition *edition) {
    Scenery has = scenery_share(&last->scenery);
    Buffer data = {0};
    scenery_approach(&has, &edition->scenery, WHOLE_SCENERY_BYTES, &(size_t){0}, &data);
    if (scenery_same(&has, &edition->scenery)) {
        edition_write_animals(edition, edition->encoded, 0, false, &data);
        edition_write_message(edition, false, buffer_bytes(&data), &edition->whole);
        edition->whole_follows = scenery_share(&last->scenery);
    }
    buffer_free(&data);
    scenery_free(&has);
}

Edition *channel_publish(Channel *channel, const Picture *picture, Caption caption,
                         const Wish *wishes, int wish_count) {
    int64_t ticks = picture ? picture->at.tick - channel->at.tick : 0;
    Edition *edition = start_edition(channel, picture, ticks);
    edition->serial += !edition->still || !caption_same(&channel->caption, &caption);
    edition->paused = caption.paused;
    channel->caption = caption;
    write_head(channel, false, &edition->heads[false]);
    write_head(channel, true, &edition->heads[true]);

    int beats = beats_of(channel);
    census_price(&edition->census, &channel->prices,
                 caption.paused ? 0 : abs(caption.speed) * beats * TICKS_PER_BEAT,
                 (float)FRAMES_PER_SECOND / (float)beats);
    Demand demand = gather_demand(edition, wishes, wish_count);
    const Scene *scene = picture ? picture->scene : NULL;
    encode_regions(channel, edition, scene, edition->moved ? (int)ticks : 0, &demand);
    sample_herds(channel, edition, scene, &demand);
    if (channel->last && !edition->cut &&
        edition->encoded == regions_all(edition->census.world_size))
        write_whole(channel->last, edition);

    edition_release(channel->last);
    channel->last = edition;
    return edition_retain(edition);
}
