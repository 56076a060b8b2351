// Prints tests/fixtures/vectors.json: encoded data beside what it decodes to, for every decoder.
#include <jansson.h>

#include "common/limits.h"
#include "common/memory.h"
#include "core/ground_copy.h"
#include "proto/frame.h"
#include "proto/scenery.h"
#include "proto/settings_section.h"
#include "proto/square.h"
#include "wander.h"

enum { WORLD_SIZE = 700, FRAMES = 40, LATE_KEY = 25 };

static json_t *hex(const Buffer *data) {
    Buffer text = {0};
    for (size_t i = 0; i < data->size; i++)
        buffer_printf(&text, "%02x", data->data[i]);
    json_t *value = json_string(buffer_text(&text));
    buffer_free(&text);
    return value;
}

static json_t *describe_grass(const Scene *scene) {
    json_t *grazed = json_array();
    for (int cell = 0; cell < (int)scene->grass.size; cell++)
        if (scene->grass.data[cell])
            json_array_append_new(grazed, json_pack("[ii]", cell, scene->grass.data[cell]));
    return grazed;
}

static json_t *describe_scene(Scene *scene) {
    json_t *animals = json_array(), *obstacles = json_array();
    json_t *waypoints = json_array(), *noise = json_array(), *grips = json_array();
    scene_sort(scene);
    for (const AnimalState *it = scene->animals; it < scene->animals + scene->count; it++)
        json_array_append_new(animals,
                              json_pack("[iiiiiiff]", it->id, it->species, it->herd, it->at[0],
                                        it->at[1], it->at[2], it->velocity[0], it->velocity[1]));
    for (int i = 0; i < scene->obstacles.count; i++) {
        const Obstacle *it = &scene->obstacles.items[i];
        json_array_append_new(obstacles, json_pack("[iiff]", it->id, it->kind, it->at.x, it->at.y));
    }
    for (int species = 0; species < scene->settings.species_count; species++) {
        const Waypoint *it = &scene->settings.waypoints[species];
        json_array_append_new(waypoints,
                              it->placed ? json_pack("[ff]", it->at.x, it->at.y) : json_null());
        json_array_append_new(noise, json_real(scene->settings.params[species][PARAM_NOISE]));
        json_array_append_new(
            grips, json_real(scene->settings.habitats[species][HABITAT_GRIP][BIOME_ICE]));
    }
    return json_pack("{so so so so si sb sf so si sb so}", "animals", animals, "obstacles",
                     obstacles, "waypoints", waypoints, "noise", noise, "edge",
                     scene->settings.edge, "foraging", scene->settings.foraging, "regrowth",
                     scene->settings.regrowth, "grass", describe_grass(scene), "model",
                     scene->settings.model, "newcomers", scene->settings.newcomers, "ice_grip",
                     grips);
}

static json_t *describe_features(const Scene *scene) {
    const Features *features = &scene->features;
    json_t *fences = json_array(), *zones = json_array(), *sites = json_array(),
           *glow = json_array(), *carrying = json_array(), *waypoints = json_array(),
           *players = json_array();
    for (int i = 0; i < features_count(features, FEATURE_FENCES); i++) {
        const Fence *it = features_fence(features, i);
        json_array_append_new(fences,
                              json_pack("[ffff]", it->from.x, it->from.y, it->to.x, it->to.y));
    }
    for (int i = 0; i < features_count(features, FEATURE_ZONES); i++) {
        const Zone *it = features_zone(features, i);
        json_array_append_new(zones, json_pack("[siiff]", it->name, (int)it->owner, it->count,
                                               it->corners[2].x, it->corners[2].y));
    }
    for (int i = 0; i < features_count(features, FEATURE_SITES); i++) {
        const Site *it = features_site(features, i);
        json_array_append_new(
            sites, json_pack("[iiffi]", it->id, it->kind, it->at.x, it->at.y, (int)it->loads));
    }
    for (int i = 0; i < features_count(features, FEATURE_GLOW) * GLOW_SIDE * GLOW_SIDE; i++) {
        const GlowTile *it = features_glow(features, i / (GLOW_SIDE * GLOW_SIDE));
        int cell = i % (GLOW_SIDE * GLOW_SIDE);
        if (it->levels[cell])
            json_array_append_new(glow, json_pack("[iii]", it->number, cell, it->levels[cell]));
    }
    for (int i = 0; i < scene->count; i++)
        if (scene->animals[i].carrying)
            json_array_append_new(carrying, json_integer(scene->animals[i].id));
    for (int i = 0; i < features_count(features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *it = features_waypoint(features, i);
        json_array_append_new(
            waypoints, json_pack("[sffI]", it->species, it->at.x, it->at.y, (json_int_t)it->owner));
    }
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++) {
        const Player *it = features_player(features, i);
        json_array_append_new(players, json_pack("[iiibiiii]", (int)it->member, it->animal,
                                                 it->species, it->loss == LOSS_STARVED,
                                                 it->eaten_by, it->catches, it->team, it->entry));
    }
    return json_pack("{so so so so so so so}", "waypoints", waypoints, "players", players, "fences",
                     fences, "zones", zones, "sites", sites, "glow", glow, "carrying", carrying);
}

