// Prints tests/fixtures/vectors.json: encoded data beside what it decodes to, for every decoder.
#include <jansson.h>

#include "common/limits.h"
#include "common/memory.h"
#include "proto/frame.h"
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
    json_t *waypoints = json_array(), *noise = json_array();
    scene_sort(scene);
    for (const Sighting *it = scene->animals; it < scene->animals + scene->count; it++)
        json_array_append_new(animals,
                              json_pack("[iiiiiiff]", it->id, it->species, it->herd, it->at[0],
                                        it->at[1], it->at[2], it->velocity[0], it->velocity[1]));
    for (int i = 0; i < scene->obstacles.count; i++) {
        const Obstacle *it = &scene->obstacles.items[i];
        json_array_append_new(obstacles, json_pack("[iiff]", it->id, it->kind, it->at.x, it->at.y));
    }
    for (int species = 0; species < SPECIES_COUNT; species++) {
        const Waypoint *it = &scene->settings.waypoints[species];
        json_array_append_new(waypoints,
                              it->placed ? json_pack("[ff]", it->at.x, it->at.y) : json_null());
        json_array_append_new(noise, json_real(scene->settings.params[species][PARAM_NOISE]));
    }
    return json_pack("{so so so so si sb sf so}", "animals", animals, "obstacles", obstacles,
                     "waypoints", waypoints, "noise", noise, "edge", scene->settings.edge,
                     "foraging", scene->settings.foraging, "regrowth", scene->settings.regrowth,
                     "grass", describe_grass(scene));
}

static void print_item(json_t *item, bool last) {
    json_dumpf(item, stdout, JSON_COMPACT | JSON_REAL_PRECISION(9));
    puts(last ? "" : ",");
    json_decref(item);
}

static bool print_frames(void) {
    Wander wander = wander_new(1, WORLD_SIZE, 14);
    FrameEncoder *encoder = frame_encoder_new(WORLD_SIZE);
    FrameDecoder *decoder = frame_decoder_new(WORLD_SIZE);
    Buffer data = {0};
    Error err;
    bool sound = true;
    for (int frame = 0; frame < FRAMES; frame++) {
        bool key = frame == 0 || frame == LATE_KEY;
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
        print_item(item, frame == FRAMES - 1);
    }
    buffer_free(&data);
    frame_decoder_free(decoder);
    frame_encoder_free(encoder);
    scene_free(&wander.scene);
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
        "is [cell, level] for each cell that is not lush.\",\n"
        "\"size\":%d,\n\"frames\":[\n",
        WORLD_SIZE);
    bool sound = print_frames();
    puts("],\n\"squares\":[");
    print_square(LAYER_HEIGHT, 24, 6, false);
    print_square(LAYER_HEIGHT, 12, 65536, false);
    print_square(LAYER_BIOME, 24, 900, true);
    puts("]}");
    return !sound || fclose(stdout) != 0;
}
