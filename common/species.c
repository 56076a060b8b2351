#include "common/species.h"

#include "common/limits.h"

// clang-format off
const SpeciesInfo species_info[SPECIES_COUNT] = {
    // Footings: grass, sand, snow, rock, ice, water.
    {{"sheep", "Sheep", "Keeps to its flock, and runs from foxes."},
     TRAIT_WALKS | TRAIT_HUNTED, .mass = 1.5F, .size = 12,
     {{1.5F, 1}, {12, 0.5F}, {8, 0.5F}, {2, 0.8F}, {0, 0.1F}, {15, 0.3F}}},
    {{"elephant", "Elephant", "Travels in small families, and wades through rivers."},
     TRAIT_WALKS | TRAIT_WADES, .mass = 3, .size = 20,
     {{1.5F, 1}, {1.5F, 0.8F}, {2, 0.8F}, {0, 1}, {0, 0.1F}, {1.5F, 1}}},
    {{"fox", "Fox", "Lives alone, and hunts sheep and penguins when it is hungry."},
     TRAIT_WALKS | TRAIT_HUNTS, .mass = 1.2F, .size = 10,
     {{1.5F, 1}, {6, 0.8F}, {4, 1}, {5, 0.7F}, {0, 0.5F}, {8, 0.3F}}},
    {{"penguin", "Penguin", "Forms huge colonies. Slow on land, quick on ice and in water."},
     TRAIT_WALKS | TRAIT_HUNTED, .mass = 0.8F, .size = 8,
     {{1.5F, 1}, {12, 0.8F}, {4, 1}, {11, 0.5F}, {0, 0.4F, .haste = 1.5F}, {0.5F, 2, .haste = 3}}},
    {{"flamingo", "Flamingo", "Strides along in flocks, and wades through rivers."},
     TRAIT_WALKS | TRAIT_WADES, .mass = 1, .size = 12,
     {{1.5F, 1}, {4, 0.8F}, {15, 1}, {10, 0.7F}, {0, 0.1F}, {1.5F, 1}}},
    {{"swallow", "Swallow", "Flies over everything, and flocks in three dimensions."},
     TRAIT_FLIES, .mass = 0.5F, .size = 12},
};

const ParamInfo param_info[PARAM_COUNT] = {
    // Unit, least, most, step; then the values for sheep, elephant, fox, penguin, flamingo, swallow.
    {{"herd-size", "Herd size", "The most animals that will join up as one herd."},
     "animals", 1, 1000, 1, {20, 6, 1, 100, 20, 15}, .whole = true},
    {{"max-velocity", "Top speed", "The fastest that it can go."},
     "px/s", 0, MAX_SPEED, 1, {18, 20, 35, 25, 20, 30}},
    {{"max-acceleration", "Acceleration", "How sharply it can speed up, stop and turn."},
     "px/s²", 0, 300, 1, {30, 10, 50, 40, 30, 100}},
    {{"view-angle", "View angle", "How far it sees to each side. At 180 it sees all round."},
     "°", 0, 180, 1, {180, 180, 130, 110, 180, 120}, .overlay = "cone"},
    {{"drag-factor", "Slope drag", "How much a slope holds it back."},
     "", 0, 100, 1, {4, 30, 7, 20, 30}, .needs = TRAIT_WALKS},
    {{"cruising-speed", "Cruising speed", "The pace that it likes when nothing is the matter."},
     "px/s", 0, MAX_SPEED, 1, {6, 9, 15, 5, 15, 30}},
    {{"comfort-zone", "Comfort zone", "It edges away from neighbours closer than this."},
     "px", 2, 100, 1, {14, 30, 14, 14, 14, 25}, .overlay = "ring"},
    {{"danger-zone", "Danger zone", "It gets away from neighbours closer than this at all costs."},
     "px", 1, 99, 1, {9, 20, 9, 9, 9, 9}, .overlay = "ring"},
    {{"flockmate-range", "Flockmate range", "How far away it notices its neighbours."},
     "px", 2, 200, 1, {40, 40, 150, 40, 40, 80}, .overlay = "ring"},
    {{"obstacle-range", "Obstacle range", "How far ahead it looks out for obstacles."},
     "px", 0, 200, 1, {40, 32, 50, 32, 32}, .overlay = "ring", .needs = TRAIT_WALKS},
    {{"separation", "Separation", "How much it minds being crowded."},
     "×", 0, 3, 0.05F, {1, 1, 1, 1, 1, 1}},
    {{"alignment", "Alignment", "How keen it is to go the way that its flockmates go."},
     "×", 0, 3, 0.05F, {1, 1, 1, 1, 1, 1}},
    {{"cohesion", "Cohesion", "How keen it is to be in the middle of its flockmates."},
     "×", 0, 3, 0.05F, {1, 1, 1, 1, 1, 1}},
    {{"noise", "Noise", "How much it turns at random."},
     "", 0, 1, 0.01F, {0}},
    {{"hunger-threshold", "Time between meals", "How long after a meal it starts to hunt."},
     "s", 0, 600, 1, {[SPECIES_FOX] = 30}, .needs = TRAIT_HUNTS},
};
// clang-format on

const Vocabulary species_words = VOCABULARY("Species", species_info);
const Vocabulary param_words = VOCABULARY("Param", param_info);
