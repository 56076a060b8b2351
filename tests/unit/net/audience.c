#include "audience.h"

#include <stdio.h>

#include "common/memory.h"
#include "proto/pack.h"
#include "support/test.h"

typedef struct Printed {
    uint64_t sums[MAX_REGIONS];
    int population[FIRST_SPECIES];
    double at;
} Printed;

static Printed print_of(const Scene *scene, int size) {
    Printed print = {0};
    for (int i = 0; i < scene->count; i++) {
        const AnimalState *it = &scene->animals[i];
        uint64_t place = it->at[0] | (uint64_t)it->at[1] << 16 | (uint64_t)it->at[2] << 32;
        print.sums[region_of(it, regions_per_side(size))] +=
            maths_hash(it->id | (uint64_t)it->herd << 32, place | (uint64_t)it->species << 48);
        print.population[it->species]++;
    }
    return print;
}

Audience *audience_new(uint64_t seed, int size) {
    Audience *audience = NEW(Audience, 1);
    audience->random.state = seed;
    audience->ground = ground_new(size, DEFAULT_RELIEF, BIOME_GRASS);
    audience->scene.settings = settings_initial(FIRST_MODEL);
    audience->at.branch = 1;
    audience->header = (FrameHeader){.speed = 1, .pace = 1};
    audience->now = 1000;
    audience->streams[1].slow = true;
    audience->printed = NEW(Printed, MAX_PICTURES);
    return audience;
}

void audience_free(Audience *audience) {
    for (int i = 0; i < audience->watcher_count; i++) {
        send_queue_free(&audience->watchers[i].queue);
        frame_decoder_free(audience->watchers[i].decoder);
    }
    frame_stream_free(&audience->streams[0]);
    frame_stream_free(&audience->streams[1]);
    tile_cache_free(&audience->cache);
    scene_free(&audience->scene);
    ground_free(&audience->ground);
    free(audience->printed);
    free(audience);
}

Watcher *audience_join(Audience *audience, View view, double link_rate) {
    Watcher *watcher = &audience->watchers[audience->watcher_count++];
    watcher->link_rate = link_rate;
    watcher->decoder = frame_decoder_new(audience->ground.size);
    send_queue_look(&watcher->queue, view);
    congestion_probe(&watcher->queue.congestion, audience->now - 0.001);
    send_queue_receive_pong(&watcher->queue, watcher->queue.congestion.probe.number, audience->now);
    return watcher;
}

void audience_scatter(Audience *audience, int count, int within) {
    Scene *scene = &audience->scene;
    scene_resize(scene, scene->count + count);
    for (int i = scene->count - count; i < scene->count; i++) {
        uint32_t id = ++audience->last_id;
        AnimalState *animal = &scene->animals[i];
        *animal = (AnimalState){id, id / 8 * 8, .species = (uint8_t)(id % FIRST_SPECIES)};
        for (int axis = 0; axis < 2; axis++) {
            animal->at[axis] =
                (uint16_t)random_below(&audience->random, (uint32_t)within * SUBPIXELS);
            animal->velocity[axis] = random_between(&audience->random, -15, 15);
        }
    }
    audience_move(audience, 0);
}

void audience_move(Audience *audience, int ticks) {
    Scene *scene = &audience->scene;
    int last = audience->ground.size * SUBPIXELS - 1;
    for (int i = 0; ticks != 0 && i < scene->count; i++) {
        AnimalState *animal = &scene->animals[i];
        uint64_t jitter = random_next(&audience->random);
        for (int axis = 0; axis < 2; axis++, jitter >>= 8) {
            float step = animal->velocity[axis] * (float)(ticks * SUBPIXELS) / TICKS_PER_SECOND;
            int at = animal->at[axis] + (int)step + (jitter % 8 == 0);
            animal->velocity[axis] *= at < 0 || at > last ? -1 : 1;
            animal->at[axis] = (uint16_t)CLAMP(at, 0, last);
        }
    }
    audience->at.tick += ticks;
    ck_assert_int_lt(++audience->at.seq, MAX_PICTURES);
    audience->printed[audience->at.seq] = print_of(scene, audience->ground.size);
    audience->printed[audience->at.seq].at = audience->now;
}

static void check_frame(const Audience *audience, Watcher *watcher) {
    const Printed *published = &audience->printed[watcher->seq];
    const Overview *overview = frame_decoder_overview(watcher->decoder);
    Printed seen = print_of(frame_decoder_scene(watcher->decoder), audience->ground.size);
    for (int region = 0; region < MAX_REGIONS; region++)
        if (seen.sums[region] !=
            (regions_have(overview->exact, region) ? published->sums[region] : 0))
            ck_abort_msg("Region %d of picture %d is wrong.", region, (int)watcher->seq);
    ck_assert_mem_eq(overview->population, published->population, sizeof seen.population);
    watcher->herds_frames += overview->count > 0;
    watcher->flips += watcher->frames++ > 0 && watcher->had_exact != (overview->exact != 0);
    watcher->had_exact = overview->exact != 0;
    watcher->worst_delay = fmax(watcher->worst_delay, watcher->link_free - published->at);
}

