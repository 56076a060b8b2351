// A stored chunk, played through, and then made into a world as it would be under other rules. The
// same bytes are tried as a stored sample.
#include "fuzz.h"
#include "proto/frame.h"
#include "timeline/chunk.h"
#include "timeline/tiling.h"
#include "timeline/world_scene.h"

enum { SLOTS = LAYER_COUNT * (FUZZ_WORLD_SIZE / TILE_SIZE) * (FUZZ_WORLD_SIZE / TILE_SIZE) };

static void rebuild(Scene *scene) {
    static Ground ground;
    if (!ground.size)
        ground = ground_new(FUZZ_WORLD_SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    World world = world_new(1, ground_share(&ground));
    scene_sort(scene);
    world_scene_impose(&world, scene, &ground);
    world_complete(&world);
    if (world_check(&world, &(Error){0}))
        fuzz_check_world(&world);
    world_free(&world);
}

void fuzz(Bytes input) {
    sample_read(input, &(Sample){0});

    Chunk chunk = {0};
    buffer_set(&chunk.data, input);
    FrameDecoder *decoder = frame_decoder_new(FUZZ_WORLD_SIZE);
    uint32_t ids[SLOTS] = {0};
    bool sound = chunk_read_records(&chunk);
    for (int i = 0; sound && i < chunk.count; i++)
        sound = frame_decode(decoder, chunk_frame(&chunk, i), i == 0, &(Error){0}) &&
                tiling_read_ids(chunk_frame(&chunk, i), ids, SLOTS);
    if (sound)
        rebuild(frame_decoder_scene(decoder));
    frame_decoder_free(decoder);
    chunk_free(&chunk);
}
