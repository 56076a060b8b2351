#define LANES 1
#include "sim/kernel/advance.h"
#include "sim/kernel/look.h"

void kernel_scalar(Survey *survey, Species species, Run run, Insight *insight) {
    advance_run(survey, species, run, insight);
}

void kernel_look(const Survey *survey, Species species, int slot, Seen seen[SEEN_KINDS]) {
    const Breed breed = breed_of(survey, species);
    Block block;
    block_load(&block, breed.population, (Run){slot, slot + 1});
    look_round(&block, &breed, seen);
}
