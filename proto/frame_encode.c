#include <assert.h>

#include "common/memory.h"
#include "proto/frame.h"
#include "proto/grass_section.h"
#include "proto/region.h"

struct FrameEncoder {
    int side; // Regions along each.
    int span;
    bool started;
    Settings settings;
    Obstacles obstacles;
    Buffer grass;
    Region regions[MAX_REGIONS];

    const Sighting **by_region;
    int by_region_capacity;
    RegionScratch scratch;
    Buffer section, body;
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
    for (int i = 0; i < MAX_REGIONS; i++)
        free(encoder->regions[i].tracks.items);
    obstacles_free(&encoder->obstacles);
    buffer_free(&encoder->grass);
    free(encoder->by_region);
    region_scratch_free(&encoder->scratch);
    buffer_free(&encoder->section);
    buffer_free(&encoder->body);
    free(encoder);
}

void frame_encoder_restart(FrameEncoder *encoder) {
    encoder->started = false;
    encoder->span = 8; // Long enough for the first steps to show which way slow animals face.
    encoder->obstacles.count = 0;
    encoder->grass.size = 0;
    for (int i = 0; i < MAX_REGIONS; i++)
        encoder->regions[i].tracks.count = 0;
}

static void end_section(FrameEncoder *encoder, FrameSection kind, Buffer *out) {
    section_put(out, kind, buffer_bytes(&encoder->section));
    encoder->section.size = 0;
}

static void write_settings(FrameEncoder *encoder, Buffer *out) {
    const Settings *settings = &encoder->settings;
    Buffer *section = &encoder->section;
    buffer_put_byte(section, (uint8_t)settings->edge);
    buffer_put_varint(section, SPECIES_COUNT);
    buffer_put_varint(section, PARAM_COUNT);
    for (int species = 0; species < SPECIES_COUNT; species++) {
        buffer_put_byte(section, settings->waypoints[species].placed);
        buffer_put_float(section, settings->waypoints[species].at.x);
        buffer_put_float(section, settings->waypoints[species].at.y);
        for (int param = 0; param < PARAM_COUNT; param++)
            buffer_put_float(section, settings->params[species][param]);
    }
    buffer_put_byte(section, settings->foraging);
    buffer_put_float(section, settings->regrowth);
    end_section(encoder, SECTION_SETTINGS, out);
}

static void write_grass(FrameEncoder *encoder, Bytes old, Bytes now, Buffer *out) {
    grass_section_write(old, now, &encoder->section);
    if (encoder->section.size > 0)
        end_section(encoder, SECTION_GRASS, out);
}

// Writes the list of obstacles that `these` has and `those` lacks, and returns its length.
static int write_missing(FrameEncoder *encoder, const Obstacles *these, const Obstacles *those,
                         bool in_full) {
    Buffer *list = &encoder->body;
    list->size = 0;
    int count = 0;
    uint32_t last = 0;
    for (int i = 0, j = 0; i < these->count; i++) {
        const Obstacle *obstacle = &these->items[i];
        while (j < those->count && those->items[j].id < obstacle->id)
            j++;
        if (j < those->count && obstacle_same(obstacle, &those->items[j]))
            continue;
        buffer_put_varint(list, obstacle->id - last);
        last = obstacle->id;
        count++;
        if (in_full) {
            buffer_put_byte(list, (uint8_t)obstacle->kind);
            buffer_put_float(list, obstacle->at.x);
            buffer_put_float(list, obstacle->at.y);
        }
    }
    buffer_put_varint(&encoder->section, (uint64_t)count);
    buffer_put(&encoder->section, list->data, list->size);
    return count;
}

// Returns whether there is any change to write.
static bool write_obstacles(FrameEncoder *encoder, const Obstacles *old, const Obstacles *now,
                            Buffer *out) {
    int changes = write_missing(encoder, old, now, false);
    changes += write_missing(encoder, now, old, true);
    if (changes > 0)
        end_section(encoder, SECTION_OBSTACLES, out);
    encoder->section.size = 0;
    return changes > 0;
}

static void start_animals(FrameEncoder *encoder, bool moved) {
    buffer_put_varint(&encoder->section, zigzag(encoder->span));
    buffer_put_byte(&encoder->section, moved);
    encoder->body.size = 0;
}

static void end_region(FrameEncoder *encoder, int region) {
    section_put(&encoder->section, (unsigned)region, buffer_bytes(&encoder->body));
    encoder->body.size = 0;
}

static int region_of(const FrameEncoder *encoder, const Sighting *animal) {
    return (animal->at[1] / SUBPIXELS >> REGION_SHIFT) * encoder->side +
           (animal->at[0] / SUBPIXELS >> REGION_SHIFT);
}

static void write_animals(FrameEncoder *encoder, const Scene *scene, int ticks, Buffer *out) {
    int ends[MAX_REGIONS + 1] = {0};
    for (int i = 0; i < scene->count; i++)
        ends[region_of(encoder, &scene->animals[i]) + 1]++;
    for (int region = 0; region < MAX_REGIONS; region++)
        ends[region + 1] += ends[region];
    RESERVE(encoder->by_region, encoder->by_region_capacity, scene->count);
    for (int i = 0; i < scene->count; i++) // This turns each region's start into its end.
        encoder->by_region[ends[region_of(encoder, &scene->animals[i])]++] = &scene->animals[i];

    Stride stride = {ticks ? ticks : encoder->span, encoder->span, .moved = ticks != 0};
    encoder->span = stride.span;
    start_animals(encoder, stride.moved);
    for (int region = 0, start = 0; region < MAX_REGIONS; start = ends[region++]) {
        if (ends[region] == start) {
            encoder->regions[region].tracks.count = 0;
            continue;
        }
        region_encode(&encoder->regions[region], encoder->by_region + start, ends[region] - start,
                      stride, &encoder->scratch, &encoder->body);
        end_region(encoder, region);
    }
    end_section(encoder, SECTION_ANIMALS, out);
}

void frame_encode(FrameEncoder *encoder, const Scene *scene, int ticks, bool same_animals,
                  Buffer *out) {
    assert(abs(ticks) <= MAX_SPAN);
    if (!encoder->started || !settings_same(&encoder->settings, &scene->settings)) {
        encoder->settings = scene->settings;
        write_settings(encoder, out);
    }
    if (write_obstacles(encoder, &encoder->obstacles, &scene->obstacles, out))
        obstacles_copy(&encoder->obstacles, &scene->obstacles);
    if (!bytes_same(buffer_bytes(&encoder->grass), buffer_bytes(&scene->grass))) {
        write_grass(encoder, buffer_bytes(&encoder->grass), buffer_bytes(&scene->grass), out);
        buffer_set(&encoder->grass, buffer_bytes(&scene->grass));
    }
    if (!encoder->started || !same_animals)
        write_animals(encoder, scene, ticks, out);
    encoder->started = true;
}

void frame_encode_key(FrameEncoder *encoder, Buffer *out) {
    write_settings(encoder, out);
    write_obstacles(encoder, &(Obstacles){0}, &encoder->obstacles, out);
    write_grass(encoder, (Bytes){0}, buffer_bytes(&encoder->grass), out);
    start_animals(encoder, false);
    for (int region = 0; region < MAX_REGIONS; region++)
        if (encoder->regions[region].tracks.count > 0) {
            region_encode_key(&encoder->regions[region], &encoder->body);
            end_region(encoder, region);
        }
    end_section(encoder, SECTION_ANIMALS, out);
}
