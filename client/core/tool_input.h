// What pressing, dragging and right-clicking on the world do with each tool. The mouse and the
// keyboard both come through here, in terrain pixels.
#pragma once

#include "core/editor.h"
#include "core/toolbox.h"

enum { MAX_STROKES = 4, MAX_DRAG_POINTS = 8192 };

// One drag of a brush. It goes to the server in pieces that join end to end, so it has no gaps.
typedef struct {
    Brush brush;
    Gesture gesture;
    Point *points; // The part that the server's ground may not show yet, to be drawn in its place.
    int count, capacity;
    int sent;       // How many of the points.
    int64_t ticket; // Of the last piece.
    double next_piece_at;
} Stroke;

// Owns its sweeps, which are those that the server has not finished with. Starts as {0}.
typedef struct {
    Stroke strokes[MAX_STROKES];
    int count;
    bool drawing; // Whether the last of them is still held.
} ToolInput;

// What is drawn at a place, for a tool that picks. One id at most is not 0.
typedef struct {
    uint32_t animal, obstacle;
} Pick;

void tool_input_free(ToolInput *tool_input);

void tool_input_press(Session *session, Point at, Pick target);
void tool_input_drag(Session *session, Point to);
void tool_input_release(Session *session);
void tool_input_right_click(Session *session, Point at);

// With ABSENT, every species'.
void tool_input_clear_waypoint(Session *session, int species);

// Returns whether it needs to be polled again soon.
bool tool_input_poll(Session *session);
