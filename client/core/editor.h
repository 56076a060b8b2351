// Sends edits, grouped in gestures, and decides what an edit in the past should do.
#pragma once

#include <jansson.h>

#include "common/command.h"
#include "common/settings.h"
#include "core/mirror.h"
#include "core/sender.h"

// The edits of one click or drag. Its `number` is 0 if nothing could be edited when it began.
typedef struct {
    int64_t number, epoch;
    bool fork;
    bool on_hold; // Its edits wait for the user to agree to a new branch.
} Gesture;

// One number in a world's settings. What it does not need is 0.
typedef struct {
    CommandKind
        kind; // CMD_SET, CMD_HABITAT, CMD_DISEASE, CMD_INHERIT, or CMD_FORAGING for the regrowth.
    Species species;
    Param param;
    Habitat habitat;
    Biome biome;
    DiseaseParam disease;
    Gene gene;
    bool mutation; // Or else the gene's spread.
} Setting;

float setting_initial(const Tables *tables, int model, Setting setting);

// A setting that the user is changing. Values that are overtaken are never sent.
typedef struct {
    Setting setting;
    float value;
    Gesture gesture;
    bool turning, unsent;
    bool reset; // Whether the value is the default, put back.
    int64_t ticket;
    double shown_until;
} PendingSetting;

// Owns its held edits.
typedef struct {
    Mirror *mirror;
    Sender *sender;

    int64_t last_gesture;
    json_t *held;
    bool asking; // Whether the user must now be asked about a new branch.
    PendingSetting pending;
} Editor;

void editor_free(Editor *editor);

// Tells the user why, if edits that are these actions (see rules.h) cannot be made now.
Gesture editor_begin(Editor *editor, unsigned actions);

// Returns the edit's ticket (see sender.h), or 0 if it is held, or dropped because the gesture has
// been refused.
int64_t editor_add(Editor *editor, const Gesture *gesture, Command edit);

// The user has let go.
void editor_end(Editor *editor, const Gesture *gesture);

// A whole gesture of one edit.
void editor_once(Editor *editor, Command edit);

// Takes the user's reply, while `asking`.
void editor_reply(Editor *editor, bool agreed);

Action editor_action_for(const Editor *editor, Setting setting); // What it takes to move it.

// Moves a setting's slider, and lets go of it.
void editor_turn(Editor *editor, Setting setting, float value);
void editor_let_go(Editor *editor);
void editor_reset(Editor *editor, Setting setting, float initial);

// What the slider should show: the user's own value, until the server's has caught up.
float editor_value(Editor *editor, Setting setting);

// Returns whether it needs to be polled again soon.
bool editor_poll(Editor *editor);
