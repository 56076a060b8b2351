#define LANES 16
#include "sim/kernel/advance.h"

void kernel_avx512(Survey *survey, Species species, Run run, Insight *insight) {
    advance_run(survey, species, run, insight);
}
