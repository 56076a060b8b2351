#define LANES 8
#include "sim/kernel/advance.h"

void kernel_avx2(Scene *scene, Species species, Run run, Insight *insight) {
    advance_run(scene, species, run, insight);
}
