// What a frame costs on the wire and to make: 2,000 mixed animals on hills in a 1024 world.
#include <stdio.h>

#include "common/clock.h"
#include "proto/pack.h"
#include "room/channel.h"
#include "scenes.h"
#include "timeline/world_scene.h"

enum {
    WORLD_SIZE = 1024,
    ANIMALS = 2000,
    WARM_UP_TICKS = 60 * TICKS_PER_SECOND,
    FRAMES = 60 * FRAMES_PER_SECOND,
    WEBSOCKET_HEADER_BYTES = 4,
};

int main(void) {
    World world = hilly_world(1, WORLD_SIZE, EDGE_BOUNCE);
    populate(&world, ANIMALS);
    Stepper *stepper = stepper_new(1, PATH_BEST);
    run_with(stepper, &world, WARM_UP_TICKS);

    Scene scene = {0};
    Channel channel = {0};
    FrameDecoder *decoder = frame_decoder_new(WORLD_SIZE);
    double animals = 0, bytes = 0, key_bytes = 0, encoding = 0, decoding = 0;
    bool sound = true;
    for (int frame = 0; frame <= FRAMES && sound; frame++) {
        run_with(stepper, &world, TICKS_PER_SECOND / FRAMES_PER_SECOND);
        double start = clock_worked();
        world_scene_take(&world, false, &scene);
        Edition edition =
            channel_publish(&channel, &(Picture){{1, world.tick, 9}, &scene, &world.ground},
                            (Caption){1000, world.tick, 1, .pace = 1}, NULL);
        double encoded = clock_worked();
        const Blob *message = edition.cut ? edition.key : edition.delta;
        Bytes data;
        Error err;
        json_decref(unpack_message(blob_bytes(message), &data, &err));
        sound = frame_decode(decoder, data, edition.cut, &err);
        Scene *seen = frame_decoder_scene(decoder);
        if (edition.cut) {
            key_bytes = (double)message->size / scene.count;
        } else {
            decoding += clock_worked() - encoded;
            encoding += encoded - start;
            animals += scene.count;
            bytes += (double)message->size + WEBSOCKET_HEADER_BYTES;
        }
        scene_sort(seen);
        sound = sound && scene_same(seen, &scene);
        edition_free(&edition);
    }
    printf("Wire: %.2f bits for each animal in each frame, %.0f kbit/s; a key frame, %.1f bytes "
           "each\n",
           8 * bytes / animals, 8e-3 * bytes / FRAMES * FRAMES_PER_SECOND, key_bytes);
    printf("Encoding: %.1f ns for each animal; decoding, %.1f ns\n", 1e9 * encoding / animals,
           1e9 * decoding / animals);

    frame_decoder_free(decoder);
    channel_free(&channel);
    scene_free(&scene);
    stepper_free(stepper);
    world_free(&world);
    if (!sound)
        fputs("A frame did not decode to its scene.\n", stderr);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
