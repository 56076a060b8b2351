#define LANES 8
#include "sim/kernel/advance.h"

void kernel_avx2(Survey *survey, Species species, Run run, Insight *insight) {
    advance_run(survey, species, run, insight);
}
