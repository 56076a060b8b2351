// A snapshot, which is a checkpoint and then its tiles.
#include "fuzz.h"
#include "timeline/saved_world.h"

void fuzz(Bytes input) {
    World world;
    Error err;
    if (!saved_world_read(input, FUZZ_WORLD_SIZE, DEFAULT_RELIEF, &world, &err)) {
        fuzz_check_refusal(&err);
        return;
    }
    fuzz_check_world(&world);
    world_free(&world);
}
