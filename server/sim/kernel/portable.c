#define LANES 4
#include "sim/kernel/advance.h"

void kernel_portable(Scene *scene, Species species, Run run, Insight *insight) {
    advance_run(scene, species, run, insight);
}
