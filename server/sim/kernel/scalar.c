#define LANES 1
#include "sim/kernel/advance.h"
#include "sim/kernel/look.h"

void kernel_scalar(StepContext *step, Species species, Run run, Inspection *inspection) {
    advance_run(step, species, run, inspection);
}

void kernel_look(const StepContext *step, Species species, int slot, Seen seen[SEEN_KINDS]) {
    const SpeciesContext context = species_context_of(step, species);
    Block block;
    block_load(&block, &context, (Run){slot, slot + 1});
    look_round(&block, &context, seen);
}
