#include "common/genes.h"

// clang-format off
const GeneInfo gene_info[GENE_COUNT] = {
    {{"max-velocity", "Top speed", "The fast get away, but use more energy just to live."}, PARAM_MAX_VELOCITY},
    {{"cruising-speed", "Cruising speed", "The brisk cover more ground, and work harder."}, PARAM_CRUISING_SPEED},
    {{"flockmate-range", "Flockmate range", "The long-sighted notice more neighbours, but use more energy."}, PARAM_FLOCKMATE_RANGE},
    {{"view-angle", "View angle", "A wide view shows more hunters and food, but uses more energy."}, PARAM_VIEW_ANGLE},
    {{"separation", "Separation", "How much each minds being crowded."}, PARAM_SEPARATION},
    {{"alignment", "Alignment", "How keen each is to go the way of its flockmates."}, PARAM_ALIGNMENT},
    {{"cohesion", "Cohesion", "How keen each is to be in the middle of its flockmates."}, PARAM_COHESION},
    {{"shade", "Shade", "A coat from dark to pale, which hides it on ground of like shade."}, PARAM_SHADE},
};
// clang-format on

const Vocabulary gene_words = VOCABULARY("Gene", gene_info);
