#include "common/species.h"

#include "common/limits.h"

// clang-format off
const SpeciesInfo species_info[SPECIES_COUNT] = {
    // Each list is for grass, sand, snow, rock, ice and water.
    {{"sheep", "Sheep", "Keeps to its flock, and runs from foxes."},
     TRAIT_WALKS | TRAIT_HUNTED, .mass = 1.5F, .size = 12,
     .liking = {0, -0.3F, -0.3F, -0.1F, 0, -1},
     .habitat = {[HABITAT_DRAG] = {1.5F, 12, 8, 2, 0, 15},
                 [HABITAT_GRIP] = {1, 0.5F, 0.5F, 0.8F, 0.1F, 0.3F},
                 [HABITAT_FOOD] = {[BIOME_GRASS] = 1}}},
    {{"elephant", "Elephant", "Travels in small families, and wades through rivers."},
     TRAIT_WALKS | TRAIT_WADES, .mass = 3, .size = 20,
     .liking = {0, 0, -0.3F, 0, -0.4F, 0},
     .habitat = {[HABITAT_DRAG] = {1.5F, 1.5F, 2, 0, 0, 1.5F},
                 [HABITAT_GRIP] = {1, 0.8F, 0.8F, 1, 0.1F, 1},
                 [HABITAT_FOOD] = {[BIOME_GRASS] = 1, [BIOME_SAND] = 0.5F, [BIOME_WATER] = 0.5F}}}, // Scrub, and reeds.
    {{"fox", "Fox", "Lives alone, and hunts sheep and penguins when it is hungry."},
     TRAIT_WALKS | TRAIT_HUNTS, .mass = 1.2F, .size = 10,
     .liking = {0, 0, 0, 0, 0, -0.4F},
     .habitat = {[HABITAT_DRAG] = {1.5F, 6, 4, 5, 0, 8},
                 [HABITAT_GRIP] = {1, 0.8F, 1, 0.7F, 0.5F, 0.3F}}},
    {{"penguin", "Penguin", "Forms huge colonies. Slow on land, quick on ice and in water."},
     TRAIT_WALKS | TRAIT_HUNTED, .mass = 0.8F, .size = 8,
     .liking = {0, 0, 0, 0, 0.6F, 0.6F},
     .habitat = {[HABITAT_DRAG] = {1.5F, 12, 4, 11, 0, 0.5F},
                 [HABITAT_GRIP] = {1, 0.8F, 1, 0.5F, 0.4F, 2},
                 [HABITAT_FOOD] = {[BIOME_ICE] = 0.5F, [BIOME_WATER] = 1}}, // Fish, also from under the ice.
     .haste = {[BIOME_ICE] = 1.5F, [BIOME_WATER] = 3}},
    {{"flamingo", "Flamingo", "Strides along in flocks, and wades through rivers."},
     TRAIT_WALKS | TRAIT_WADES, .mass = 1, .size = 12,
     .liking = {0, 0, -0.4F, -0.4F, 0, 0.3F},
     .habitat = {[HABITAT_DRAG] = {1.5F, 4, 15, 10, 0, 1.5F},
                 [HABITAT_GRIP] = {1, 0.8F, 1, 0.7F, 0.1F, 1},
                 [HABITAT_FOOD] = {[BIOME_WATER] = 1}}}, // Algae.
    {{"swallow", "Swallow", "Flies over everything, and flocks in three dimensions."},
     TRAIT_FLIES, .mass = 0.5F, .size = 12,
     .habitat = {[HABITAT_FOOD] = {1, 1, 1, 1, 1, 1}}}, // Insects, which are the same over any ground.
};

