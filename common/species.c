#include "common/species.h"

#include "common/limits.h"
#include "common/maths.h"
#include "common/text.h"

// clang-format off
const HabitatInfo habitat_info[HABITAT_COUNT] = {
    {{"liking", "Liking", "Above 0 it seeks this ground out. At -0.5 or less it goes round, even to flee."},
     -1, 1, 0.05F, TRAIT_WALKS},
    {{"drag", "Drag", "How much this ground slows it down."}, 0, MAX_DRAG, 0.5F, TRAIT_WALKS},
    {{"grip", "Grip", "How well it can speed up, stop and turn here."}, 0, MAX_GRIP, 0.05F, TRAIT_WALKS},
    {{"food", "Food", "With foraging: how much good it gets of what grows here."},
     0, 1, 0.05F, TRAIT_GRAZES},
};

const ParamInfo param_info[PARAM_COUNT] = {
    // After the words come the unit, the least, the most and the step.
    {{"herd-size", "Herd size", "The most animals that will join up as one herd."},
     "animals", 1, 1000, 1, .whole = true},
    {{"max-velocity", "Top speed", "The fastest that it can go."},
     "px/s", 0, MAX_SPEED, 1},
    {{"max-acceleration", "Acceleration", "How sharply it can speed up, stop and turn."},
     "px/s²", 0, 300, 1},
    {{"view-angle", "View angle", "How far it sees to each side. At 180 it sees all round."},
     "°", 0, 180, 1, .overlay = "cone"},
    {{"drag-factor", "Slope drag", "How much a slope holds it back."},
     "", 0, 100, 1, .needs = TRAIT_WALKS},
    {{"cruising-speed", "Cruising speed", "The pace that it likes when nothing is the matter."},
     "px/s", 0, MAX_SPEED, 1},
    {{"comfort-zone", "Comfort zone", "It edges away from neighbours closer than this."},
     "px", 2, 100, 1, .overlay = "ring"},
    {{"danger-zone", "Danger zone", "It gets away from neighbours closer than this at all costs."},
     "px", 1, 99, 1, .overlay = "ring"},
    {{"flockmate-range", "Flockmate range", "How far away it notices its neighbours."},
     "px", 2, 200, 1, .overlay = "ring"},
    {{"obstacle-range", "Obstacle range", "How far ahead it looks out for obstacles."},
     "px", 0, 200, 1, .overlay = "ring", .needs = TRAIT_WALKS},
    {{"separation", "Separation", "How much it minds being crowded."},
     "×", 0, 3, 0.05F},
    {{"alignment", "Alignment", "How keen it is to go the way that its flockmates go."},
     "×", 0, 3, 0.05F},
    {{"cohesion", "Cohesion", "How keen it is to be in the middle of its flockmates."},
     "×", 0, 3, 0.05F},
    {{"noise", "Noise", "How much it turns at random."},
     "", 0, 1, 0.01F},
    {{"hunger-threshold", "Time between meals", "How long after a meal it starts to hunt."},
     "s", 0, 600, 1, .needs = TRAIT_HUNTS},
    {{"informed-share", "Informed share", "The part of the species that knows where its waypoint is."},
     "", 0, 1, 0.01F},
    {{"metabolism", "Metabolism", "With foraging: the energy that it uses just to stay alive."},
     "%/s", 0, 5, 0.05F, .foraging = true},
    {{"effort-cost", "Cost of effort", "With foraging: the energy that 1000 units of running or climbing take."},
     "%", 0, 20, 0.1F, .foraging = true},
    {{"appetite", "Appetite", "With foraging: it looks for food while its energy is below this."},
     "%", 0, FULL_ENERGY, 1, .foraging = true},
    {{"food-range", "Food range", "With foraging: how far away it can spot food."},
     "px", 0, 200, 1, .overlay = "ring", .foraging = true},
    {{"food-value", "Food value", "With foraging: the energy in one catch, or in one full patch of food."},
     "%", 0, FULL_ENERGY, 1, .foraging = true},
    {{"breeding-energy", "Energy to breed", "With foraging: the least energy with which it can have young."},
     "%", 1, FULL_ENERGY, 1, .foraging = true},
    {{"birth-rate", "Birth rate", "With foraging: how often it has young while it is well fed."},
     "/min", 0, 10, 0.05F, .foraging = true},
    {{"crowd-limit", "Crowd limit", "With foraging: it has no young while so many of its kind are in range."},
     "animals", 1, 200, 1, .whole = true, .foraging = true},
    {{"body", "Body", "How much of its size is solid. At 0 it passes through others, and any gap."},
     "×", 0, 1, 0.05F, .needs = TRAIT_WALKS},
    {{"ground-range", "Ground range", "How far away it minds the ground. For better ground it looks further."},
     "px", 0, 50, 1, .overlay = "ring", .needs = TRAIT_WALKS},
    {{"wall-range", "Wall range", "How near an edge or a hedge must be for it to run along it, not into it."},
     "px", 0, 100, 1, .overlay = "ring"},
    {{"swimming", "Swimming", "How quickly it gets the better of a current, once it makes for the bank."},
     "%/s", 0, 100, 1, .needs = TRAIT_WALKS, .bars = TRAIT_WADES},
    {{"patience", "Patience", "How long it gets nowhere before it tries another way. At 0 it never does."},
     "s", 0, 120, 1, .needs = TRAIT_WALKS},
    {{"usual-number", "Usual number", "With newcomers: more walk in while there are fewer than this."},
     "animals", 0, 1000, 1, .whole = true, .newcomers = true},
    {{"trail-following", "Trail following", "How keenly it turns towards the stronger scent. At 0 it ignores scent."},
     "×", 0, 3, 0.05F, .needs = TRAIT_NESTS},
    {{"scent-fading", "Scent fading", "How much of the scent on the ground is lost each second."},
     "%/s", 0, 50, 0.5F, .needs = TRAIT_NESTS, .bars = TRAIT_INVENTED},
    {{"shade", "Shade", "While shade is heritable: the usual coat, from dark at 0 to pale at 1."},
     "", 0, 1, 0.01F, .inherited = true},
};