static json_t *describe_bins(const Bins *bins) {
    json_t *list = json_pack("[f]", bins->mean);
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        if (bins->counts[bin])
            json_array_append_new(list, json_pack("[ii]", bin, bins->counts[bin]));
    return list;
}

static json_t *describe_biology(const Scene *scene) {
    const Settings *settings = &scene->settings;
    json_t *histograms = json_array(), *cases = json_array(), *heredity = json_array(),
           *animals = json_array();
    for (int i = 0; i < features_count(&scene->features, FEATURE_HISTOGRAMS); i++) {
        const Histogram *it = features_histogram(&scene->features, i);
        json_array_append_new(histograms,
                              json_pack("[iioo]", it->species, it->gene, describe_bins(&it->now),
                                        describe_bins(&it->start)));
    }
    for (int i = 0; i < features_count(&scene->features, FEATURE_CASES); i++) {
        const Case *it = features_case(&scene->features, i);
        json_array_append_new(cases, json_pack("[iiiiiii]", it->tick, it->animal, it->source,
                                               it->species, it->source_species, it->x, it->y));
    }
    for (int i = 0; i < MAX_SPECIES * GENE_COUNT; i++) {
        const Heredity *it = &settings->heredity[i / GENE_COUNT][i % GENE_COUNT];
        if (it->heritable)
            json_array_append_new(heredity, json_pack("[iiff]", i / GENE_COUNT, i % GENE_COUNT,
                                                      it->spread, it->mutation));
    }
    for (const AnimalState *it = scene->animals; it < scene->animals + scene->count; it++)
        if (it->health || it->genes[GENE_SHADE])
            json_array_append_new(animals, json_pack("[iif]", it->id, it->health,
                                                     (double)it->genes[GENE_SHADE] / GENE_STEPS));
    const float *params = settings->disease.params;
    return json_pack("{so so so so so}", "histograms", histograms, "cases", cases, "heredity",
                     heredity, "animals", animals, "disease",
                     settings->disease.on
                         ? json_pack("[ffff]", params[0], params[1], params[2], params[3])
                         : json_array());
}

