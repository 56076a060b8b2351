#include "common/policy.h"

#include <string.h>

#include "common/limits.h"

static const Word action_info[ACTION_COUNT] = {
    {"spawn", "Add animals", "Spawn animals, up to their share."},
    {"ground", "Change the ground", "Paint, sculpt, and place obstacles."},
    {"erase", "Erase", "Remove animals and obstacles, whoever added them."},
    {"waypoints", "Set waypoints", "Place or clear a species' waypoint."},
    {"parameters", "Change behaviour", "Move the sliders of a species."},
    {"edges", "Change the edges", "Choose what happens at the world's edge."},
    {"fill", "Fill bands", "Paint a whole contour band with one click."},
    {"clear_all", "Clear all waypoints", "Remove every waypoint at once."},
    {"time", "Control time", "Pause, rewind and branch for the whole room."},
    {"experiments", "Run experiments",
     "Have the server repeat the world many times, in a browser."},
    {"species", "Invent species", "Design species of their own, and choose what those eat."},
    {"fences", "Build fences", "Build fences, up to their share, and cut gates in anyone's."},
    {"zones", "Draw zones", "Draw areas in which animals are counted."},
    {"nests", "Place nests and food", "Place and erase ants' nests and piles of food."},
    {"steering", "Steer an animal", "Take an animal that is theirs or nobody's, and steer it."},
    {"disease", "Infect and vaccinate",
     "In a world with a disease: make anyone's animals sick, or immune."},
};

enum {
    LESSON_FORBIDS = 1 << ACTION_PARAMETERS | 1 << ACTION_EDGES | 1 << ACTION_FILL |
                     1 << ACTION_CLEAR_ALL | 1 << ACTION_TIME | 1 << ACTION_SPECIES
};

static const struct {
    Word word;
    unsigned forbids;
    int share, brush, species_share, fence_share, place_share;
} preset_info[PRESET_COUNT] = {
    {{"sandbox", "Sandbox", "Students can do everything, rewinding included."},
     0,
     MAX_ANIMALS,
     MAX_BRUSH_SIZE,
     5,
     MAX_FENCE_SHARE,
     MAX_PILES},
    {{"lesson", "Lesson",
      "The teacher keeps time and behaviour. Each student has 60 animals and a small brush."},
     LESSON_FORBIDS,
     60,
     60,
     1,
     1000,
     2},
};

const Vocabulary action_words = VOCABULARY("Action", action_info);
const Vocabulary preset_words = VOCABULARY("Preset", preset_info);

Policy policy_initial(void) {
    Policy policy = {.observers = 1};
    policy_take_preset(&policy, PRESET_SANDBOX);
    return policy;
}

void policy_take_preset(Policy *policy, Preset preset) {
    for (int action = 0; action < ACTION_COUNT; action++)
        policy->allows[action] = !(preset_info[preset].forbids & 1U << action);
    policy->share = preset_info[preset].share;
    policy->brush = preset_info[preset].brush;
    policy->species_share = preset_info[preset].species_share;
    policy->fence_share = preset_info[preset].fence_share;
    policy->place_share = preset_info[preset].place_share;
}

#define TAKE(field) (policy->field = change->field < 0 ? policy->field : change->field)

void policy_change(Policy *policy, const Policy *change) {
    TAKE(frozen);
    TAKE(locked);
    TAKE(observers);
    TAKE(display);
    TAKE(share);
    TAKE(brush);
    TAKE(species_share);
    TAKE(fence_share);
    TAKE(place_share);
    for (int action = 0; action < ACTION_COUNT; action++)
        TAKE(allows[action]);
}

int policy_preset(const Policy *policy) {
    for (Preset preset = 0; preset < PRESET_COUNT; preset++) {
        Policy model;
        policy_take_preset(&model, preset);
        if (model.share == policy->share && model.brush == policy->brush &&
            model.species_share == policy->species_share &&
            model.fence_share == policy->fence_share && model.place_share == policy->place_share &&
            memcmp(model.allows, policy->allows, sizeof model.allows) == 0)
            return (int)preset;
    }
    return -1;
}

bool policy_check_actions(const Policy *policy, unsigned actions, Error *err) {
    for (int action = 0; action < ACTION_COUNT; action++)
        if (actions & 1U << action && !policy->allows[action])
            return FAIL(err, ERROR_FORBIDDEN, "The teacher has not allowed \"%s\".",
                        action_info[action].label);
    return true;
}

bool policy_check_student(const Policy *policy, bool muted, unsigned actions, Error *err) {
    if (muted)
        return FAIL(err, ERROR_FORBIDDEN,
                    "The teacher has muted you, so you cannot change anything for now.");
    if (policy->frozen)
        return FAIL(err, ERROR_FORBIDDEN, "The teacher has frozen the room.");
    return policy_check_actions(policy, actions, err);
}
