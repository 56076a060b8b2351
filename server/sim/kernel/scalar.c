#define LANES 1
#include "sim/kernel/advance.h"

void kernel_scalar(Scene *scene, Species species, Run run, Insight *insight) {
    advance_run(scene, species, run, insight);
}
