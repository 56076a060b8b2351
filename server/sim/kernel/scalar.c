#define LANES 1
#include "sim/kernel/advance.h"
#include "sim/kernel/look.h"

void kernel_scalar(Scene *scene, Species species, Run run, Insight *insight) {
    advance_run(scene, species, run, insight);
}

void kernel_look(const Scene *scene, Species species, int slot, Seen seen[SEEN_KINDS]) {
    const Breed breed = breed_of(scene, species);
    Block block;
    block_load(&block, breed.population, (Run){slot, slot + 1});
    look_round(&block, &breed, seen);
}
