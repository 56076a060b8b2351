// A stream of frames' data: for each, a byte whose lowest bit marks a key, then the sized data.
#include "fuzz.h"
#include "proto/frame.h"

enum { WORLD_SIZE = 1024 }; // Of several regions.

// Whoever draws a scene indexes tables by these.
static void check_animals(const AnimalState *animals, int count) {
    for (int i = 0; i < count; i++)
        assert(animals[i].species < MAX_SPECIES &&
               MAX(animals[i].at[0], animals[i].at[1]) < WORLD_SIZE * SUBPIXELS);
}

static void check_scene(Scene *scene, const Overview *overview) {
    scene_sort(scene);
    check_animals(scene->animals, scene->count);
    check_animals(overview->samples, overview->count);
    for (int i = 0; i < scene->obstacles.count; i++)
        assert(scene->obstacles.items[i].kind < OBSTACLE_KIND_COUNT);
    assert(scene->settings.edge < EDGE_COUNT);
}

void fuzz(Bytes input) {
    FrameDecoder *decoder = frame_decoder_new(WORLD_SIZE);
    for (Reader stream = {input}; reader_has_more(&stream);) {
        bool key = reader_byte(&stream) & 1;
        Error err;
        if (frame_decode(decoder, reader_sized(&stream), key, &err))
            check_scene(frame_decoder_scene(decoder), frame_decoder_overview(decoder));
        else
            fuzz_check_refusal(&err);
    }
    frame_decoder_free(decoder);
}
