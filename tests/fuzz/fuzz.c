#include "fuzz.h"

#include "common/text.h"
#include "proto/command_form.h"
#include "sim/step.h"
#include "timeline/change.h"
#include "timeline/sample.h"

enum { MOST_ANIMALS = 200, MOST_POINTS = 8 }; // More would only be slower.

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz((Bytes){data, size});
    return 0;
}

void fuzz_check_refusal(const Error *err) {
    assert(text_printable_length(err->message) > 0);
}

void fuzz_check_world(World *world) {
    static Stepper *stepper;
    if (!stepper)
        stepper = stepper_new(1, PATH_BEST);
    if (world->animals.count > MOST_ANIMALS)
        return;
    Error err;
    assert(world_check(world, &err));
    if (world->tick < MAX_TICK)
        stepper_step(stepper, world, NULL);
    assert(world_check(world, &err));
    Buffer sample = {0};
    sample_write(world, &sample);
    assert(sample_read(buffer_bytes(&sample), &(Sample){0}));
    buffer_free(&sample);
}

static World peopled_world(void) {
    World world = world_new(1, ground_new(FUZZ_WORLD_SIZE, DEFAULT_RELIEF, BIOME_GRASS));
    Command scatter = command_new(CMD_SCATTER);
    scatter.count = 3;
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        TEXT_COPY(scatter.species, builtin_at(species)->word.name);
        change_apply(&world, &scatter);
    }
    return world;
}

void fuzz_try_edit(const Command *edit) {
    static World start;
    if (!start.ground.size)
        start = peopled_world();
    Error err;
    if (!change_check(&start, edit, &err)) {
        fuzz_check_refusal(&err);
    } else if (edit->count <= MOST_ANIMALS && edit->path.count <= MOST_POINTS) {
        World world = world_copy(&start);
        change_apply(&world, edit);
        fuzz_check_world(&world);
        world_free(&world);
    }
}
