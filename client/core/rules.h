// What the teacher's policy lets this member do, so that the window can say so before they try.
// The server enforces it. A reason is a short sentence, and is empty if nothing is in the way.
#pragma once

#include <jansson.h>

#include "common/policy.h"
#include "core/labels.h"
#include "core/mirror.h"
#include "core/toolbox.h"

enum { ANY_SHARE = MAX_ANIMALS }; // The share that means "no limit".

#define DOING(action) (1U << (action)) // For a set of actions.

// With no actions, the reason why nothing at all can be changed.
Label rules_against(const Mirror *mirror, unsigned actions);
Label rules_against_tool(const Mirror *mirror, Tool tool);

// Whether the policy has each of a list of actions switched on, whatever a freeze or a mute does.
bool rules_grant(const Mirror *mirror, unsigned actions);
bool rules_grant_named(const Mirror *mirror, const json_t *actions);

// Whether the lesson has chosen this member's controls, so that the rest are left out; and whether
// those for any of some actions, or the slider or switch with a name, belong in the window.
bool rules_are_limited(const Mirror *mirror);
bool rules_show(const Mirror *mirror, unsigned actions);
bool rules_show_slider(const Mirror *mirror, const char *name, Action action);

bool rules_own(const Mirror *mirror, Species species);

// What it takes to set a species' parameter.
Action rules_action_for(const Mirror *mirror, Species species, Param param);

// A student changes their own species, and one that is nobody's if they may change behaviour.
Label rules_against_changing(const Mirror *mirror, Species species, Action action);
Label rules_against_inventing(const Mirror *mirror);
bool rules_allow_redesign(const Mirror *mirror, Species species);

// Whether this member may move the room's playhead.
bool rules_keep_time(const Mirror *mirror);

int rules_brush(const Mirror *mirror);
int rules_share(const Mirror *mirror);
