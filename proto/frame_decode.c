#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "proto/feature_section.h"
#include "proto/frame.h"
#include "proto/grass_section.h"
#include "proto/region.h"
#include "proto/settings_section.h"

struct FrameDecoder {
    int world_size, span;
    bool started;
    bool gathered; // Whether the scene's animals are those of the regions.
    bool partial;  // Whether a census has come since the last animals.
    Scene scene;
    Overview overview;
    Region regions[MAX_REGIONS];

    Pool *pool;
    Obstacles kept;
};

FrameDecoder *frame_decoder_new(int world_size) {
    FrameDecoder *decoder = NEW(FrameDecoder, 1);
    decoder->world_size = world_size;
    decoder->span = 1;
    decoder->scene.settings = settings_initial(FIRST_MODEL);
    return decoder;
}

void frame_decoder_free(FrameDecoder *decoder) {
    if (!decoder)
        return;
    for (int i = 0; i < MAX_REGIONS; i++)
        region_free(&decoder->regions[i]);
    scene_free(&decoder->scene);
    free(decoder->overview.samples);
    obstacles_free(&decoder->kept);
    free(decoder);
}

void frame_decoder_use_pool(FrameDecoder *decoder, Pool *pool) {
    decoder->pool = pool;
}

void frame_decoder_copy(FrameDecoder *to, const FrameDecoder *from) {
    to->span = from->span;
    to->started = from->started;
    to->gathered = false;
    to->scene.settings = from->scene.settings;
    buffer_set(&to->scene.grass, buffer_bytes(&from->scene.grass));
    obstacles_copy(&to->scene.obstacles, &from->scene.obstacles);
    features_set(&to->scene.features, &from->scene.features);
    for (int i = 0; i < MAX_REGIONS; i++) {
        const Region *region = &from->regions[i];
        Tracks *tracks = &to->regions[i].tracks;
        tracks->count = region->tracks.count;
        if (tracks->count == 0)
            continue;
        RESERVE(tracks->items, tracks->capacity, tracks->count);
        memcpy(tracks->items, region->tracks.items, (size_t)tracks->count * sizeof(Track));
        memcpy(to->regions[i].models, region->models, sizeof region->models);
    }
}

static bool read_settings(FrameDecoder *decoder, Reader *reader) {
    Settings *settings = &decoder->scene.settings;
    bool sound = settings_section_read(reader, decoder->world_size, settings);
    grass_section_fit(&decoder->scene.grass, decoder->world_size, settings->foraging);
    return sound;
}

static uint32_t read_next_id(Reader *reader, uint32_t last) {
    uint32_t gap = reader_below(reader, UINT32_MAX - last);
    reader->failed |= gap == 0;
    return last + gap;
}

static bool read_obstacles(FrameDecoder *decoder, Reader *reader) {
    Obstacles *all = &decoder->scene.obstacles, *kept = &decoder->kept;
    kept->count = 0;
    int next = 0;
    for (uint32_t left = reader_below(reader, MAX_OBSTACLES + 1), id = 0; left > 0; left--) {
        id = read_next_id(reader, id);
        while (next < all->count && all->items[next].id < id)
            obstacles_append(kept, all->items[next++]);
        if (next == all->count || all->items[next].id != id)
            return false;
        next++;
    }
    while (next < all->count)
        obstacles_append(kept, all->items[next++]);

    all->count = next = 0;
    uint64_t room = (uint64_t)(MAX_OBSTACLES - kept->count);
    for (uint32_t left = reader_below(reader, room + 1), id = 0; left > 0; left--) {
        Obstacle added = {.id = id = read_next_id(reader, id)};
        added.kind = reader_below(reader, OBSTACLE_KIND_COUNT);
        added.at = section_read_point(reader, decoder->world_size);
        while (next < kept->count && kept->items[next].id < id)
            obstacles_append(all, kept->items[next++]);
        if (reader->failed || (next < kept->count && kept->items[next].id == id))
            return false;
        obstacles_append(all, added);
    }
    while (next < kept->count)
        obstacles_append(all, kept->items[next++]);
    return !reader->failed;
}

static int count_animals(const FrameDecoder *decoder) {
    int count = 0;
    for (int region = 0; region < MAX_REGIONS; region++)
        count += decoder->regions[region].tracks.count;
    return count;
}

// One frame's work, of which each region is a piece.
typedef struct {
    FrameDecoder *decoder;
    Stride stride;
    RegionSet regions; // The others are empty.
    Bytes bodies[MAX_REGIONS];
    atomic_bool failed;
} Decoding;

static void decode_region(void *context, int region) {
    Decoding *decoding = context;
    FrameDecoder *decoder = decoding->decoder;
    if (!regions_have(decoding->regions, region))
        decoder->regions[region].tracks.count = 0;
    else if (!region_decode(&decoder->regions[region], decoding->bodies[region], decoding->stride,
                            decoder->world_size * SUBPIXELS))
        atomic_store(&decoding->failed, true);
}

