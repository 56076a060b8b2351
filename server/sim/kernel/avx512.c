#define LANES 16
#include "sim/kernel/advance.h"

void kernel_avx512(StepContext *step, Species species, Run run, Inspection *inspection) {
    advance_run(step, species, run, inspection);
}
