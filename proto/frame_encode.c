#include <assert.h>

#include "common/assert.h"
#include "common/memory.h"
#include "proto/feature_section.h"
#include "proto/frame.h"
#include "proto/region.h"
#include "proto/scenery.h"
#include "proto/settings_section.h"

struct FrameEncoder {
    int side; // Regions along each.
    int span;
    bool started;
    Settings settings;
    Obstacles obstacles;
    Buffer grass;
    Features features;
    Region regions[MAX_REGIONS];

    const AnimalState **by_region;
    int by_region_capacity;
    RegionLists section, bodies[MAX_REGIONS];
    Pool *pool;
};

FrameEncoder *frame_encoder_new(int world_size) {
    FrameEncoder *encoder = NEW(FrameEncoder, 1);
    encoder->side = regions_per_side(world_size);
    frame_encoder_restart(encoder);
    return encoder;
}

void frame_encoder_free(FrameEncoder *encoder) {
    if (!encoder)
        return;
    for (int i = 0; i < MAX_REGIONS; i++) {
        region_free(&encoder->regions[i]);
        region_lists_free(&encoder->bodies[i]);
    }
    obstacles_free(&encoder->obstacles);
    buffer_free(&encoder->grass);
    features_free(&encoder->features);
    free(encoder->by_region);
    region_lists_free(&encoder->section);
    free(encoder);
}

void frame_encoder_use_pool(FrameEncoder *encoder, Pool *pool) {
    encoder->pool = pool;
}

void frame_encoder_restart(FrameEncoder *encoder) {
    encoder->started = false;
    encoder->span = 8; // Long enough for the first steps to show which way slow animals face.
    encoder->obstacles.count = 0;
    encoder->grass.size = 0;
    features_free(&encoder->features);
    frame_encoder_forget(encoder, UINT64_MAX);
}

void frame_encoder_forget(FrameEncoder *encoder, RegionSet regions) {
    for (; regions; regions &= regions - 1)
        encoder->regions[regions_first(regions)].tracks.count = 0;
}

int frame_encoder_span(const FrameEncoder *encoder) {
    return encoder->span;
}

void region_lists_free(RegionLists *lists) {
    buffer_free(&lists->animals);
    buffer_free(&lists->attributes);
}

static void start_animals(int span, bool moved, Buffer *body) {
    buffer_put_varint(body, zigzag(span));
    buffer_put_byte(body, moved);
}

// Appends the lists as their sections, and empties them.
static void end_animals(RegionLists *lists, Buffer *out) {
    section_put(out, SECTION_ANIMALS, buffer_bytes(&lists->animals));
    if (lists->attributes.size > 0)
        section_put(out, SECTION_ATTRIBUTES, buffer_bytes(&lists->attributes));
    lists->animals.size = lists->attributes.size = 0;
}

static void put_region(int region, Bytes animals, Bytes attributes, RegionLists *out) {
    ASSERT(region >= 0 && region < MAX_REGIONS);
    section_put(&out->animals, (unsigned)region, animals);
    if (attributes.size > 0)
        section_put(&out->attributes, (unsigned)region, attributes);
}

void frame_write_regions(const RegionChoice *choice, Buffer *out) {
    static const uint8_t still[4] = {
        0}; // It builds on the region; none leave, change herd or enter.
    Bytes animals[2][MAX_REGIONS], attributes[2][MAX_REGIONS];
    for (int fresh = 0; fresh < 2; fresh++) {
        const RegionLists *lists = fresh ? choice->keys : choice->deltas;
        section_index(lists ? buffer_bytes(&lists->animals) : (Bytes){0}, animals[fresh]);
        section_index(lists ? buffer_bytes(&lists->attributes) : (Bytes){0}, attributes[fresh]);
    }
    RegionLists chosen = {0};
    start_animals(choice->span, choice->moved, &chosen.animals);
    for (RegionSet left = choice->regions; left; left &= left - 1) {
        int region = regions_first(left);
        bool fresh = regions_have(choice->fresh, region);
        put_region(region,
                   fresh || choice->deltas ? animals[fresh][region] : (Bytes){still, sizeof still},
                   attributes[fresh][region], &chosen);
    }
    end_animals(&chosen, out);
    region_lists_free(&chosen);
}

static void end_region(FrameEncoder *encoder, int region, RegionLists *out) {
    RegionLists *body = &encoder->bodies[region];
    put_region(region, buffer_bytes(&body->animals), buffer_bytes(&body->attributes), out);
    body->animals.size = body->attributes.size = 0;
}

