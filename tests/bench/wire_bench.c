// What a frame costs on the wire and to make: for 2,000 mixed animals on hills in a 1024 world,
// for a food web of 40 species, and for 8,000 with genes in an epidemic.
#include <stdio.h>

#include "common/clock.h"
#include "crowding.h"
#include "proto/pack.h"
#include "room/frame_stream.h"
#include "stream/viewer.h"
#include "timeline/world_scene.h"

enum { WEBSOCKET_HEADER_BYTES = 4 };

// It warms the world up for so many seconds, and then measures as many. Frees the world.
static bool measure(World world, int seconds) {
    Stepper *stepper = stepper_new(1, PATH_BEST);
    run_with(stepper, &world, seconds * TICKS_PER_SECOND);

    Scene scene = {0};
    FrameStream stream = {0};
    Viewer viewer = {.interest.view.all = true};
    FrameDecoder *decoder = frame_decoder_new(world.ground.size);
    double animals = 0, bytes = 0, key_bytes = 0, encoding = 0, decoding = 0;
    bool sound = true;
    for (int frame = 0; frame <= seconds * FRAMES_PER_SECOND && sound; frame++) {
        run_with(stepper, &world, TICKS_PER_SECOND / FRAMES_PER_SECOND);
        double start = clock_worked();
        world_scene_take(&world, false, &scene);
        EncodedFrame *frame_parts = frame_stream_publish(
            &stream, &(Picture){{1, world.tick, 9}, &scene, &world.ground},
            (FrameHeader){1000, world.tick, 1, .pace = 1},
            &(Interest){.view.all = true, .held = regions_all(world.ground.size)}, 1);
        double encoded = clock_worked();
        Buffer message = {0};
        viewer_take(&viewer, frame_parts, (SendBudget){SIZE_MAX, SIZE_MAX, SIZE_MAX}, &message);
        Bytes data;
        Error err;
        json_decref(unpack_message(buffer_bytes(&message), &data, &err));
        sound = frame_decode(decoder, data, frame_parts->cut, &err);
        Scene *seen = frame_decoder_scene(decoder);
        if (frame_parts->cut) {
            key_bytes = (double)message.size / scene.count;
        } else {
            decoding += clock_worked() - encoded;
            encoding += encoded - start;
            animals += scene.count;
            bytes += (double)message.size + WEBSOCKET_HEADER_BYTES;
        }
        scene_sort(seen);
        sound = sound && scene_same(seen, &scene);
        buffer_free(&message);
        encoded_frame_release(frame_parts);
    }
    SceneLabel label = crowding_label(&world);
    if (world.settings.species_count > FIRST_SPECIES)
        sprintf(strchr(label.text, '\0'), ", %d species", world.settings.species_count);
    if (world.settings.disease.on)
        sprintf(strchr(label.text, '\0'), ", genes and disease");
    report("Wire: a frame, with all headers", label, 8 * bytes / animals, "bits/animal",
           AT_MOST(4));
    report("Wire: a key frame", label, key_bytes, "B/animal", NO_TARGET);
    report("Wire: encoding, world to message", label, 1e9 * encoding / animals, "ns/animal",
           AT_MOST(20));
    report("Wire: decoding, in C", label, 1e9 * decoding / animals, "ns/animal", NO_TARGET);

    frame_decoder_free(decoder);
    viewer_free(&viewer);
    frame_stream_free(&stream);
    scene_free(&scene);
    stepper_free(stepper);
    world_free(&world);
    return sound;
}

int main(void) {
    World world = hilly_world(1, 1024, EDGE_BOUNCE);
    populate(&world, 2000);
    World biology = hilly_world(1, 1296, EDGE_WRAP);
    set_model(&biology, 2);
    populate(&biology, 8000);
    crowding_add_biology(&biology);
    bool sound = measure(world, 60) && measure(crowding_food_web(), 15) && measure(biology, 15);
    if (!sound)
        fputs("A frame did not decode to its scene.\n", stderr);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
