// What the teacher's policy lets this member do, so that the window can say so before they try.
// The server enforces it. A reason is a short sentence, and is empty if nothing is in the way.
#pragma once

#include <jansson.h>

#include "common/policy.h"
#include "core/labels.h"
#include "core/toolbox.h"

typedef struct Session Session;

enum { ANY_SHARE = MAX_ANIMALS }; // The share that means "no limit".

#define DOING(action) (1U << (action)) // For a set of actions.

// With no actions, the reason why nothing at all can be changed.
Label rules_against(const Session *session, unsigned actions);
Label rules_against_tool(const Session *session, Tool tool);

// Whether the policy has each of a list of actions switched on, whatever a freeze or a mute does.
bool rules_grant_named(const Session *session, const json_t *actions);

// Tells the user the reason, if there is one, until the rules change. Returns whether there was
// none.
bool rules_explain(Session *session, Label reason);

// Whether this member may move the room's playhead.
bool rules_keep_time(const Session *session);

int rules_brush(const Session *session);
int rules_share(const Session *session);
int rules_most_spawn_size(const Session *session);

// Takes up the tool, or tells the user why not.
void rules_pick(Session *session, Tool tool);
