#define LANES 4
#include "sim/kernel/advance.h"

void kernel_portable(StepContext *step, Species species, Run run, Inspection *inspection) {
    advance_run(step, species, run, inspection);
}