const HabitatInfo habitat_info[HABITAT_COUNT] = {
    {{"liking", "Liking", "Above 0 it seeks this ground out. At -0.5 or less it goes round, even to flee."},
     -1, 1, 0.05F, TRAIT_WALKS},
    {{"drag", "Drag", "How much this ground slows it down."}, 0, MAX_DRAG, 0.5F, TRAIT_WALKS},
    {{"grip", "Grip", "How well it can speed up, stop and turn here."}, 0, MAX_GRIP, 0.05F, TRAIT_WALKS},
    {{"food", "Food", "With foraging: how much good it gets of what grows here."},
     0, 1, 0.05F, .bars = TRAIT_HUNTS},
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
     "px", 2, 200, 1, {40, 40, 150, 40, 40, 80}, .overlay = "ring", .revised = {[SPECIES_ELEPHANT] = 70}},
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
    {{"informed-share", "Informed share", "The part of the species that knows where its waypoint is."},
     "", 0, 1, 0.01F, {1, 1, 1, 1, 1, 1}},
    {{"metabolism", "Metabolism", "With foraging: the energy that it uses just to stay alive."},
     "%/s", 0, 5, 0.05F, {0.6F, 0.3F, 1, 0.5F, 0.5F, 0.8F}, .foraging = true},
    {{"effort-cost", "Cost of effort", "With foraging: the energy that 1000 units of running or climbing take."},
     "%", 0, 20, 0.1F, {1, 1, 0.5F, 1, 0.5F, 1}, .foraging = true},
    {{"appetite", "Appetite", "With foraging: it looks for food while its energy is below this."},
     "%", 0, FULL_ENERGY, 1, {80, 80, 80, 80, 80, 80}, .foraging = true},
    {{"food-range", "Food range", "With foraging: how far away it can spot food."},
     "px", 0, 200, 1, {40, 60, 30, 80, 80, 40}, .overlay = "ring", .foraging = true},
    {{"food-value", "Food value", "With foraging: the energy in one catch, or in one full patch of food."},
     "%", 0, FULL_ENERGY, 1, {15, 4, 80, 25, 20, 8}, .foraging = true},
    {{"breeding-energy", "Energy to breed", "With foraging: the least energy with which it can have young."},
     "%", 1, FULL_ENERGY, 1, {60, 70, 60, 60, 60, 60}, .foraging = true},
    {{"birth-rate", "Birth rate", "With foraging: how often it has young while it is well fed."},
     "/min", 0, 10, 0.05F, {3, 0.3F, 2, 1, 1, 0.5F}, .foraging = true},
    {{"crowd-limit", "Crowd limit", "With foraging: it has no young while so many of its kind are in range."},
     "animals", 1, 200, 1, {30, 6, 4, 30, 30, 20}, .whole = true, .foraging = true},
    {{"body", "Body", "How much of its size is solid. At 0 it passes through others, and any gap."},
     "×", 0, 1, 0.05F, {0}, .needs = TRAIT_WALKS, .revised = {1, 1, 1, 1, 1}},
    {{"ground-range", "Ground range", "How far away it minds the ground. For better ground it looks further."},
     "px", 0, 50, 1, {20, 20, 20, 20, 20}, .overlay = "ring", .needs = TRAIT_WALKS},
    {{"wall-range", "Wall range", "How near an edge or a hedge must be for it to run along it, not into it."},
     "px", 0, 100, 1, {0}, .overlay = "ring", .revised = {25, 25, 25, 25, 25, 70}},
    {{"swimming", "Swimming", "How quickly it gets the better of a current, once it makes for the bank."},
     "%/s", 0, 100, 1, {0}, .needs = TRAIT_WALKS, .bars = TRAIT_WADES, .revised = {5, 0, 10, 10}},
    {{"patience", "Patience", "How long it gets nowhere before it tries another way. At 0 it never does."},
     "s", 0, 120, 1, {0}, .needs = TRAIT_WALKS, .revised = {20, 10, 10, 12, 10}},
    {{"usual-number", "Usual number", "With newcomers: more walk in while there are fewer than this."},
     "animals", 0, 1000, 1, {36, 4, 1, 12, 10, 12}, .whole = true, .newcomers = true},
};
// clang-format on

const Vocabulary species_words = VOCABULARY("Species", species_info);
const Vocabulary param_words = VOCABULARY("Param", param_info);
const Vocabulary habitat_words = VOCABULARY("Habitat", habitat_info);