static void print_item(json_t *item, bool last) {
    json_dumpf(item, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    puts(last ? "" : ",");
    json_decref(item);
}

static bool print_frames(void) {
    enum { MORE_FRAMES = 6 }; // In which the world gains species.
    Wander wander = wander_new(1, WORLD_SIZE, 14);
    FrameEncoder *encoder = frame_encoder_new(WORLD_SIZE);
    FrameDecoder *decoder = frame_decoder_new(WORLD_SIZE);
    Buffer data = {0};
    Error err;
    bool sound = true;
    for (int frame = 0; frame < FRAMES + MORE_FRAMES; frame++) {
        bool key = frame == 0 || frame == LATE_KEY;
        for (int i = 0; frame >= FRAMES && i < 4; i++)
            wander_add_species(&wander);
        if (frame > LATE_KEY - 8)
            wander_change_features(&wander);
        data.size = 0;
        frame_encode(encoder, &wander.scene, wander_on(&wander), false, &data);
        if (frame == LATE_KEY) {
            data.size = 0;
            frame_encode_key(encoder, &data);
        }
        if (frame % 10 == 5)
            section_put(&data, 99, (Bytes){(const uint8_t *)"from a later release", 20});
        sound &= frame_decode(decoder, buffer_bytes(&data), key, &err);
        json_t *item = json_pack("{sb so}", "key", key, "data", hex(&data));
        json_object_update_new(item, describe_scene(frame_decoder_scene(decoder)));
        json_object_set_new(item, "features", describe_features(frame_decoder_scene(decoder)));
        json_object_set_new(item, "biology", describe_biology(frame_decoder_scene(decoder)));
        print_item(item, frame == FRAMES + MORE_FRAMES - 1);
    }
    buffer_free(&data);
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
    return sound;
}

static json_t *describe_overview(const Overview *overview) {
    json_t *exact = json_array(), *population = json_array(), *samples = json_array();
    for (RegionSet left = overview->exact; left; left &= left - 1)
        json_array_append_new(exact, json_integer(regions_first(left)));
    for (int species = 0; species < FIRST_SPECIES; species++)
        json_array_append_new(population, json_integer(overview->population[species]));
    for (const AnimalState *it = overview->samples; it < overview->samples + overview->count; it++)
        json_array_append_new(samples, json_pack("[iiiiiff]", it->id, it->species,
                                                 overview->weights[it->species], it->at[0],
                                                 it->at[1], it->velocity[0], it->velocity[1]));
    return json_pack("{so so so sI}", "exact", exact, "population", population, "samples", samples,
                     "sampled_at", (json_int_t)overview->tick);
}

typedef struct {
    RegionSet exact, sampled;
} Look;

// The frame for a viewer who had `held`.
static void write_look(FrameEncoder *encoder, const Scene *scene, int ticks, RegionSet held,
                       Look look, int64_t tick, Buffer *data) {
    RegionLists deltas = {0}, keys = {0};
    frame_encode_regions(encoder, scene, ticks, UINT64_MAX, &deltas);
    frame_encode_keys(encoder, UINT64_MAX, &keys);
    RegionSet peopled = 0;
    for (int i = 0; i < scene->count; i++)
        peopled |= region_bit(region_of(&scene->animals[i], regions_per_side(WORLD_SIZE)));
    frame_write_regions(&(RegionChoice){frame_encoder_span(encoder), ticks != 0,
                                        look.exact & peopled, ~held, &keys, &deltas},
                        data);
    region_lists_free(&deltas);
    region_lists_free(&keys);

    Buffer body = {0};
    int population[MAX_SPECIES] = {0};
    for (int i = 0; i < scene->count; i++)
        population[scene->animals[i].species]++;
    if (look.exact != regions_all(WORLD_SIZE)) {
        overview_write_census(look.exact, population, &body);
        section_end(data, SECTION_CENSUS, &body);
    }
    if (look.sampled) {
        overview_write_herds(scene, WORLD_SIZE, tick, population, look.sampled, 4, &body);
        section_end(data, SECTION_HERDS, &body);
    }
}

// Herds alone; regions that take their place, and go again; and at last the whole world.
static bool print_views(void) {
    static const Look looks[] = {{0, 15}, {0}, {8}, {8, 7}, {10}, {2, 13}, {15}, {4}};
    Wander wander = wander_new(2, WORLD_SIZE, 60);
    for (int i = 0; i < 30; i++)
        wander_on(&wander);
    FrameEncoder *encoder = frame_encoder_new(WORLD_SIZE);
    FrameDecoder *decoder = frame_decoder_new(WORLD_SIZE);
    bool sound = true;
    for (size_t frame = 0; frame < COUNT_OF(looks); frame++) {
        Buffer data = {0};
        int ticks = wander_on(&wander);
        if (frame == 0)
            settings_section_write(&wander.scene.settings, &data);
        write_look(encoder, &wander.scene, ticks, frame ? looks[frame - 1].exact : 0, looks[frame],
                   900 + (int64_t)frame, &data);
        sound &= frame_decode(decoder, buffer_bytes(&data), frame == 0, &(Error){0});
        json_t *item = json_pack("{sb so}", "key", frame == 0, "data", hex(&data));
        json_object_update_new(item, describe_scene(frame_decoder_scene(decoder)));
        json_object_update_new(item, describe_overview(frame_decoder_overview(decoder)));
        print_item(item, frame == COUNT_OF(looks) - 1);
        buffer_free(&data);
    }
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
    return sound;
}

static void write_patch(Layer layer, int shift, int column, int row, Buffer *data) {
    uint16_t heights[PATCH_SIDE * PATCH_SIDE];
    uint8_t biomes[PATCH_SIDE * PATCH_SIDE];
    for (int i = 0; i < PATCH_SIDE * PATCH_SIDE; i++) {
        heights[i] = (uint16_t)(i % PATCH_SIDE * (i / PATCH_SIDE) / 2 + i % PATCH_SIDE * 9);
        biomes[i] = (uint8_t)(heights[i] / 500 % BIOME_COUNT);
    }
    Buffer body = {0};
    const int head[] = {(int)layer, shift, column, row};
    for (size_t i = 0; i < COUNT_OF(head); i++)
        buffer_put_varint(&body, (uint64_t)head[i]);
    square_encode(layer, PATCH_SIDE, layer == LAYER_HEIGHT ? (void *)heights : biomes, &body);
    section_end(data, SECTION_PATCH, &body);
}

// The second pair reaches beyond the world's edge.
static bool print_patches(void) {
    Buffer data = {0};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++) {
        write_patch(layer, 1, 1, 0, &data);
        write_patch(layer, 3, 0, 1, &data);
    }
    GroundCopy ground_copy = {0};
    ground_copy_reset(&ground_copy, WORLD_SIZE, DEFAULT_RELIEF);
    bool sound = ground_copy_take(&ground_copy, buffer_bytes(&data), &(Error){0});
    json_t *pixels = json_array();
    for (int y = 3; y < WORLD_SIZE; y += 58)
        for (int x = 0; x < WORLD_SIZE; x += 43)
            json_array_append_new(pixels, json_pack("[iiii]", x, y,
                                                    ground_copy_pixel_height(&ground_copy, x, y),
                                                    ground_copy_pixel_biome(&ground_copy, x, y)));
    print_item(json_pack("{so so}", "data", hex(&data), "pixels", pixels), true);
    ground_copy_free(&ground_copy);
    buffer_free(&data);
    return sound;
}