// One frame's work, of which each region is a piece.
typedef struct {
    FrameEncoder *encoder;
    const Scene *scene;
    Stride stride;
    RegionSet regions;
    uint8_t kinds[MAX_SPECIES];
    int starts[MAX_REGIONS + 1]; // In `by_region`.
} Encoding;

static void sort_by_region(Encoding *encoding) {
    FrameEncoder *encoder = encoding->encoder;
    const AnimalState *animals = encoding->scene->animals;
    int count = encoding->scene->count, side = encoder->side, next[MAX_REGIONS];
    for (int i = 0; i < count; i++)
        encoding->starts[region_of(&animals[i], side) + 1]++;
    for (int region = 0; region < MAX_REGIONS; region++)
        encoding->starts[region + 1] += next[region] = encoding->starts[region];
    RESERVE(encoder->by_region, encoder->by_region_capacity, count);
    for (int i = 0; i < count; i++)
        encoder->by_region[next[region_of(&animals[i], side)]++] = &animals[i];
}

static void encode_region(void *context, int region) {
    const Encoding *encoding = context;
    FrameEncoder *encoder = encoding->encoder;
    int start = encoding->starts[region], count = encoding->starts[region + 1] - start;
    if (count == 0)
        encoder->regions[region].tracks.count = 0;
    else if (regions_have(encoding->regions, region))
        region_encode(&encoder->regions[region], encoder->by_region + start, count, encoding->kinds,
                      encoding->stride, &encoder->bodies[region].animals,
                      &encoder->bodies[region].attributes);
}

void frame_encode_regions(FrameEncoder *encoder, const Scene *scene, int ticks, RegionSet regions,
                          RegionLists *out) {
    assert(abs(ticks) <= MAX_SPAN);
    Stride stride = {ticks ? ticks : encoder->span, encoder->span, .moved = ticks != 0};
    encoder->span = stride.span;
    if (!regions)
        return;
    Encoding encoding = {encoder, scene, stride, regions};
    for (Species species = 0; species < scene->settings.species_count; species++)
        encoding.kinds[species] = track_kind_of(&scene->settings.species[species]);
    sort_by_region(&encoding);
    int count = encoder->side * encoder->side;
    pool_run(scene->count >= FEWEST_TO_SHARE ? encoder->pool : NULL, count, encode_region,
             &encoding);
    for (int region = 0; region < count; region++)
        if (encoder->bodies[region].animals.size > 0)
            end_region(encoder, region, out);
}

void frame_encode_keys(FrameEncoder *encoder, RegionSet regions, RegionLists *out) {
    for (int region = 0; region < MAX_REGIONS; region++)
        if (regions_have(regions, region) && encoder->regions[region].tracks.count > 0) {
            region_encode_key(&encoder->regions[region], &encoder->bodies[region].animals,
                              &encoder->bodies[region].attributes);
            end_region(encoder, region, out);
        }
}

void frame_encode(FrameEncoder *encoder, const Scene *scene, int ticks, bool same_animals,
                  Buffer *out) {
    if (!encoder->started || !settings_same(&encoder->settings, &scene->settings)) {
        encoder->settings = scene->settings;
        settings_section_write(&scene->settings, out);
    }
    if (scenery_write_obstacles(&encoder->obstacles, &scene->obstacles, out))
        obstacles_copy(&encoder->obstacles, &scene->obstacles);
    if (!bytes_same(buffer_bytes(&encoder->grass), buffer_bytes(&scene->grass))) {
        scenery_write_grass(buffer_bytes(&encoder->grass), buffer_bytes(&scene->grass), out);
        buffer_set(&encoder->grass, buffer_bytes(&scene->grass));
    }
    feature_sections_write(&encoder->features, &scene->features, out);
    features_set(&encoder->features, &scene->features);
    if (!encoder->started || !same_animals) {
        start_animals(ticks ? ticks : encoder->span, ticks != 0, &encoder->section.animals);
        frame_encode_regions(encoder, scene, ticks, UINT64_MAX, &encoder->section);
        end_animals(&encoder->section, out);
    }
    encoder->started = true;
}

void frame_encode_key(FrameEncoder *encoder, Buffer *out) {
    settings_section_write(&encoder->settings, out);
    scenery_write_obstacles(&(Obstacles){0}, &encoder->obstacles, out);
    scenery_write_grass((Bytes){0}, buffer_bytes(&encoder->grass), out);
    feature_sections_write(&(Features){0}, &encoder->features, out);
    start_animals(encoder->span, false, &encoder->section.animals);
    frame_encode_keys(encoder, UINT64_MAX, &encoder->section);
    end_animals(&encoder->section, out);
}