static const Word trait_info[] = {{"walks"}, {"flies"}, {"hunts"}, {"hunted"}, {"wades"}, {"grazes"}, {"invented"}, {"designed"}, {"nests"}};
static const Word relation_info[RELATION_COUNT] = {{"eats"}, {"flees"}, {"follows"}};
// clang-format on

const Vocabulary param_words = VOCABULARY("Param", param_info);
const Vocabulary habitat_words = VOCABULARY("Habitat", habitat_info);
const Vocabulary trait_words = VOCABULARY("Trait", trait_info);
const Vocabulary relation_words = VOCABULARY("Relation", relation_info);

void species_resize(SpeciesInfo *info, float size) {
    info->mass = CLAMP(info->mass * (size / info->size), MIN_MASS, MAX_MASS);
    info->size = size;
}

bool species_check_name(const char *field, const char *name, Error *err) {
    if (!text_is_slug(name) || strlen(name) >= SPECIES_NAME_BYTES || name[0] < 'a')
        return FAIL(
            err, ERROR_INVALID,
            "\"%s\" cannot be \"%.40s\": a species' name starts with a letter, and is up to "
            "%d letters, digits, - and _.",
            field, name, SPECIES_NAME_BYTES - 1);
    // The first three have a meaning in sweeps, and the last in every JavaScript program's maps.
    return (strcmp(name, "foraging") != 0 && strcmp(name, "gate") != 0 &&
            strcmp(name, "disease") != 0 && strcmp(name, "constructor") != 0) ||
           FAIL(err, ERROR_INVALID, "\"%s\" cannot be \"%s\", which is reserved.", field, name);
}
