// Where the others point and look, following someone's camera, and telling them of one's own.
#pragma once

#include "core/camera.h"
#include "core/message.h"
#include "core/tool_input.h"

typedef struct {
    int64_t member;
    bool pointing; // Whether their pointer is on the map.
    Point pointer;
    Point drawn; // It glides after the pointer, which is told of only now and then.
    CameraView camera_view;
} PeerView;

// Owns its list.
typedef struct {
    const Mirror *mirror;
    Sender *sender;
    Camera *camera;
    Playback *playback;
    Selection *selection;
    ToolInput *tool_input;

    PeerView *others;
    int count;
    bool cursors_hidden;

    int64_t leader;    // The member whose camera this one follows, or 0.
    CameraView led_to; // If the camera is anywhere else, the user has taken it back.
    double glided_at;

    bool viewing; // Whether there is a window, and so anything to tell.
    bool aiming;
    Point aim; // In the view.
    PeerView told;
    double next_report_at;
} Presence;

void presence_free(Presence *presence);

// Each is safe on any message.
void presence_take_cursors(Presence *presence, const json_t *message);
void presence_take_call(Presence *presence, const json_t *message);

void presence_follow(Presence *presence, int64_t member); // With 0, nobody.

// Says where the user's pointer is in the view, if it is in it.
void presence_aim(Presence *presence, bool aiming, Point aim);

// A teacher calls everyone to their own camera, and to the moment that they are reviewing.
void presence_gather(Presence *presence);

// Shows all of an entry of the activity to this member alone.
void presence_review_entry(Presence *presence, const json_t *entry);

// Returns whether it needs to be polled again soon.
bool presence_poll(Presence *presence);