static bool read_animals(FrameDecoder *decoder, Reader *reader) {
    Decoding decoding = {decoder,
                         {unzigzag(reader_below(reader, 2 * MAX_SPAN + 1)), decoder->span}};
    decoding.stride.moved = reader_byte(reader);
    if (decoding.stride.span == 0)
        return false;
    decoder->span = decoding.stride.span;
    decoder->partial = decoder->gathered = false;

    int side = regions_per_side(decoder->world_size);
    unsigned next = 0, region;
    for (Bytes body; section_next(reader, &region, &body); next = region + 1) {
        if (region < next || region >= (unsigned)(side * side))
            return false;
        decoding.regions |= region_bit((int)region);
        decoding.bodies[region] = body;
    }
    pool_run(count_animals(decoder) >= FEWEST_TO_SHARE ? decoder->pool : NULL, side * side,
             decode_region, &decoding);
    return !reader->failed && !decoding.failed && count_animals(decoder) <= MAX_ANIMALS;
}

static bool read_attributes(FrameDecoder *decoder, Reader *reader) {
    unsigned next = 0, region;
    decoder->gathered = false;
    for (Bytes body; section_next(reader, &region, &body); next = region + 1)
        if (region < next || region >= MAX_REGIONS ||
            !region_decode_attributes(&decoder->regions[region], body))
            return false;
    return !reader->failed;
}

static void forget_all(FrameDecoder *decoder) {
    for (int region = 0; region < MAX_REGIONS; region++)
        decoder->regions[region].tracks.count = 0;
    decoder->scene.obstacles.count = 0;
    decoder->scene.grass.size = 0;
    features_free(&decoder->scene.features);
    decoder->partial = decoder->gathered = false;
    decoder->overview.count = 0;
    decoder->span = 1;
}

static bool read_section(FrameDecoder *decoder, unsigned kind, Reader *body) {
    FeatureList list = kind - SECTION_FEATURES;
    if (kind >= SECTION_FEATURES && kind < SECTION_KINDS)
        return feature_section_read(list, body, decoder->world_size,
                                    &decoder->scene.features.lists[list]);
    switch (kind) {
    case SECTION_SETTINGS:
        return read_settings(decoder, body);
    case SECTION_OBSTACLES:
        return read_obstacles(decoder, body);
    case SECTION_ANIMALS:
        return read_animals(decoder, body);
    case SECTION_GRASS:
        return grass_section_read(body, &decoder->scene.grass);
    case SECTION_CENSUS:
        return decoder->partial = overview_read_census(&decoder->overview, body);
    case SECTION_HERDS:
        return overview_read_herds(&decoder->overview, decoder->world_size, body);
    case SECTION_SPECIES:
        return species_section_read(body, decoder->world_size, &decoder->scene.settings);
    case SECTION_ATTRIBUTES:
        return read_attributes(decoder, body);
    default:
        return true;
    }
}

bool frame_decode(FrameDecoder *decoder, Bytes data, bool key, Error *err) {
    if (key)
        forget_all(decoder);
    else if (!decoder->started)
        return FAIL(err, ERROR_DAMAGED, "A frame came with no key frame before it.");

    Reader reader = {data};
    bool sound = true;
    unsigned kind = 0, seen = 0;
    for (Bytes body; sound && section_next(&reader, &kind, &body);) {
        // A few bytes can call for work on every animal or obstacle, so they may do so only once.
        unsigned bit = kind < SECTION_KINDS ? 1U << kind : 0;
        sound = !(seen & bit) && read_section(decoder, kind, &(Reader){body});
        seen |= bit;
    }
    if (!decoder->partial)
        decoder->overview.exact = regions_all(decoder->world_size);
    overview_drop_exact(&decoder->overview, decoder->world_size);
    decoder->started = sound && !reader.failed;
    if (decoder->started)
        return true;
    forget_all(decoder);
    return FAIL(err, ERROR_DAMAGED, "Section %u of a frame makes no sense.", kind);
}

Scene *frame_decoder_scene(FrameDecoder *decoder) {
    Scene *scene = &decoder->scene;
    if (decoder->gathered)
        return scene;
    float per_step = (float)TICKS_PER_SECOND / (float)(SUBPIXELS * decoder->span);
    scene->count = 0;
    for (int region = 0; region < MAX_REGIONS; region++) {
        const Tracks *tracks = &decoder->regions[region].tracks;
        scene_resize(scene, scene->count + tracks->count);
        AnimalState *animal = scene->animals + scene->count - tracks->count;
        for (int i = 0; i < tracks->count; i++, animal++) {
            const Track *track = &tracks->items[i];
            *animal = (AnimalState){.id = track->id, .herd = track->herd};
            memcpy(animal->attributes, track->attributes, ATTRIBUTE_COUNT);
            for (int axis = 0; axis < AXES; axis++) {
                animal->at[axis] = (uint16_t)track->at[axis];
                animal->velocity[axis] = (float)track->step[axis] * per_step;
            }
        }
    }
    decoder->gathered = true;
    return scene;
}

const Overview *frame_decoder_overview(FrameDecoder *decoder) {
    Overview *overview = &decoder->overview;
    if (decoder->partial)
        return overview;
    memset(overview->population, 0, sizeof overview->population);
    for (int region = 0; region < MAX_REGIONS; region++) {
        const Tracks *tracks = &decoder->regions[region].tracks;
        for (int i = 0; i < tracks->count; i++)
            overview->population[tracks->items[i].attributes[0]]++;
    }
    return overview;
}
