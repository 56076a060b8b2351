#define LANES 4
#include "sim/kernel/advance.h"

void kernel_portable(Survey *survey, Species species, Run run, Insight *insight) {
    advance_run(survey, species, run, insight);
}
