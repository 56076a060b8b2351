// What a teacher lets students do in a room: see docs/class.md.
#pragma once

#include <stdint.h>

#include "common/error.h"
#include "common/words.h"

typedef enum {
    ACTION_SPAWN,
    ACTION_GROUND,
    ACTION_ERASE,
    ACTION_WAYPOINTS,
    ACTION_PARAMETERS,
    ACTION_EDGES,
    ACTION_FILL,
    ACTION_CLEAR_ALL,
    ACTION_TIME,
    ACTION_EXPERIMENTS,
    ACTION_SPECIES,
    ACTION_FENCES,
    ACTION_ZONES,
    ACTION_NESTS,
    ACTION_STEERING,
    ACTION_DISEASE,
    ACTION_COUNT,
} Action;

typedef enum { PRESET_SANDBOX, PRESET_LESSON, PRESET_COUNT } Preset;

extern const Vocabulary action_words, preset_words;

// Each int is 1 or 0. In a change to a policy, a negative value leaves that field as it is.
typedef struct {
    int frozen, locked, observers, display;
    int allows[ACTION_COUNT];
    int64_t share, brush, species_share, fence_share, place_share;
} Policy;

Policy policy_initial(void);
void policy_take_preset(Policy *policy, Preset preset);
void policy_change(Policy *policy, const Policy *change);

// The preset that it matches, or -1.
int policy_preset(const Policy *policy);

// Refuses the first action that is not allowed, of a set with a bit for each.
bool policy_check_actions(const Policy *policy, unsigned actions, Error *err);

// The same, after a mute and a freeze.
bool policy_check_student(const Policy *policy, bool muted, unsigned actions, Error *err);