static void arrive(const Audience *audience, Watcher *watcher, Bytes message) {
    Error err;
    Bytes data;
    json_t *map = unpack_message(message, &data, &err);
    const json_t *left = json_object_get(map, "left");
    bool key = json_object_get(map, "key");
    size_t told = strlen(watcher->story);
    snprintf(watcher->story + told, sizeof watcher->story - told, "%s%lld ",
             left  ? "g"
             : key ? "k"
                   : "f",
             json_integer_value(left ? left : json_object_get(map, "tick")));
    if (!left) {
        ck_ok(frame_decode(watcher->decoder, data, key, &err));
        watcher->keys += key;
        watcher->seq = json_integer_value(json_object_get(map, "seq"));
        check_frame(audience, watcher);
    }
    json_decref(map);
}

// The link takes all that it is given, as a proxy does.
static void serve(Audience *audience, Watcher *watcher) {
    SendQueue *queue = &watcher->queue;
    double now = audience->now;
    if (watcher->pong_at > 0 && watcher->pong_at <= now) {
        send_queue_receive_pong(queue, queue->congestion.probe.number, now);
        watcher->pong_at = 0;
    }
    Buffer message = {0};
    while (send_queue_take(queue, &audience->cache, now, &message) != TAKEN_NOTHING) {
        watcher->link_free =
            fmax(watcher->link_free, now) + (double)message.size / watcher->link_rate;
        watcher->bytes += (double)message.size;
        arrive(audience, watcher, buffer_bytes(&message));
        message.size = 0;
    }
    buffer_free(&message);
    if (congestion_probe(&queue->congestion, now) && watcher->pong_at == 0)
        watcher->pong_at = fmax(watcher->link_free, now);
}

static void publish(Audience *audience, FrameStream *stream) {
    Interest wishes[MAX_WATCHERS];
    int count = 0;
    for (int i = 0; i < audience->watcher_count; i++) {
        Watcher *watcher = &audience->watchers[i];
        if (!watcher->deaf)
            watcher->told_interest = watcher->queue.viewer.interest;
        if ((watcher->told_interest.slow_rate > 0) == stream->slow)
            wishes[count++] = watcher->told_interest;
    }
    if (stream->slow && count == 0) {
        frame_stream_free(stream);
        return;
    }
    EncodedFrame *encoded =
        frame_stream_publish(stream, &(Picture){audience->at, &audience->scene, &audience->ground},
                             audience->header, wishes, count);
    for (int i = 0; i < audience->watcher_count; i++)
        send_queue_offer(&audience->watchers[i].queue, encoded, audience->now);
    encoded_frame_release(encoded);
}

void audience_beat(Audience *audience) {
    enum { TURNS = 4 };
    publish(audience, &audience->streams[0]);
    if (audience->beat++ % SLOW_BEATS == 0)
        publish(audience, &audience->streams[1]);
    for (int turn = 0; turn < TURNS; turn++) {
        for (int i = 0; i < audience->watcher_count; i++)
            serve(audience, &audience->watchers[i]);
        audience->now += 1.0 / (FRAMES_PER_SECOND * TURNS);
    }
}

void audience_play(Audience *audience, double seconds) {
    for (int beat = 0; beat < seconds * FRAMES_PER_SECOND; beat++) {
        if (!audience->header.paused)
            audience_move(audience, audience->header.speed * TICKS_PER_BEAT);
        audience_beat(audience);
    }
}

bool watcher_is_up_to_date(Audience *audience, Watcher *watcher) {
    Plan plan = view_plan(&watcher->queue.viewer.interest, &watcher->queue.latest->census);
    const Overview *overview = frame_decoder_overview(watcher->decoder);
    RegionSet sampled = 0;
    for (int i = 0; i < overview->count; i++)
        sampled |=
            region_bit(region_of(&overview->samples[i], regions_per_side(audience->ground.size)));
    bool needs_herds = plan.seen & ~plan.exact & watcher->queue.latest->census.peopled;
    Scene seen = *frame_decoder_scene(watcher->decoder), shown = audience->scene;
    seen.count = shown.count = 0;
    return watcher->seq == audience->at.seq && !(plan.exact & ~overview->exact) &&
           (!needs_herds || (sampled & plan.seen && overview->tick == audience->at.tick)) &&
           scene_same(&seen, &shown);
}
