#define LANES 8
#include "sim/kernel/advance.h"

void kernel_avx2(StepContext *step, Species species, Run run, Inspection *inspection) {
    advance_run(step, species, run, inspection);
}
