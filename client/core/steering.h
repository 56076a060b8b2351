// Being an animal: taking one, steering it by the pointer or the keys, and losing it.
#pragma once

#include "core/editor.h"
#include "core/selection.h"
#include "core/toolbox.h"

typedef struct {
    Mirror *mirror;
    Sender *sender;
    Camera *camera;
    Motion *motion;
    Editor *editor;
    Selection *selection;
    Toolbox *toolbox;

    uint32_t animal; // The one that this member has in the room's present, or 0.
    Label loss;      // How they lost the last, until they take another or dismiss it.
    Species species; // Of that one.
    int64_t branch;  // On which it would be news to lose the animal, or 0 once they have let go.
    bool sees_as_it_sees;

    struct {
        bool aimed, held, sent;
        Point aim;     // Where it is to go. This is drawn at once, long before the animal answers.
        Point pointer; // In points, so that the aim moves on with the camera.
        Point way;     // Of the arrow keys: a unit vector, or zeros.
        Point sent_aim;
        double next_send_at;
    } hand;
} Steering;

// One of the numbers under "steering" in assets/controls.json.
float steering_feel(const char *name);

// Whether the picture is of the present, with their animal in it.
static inline bool steering_is_active(const Steering *steering) {
    return steering->animal && !steering->mirror->playhead.past &&
           !steering->mirror->playhead.review;
}

// Whether the map's pointer and arrows steer.
static inline bool steering_is_in_hand(const Steering *steering) {
    return steering_is_active(steering) && steering->toolbox->tool.kind == TOOL_NONE;
}

static inline const Pose *steering_pose(const Steering *steering) { // Or NULL.
    return steering_is_active(steering) ? motion_find(steering->motion, steering->animal) : NULL;
}

void steering_toggle(Steering *steering); // Takes the selected animal, or lets go.
void steering_take_any(Steering *steering, Species species);

// It adds one in the middle of the view, unless one of theirs is in the picture.
void steering_become(Steering *steering, Species species);

// With NULL the pointer is lifted, and the animal goes on to the last aim.
void steering_hold(Steering *steering, const Point *pointer);

// A way, as the arrow keys give it. With zeros, it stops about where it will be when it hears.
void steering_push(Steering *steering, Point way);

void steering_take_frame(Steering *steering);

// Call it once the camera has moved. Returns whether it needs to be polled again soon.
bool steering_poll(Steering *steering);

// Turns the animal's picture towards its aim at once. Call it whenever the poses have changed.
void steering_turn(Steering *steering);
