#include "sim/inspection.h"

// clang-format off
const Word rule_info[RULE_COUNT] = {
    [RULE_STEER] = {"steer", "Steer", "Go where its player points."},
    [RULE_AVOID] = {"avoid", "Avoid", "Steer round an obstacle or along a fence; in the air, keep to a good height."},
    [RULE_FLEE] = {"flee", "Flee", "Run from the nearest hunter in sight."},
    [RULE_DETOUR] = {"detour", "Detour", "After getting nowhere for a while, try another way."},
    [RULE_HUNT] = {"hunt", "Hunt", "Go after prey."},
    [RULE_SEPARATE] = {"separate", "Separate", "Move away from those who are too close."},
    [RULE_HABITAT] = {"habitat", "Habitat", "Keep to ground that it likes, and off ground that it does not."},
    [RULE_NOISE] = {"noise", "Noise", "Turn at random."},
    [RULE_TRAIL] = {"trail", "Trail", "Turn towards the stronger scent, or head for the nest or food in sight."},
    [RULE_FORAGE] = {"forage", "Forage", "When hungry, head for food in sight."},
    [RULE_ALIGN] = {"align", "Align", "Match the flockmates' velocity."},
    [RULE_COHERE] = {"cohere", "Cohere", "Move towards the flockmates' middle."},
    [RULE_SEEK] = {"seek", "Seek", "Head for the waypoint or, with none, for an animal that it follows."},
    [RULE_CRUISE] = {"cruise", "Cruise", "Get up to cruising speed."},
};

const Word seen_info[SEEN_KINDS] = {
    [SEEN_FLOCKMATES] = {"flockmates", "Flockmates", "Of its own herd. It aligns with them, and keeps near."},
    [SEEN_STRANGERS] = {"strangers", "Strangers", "Of its species, but another herd."},
    [SEEN_CROWD] = {"crowd", "Too close", "Within its comfort zone. It moves away from them."},
    [SEEN_HUNTERS] = {"hunters", "Hunters", "It flees the nearest."},
    [SEEN_PREY] = {"prey", "Prey", "When it is hungry, it picks the nearest."},
};
// clang-format on