static void print_square(Layer layer, int side, uint32_t roughness, bool last) {
    uint16_t heights[TILE_PIXELS];
    uint8_t biomes[TILE_PIXELS];
    Random random = {roughness};
    json_t *pixels = json_array();
    for (int i = 0; i < side * side; i++) {
        heights[i] = (uint16_t)(i % side * 700 + i / side * 90 + random_below(&random, roughness));
        biomes[i] = (uint8_t)(heights[i] / 3000 % BIOME_COUNT);
        json_array_append_new(pixels, json_integer(layer == LAYER_HEIGHT ? heights[i] : biomes[i]));
    }
    Buffer data = {0};
    square_encode(layer, side, layer == LAYER_HEIGHT ? (void *)heights : biomes, &data);
    print_item(json_pack("{si si so so}", "layer", layer, "side", side, "data", hex(&data),
                         "pixels", pixels),
               last);
    buffer_free(&data);
}

int main(void) {
    printf(
        "{\"about\":\"Made by `./dev generate`. Data is hexadecimal. Each frame builds on the one "
        "before. An animal is [id, species, herd, x, y, z, vx, vy], placed in eighths of a pixel; "
        "an obstacle is [id, kind, x, y]. Waypoints and the parameter noise go by species. Grass "
        "is [cell, level] for each cell that is not lush. Of the features, a fence is its two "
        "ends; a zone is [name, owner, corners, and the third of those]; a site is [id, kind, x, "
        "y, loads]; and the glow is [tile, cell, levels]. Views are frames too, of a stream of "
        "their own; a sample is [id, species, weight, x, y, vx, vy]. Patches are ground data, for "
        "level grass; a pixel is [x, y, height, biome].\",\n"
        "\"size\":%d,\n\"frames\":[\n",
        WORLD_SIZE);
    bool sound = print_frames();
    puts("],\n\"views\":[");
    sound &= print_views();
    puts("],\n\"patches\":[");
    sound &= print_patches();
    puts("],\n\"squares\":[");
    print_square(LAYER_HEIGHT, 24, 6, false);
    print_square(LAYER_HEIGHT, 12, 65536, false);
    print_square(LAYER_BIOME, 24, 900, true);
    puts("]}");
    return !sound || fclose(stdout) != 0;
}
