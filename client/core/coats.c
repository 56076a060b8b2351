#include "core/coats.h"

#include <stdlib.h>

#include "core/controls.h"

#define COLOURED_SPREADS 2.5F // The colours reach so many standard deviations to each side,
#define LEAST_REACH 0.25F     // and at least this deviation.

static int level_of(float share) {
    return (int)lroundf(fminf(fmaxf(share, 0), 1) * (COAT_LEVELS - 1));
}

int coat_for(const Settings *settings, Species species, Gene gene, float deviation) {
    if (gene == GENE_SHADE)
        return 1 + level_of(settings_gene_value(settings, species, gene, deviation));
    float reach =
        CLAMP(COLOURED_SPREADS * settings->heredity[species][gene].spread, LEAST_REACH, 1);
    return 1 + COAT_LEVELS + level_of((1 + deviation / reach) / 2);
}

uint32_t coat_colour(int coat) {
    const json_t *list = json_object_get(json_object_get(controls("colours"), "coats"),
                                         coat > COAT_LEVELS ? "gene" : "shade");
    const char *text = json_string_value(json_array_get(list, (size_t)(coat - 1) % COAT_LEVELS));
    return 0xff000000U | (uint32_t)strtoul(text + 1, NULL, 16);
}
