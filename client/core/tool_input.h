// What pressing, dragging and right-clicking on the world do with each tool. The mouse and the
// keyboard both come through here, in terrain pixels.
#pragma once

#include "core/editor.h"
#include "core/playback.h"
#include "core/selection.h"
#include "core/sketch.h"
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

// Owns its strokes, which are those that the server has not finished with.
typedef struct {
    Mirror *mirror;
    Sender *sender;
    const Camera *camera;
    Toolbox *toolbox;
    Playback *playback;
    Editor *editor;
    Selection *selection;

    Sketch sketch;
    ToolKind sketched; // The tool that it is for.
    Stroke strokes[MAX_STROKES];
    int count;
    bool drawing; // Whether the last of them is still held.
} ToolInput;

// What is drawn at a place, for a tool that picks. One id at most is not 0.
typedef struct {
    uint32_t animal, obstacle; // A nest or a pile counts as an obstacle.
} Pick;

void tool_input_free(ToolInput *tool_input);

// Takes up the tool, or tells the user why not.
void tool_input_pick(ToolInput *tool_input, Tool tool);

// Takes back the sketch's last corner, or else this member's last gesture.
void tool_input_undo(ToolInput *tool_input);

void tool_input_press(ToolInput *tool_input, Point at, Pick target);
void tool_input_drag(ToolInput *tool_input, Point to);
void tool_input_release(ToolInput *tool_input);
void tool_input_right_click(ToolInput *tool_input, Point at);

// Builds the fence, or draws the zone, that has been sketched.
void tool_input_finish_sketch(ToolInput *tool_input);

// What the next zone is called if the user types nothing.
Label tool_input_free_zone_name(const ToolInput *tool_input);

// A gate is cut with its middle in line with the fence, so that it has just its width.
Point tool_input_gate_at(const ToolInput *tool_input, Point at);

// With ABSENT, every species'.
void tool_input_clear_waypoint(ToolInput *tool_input, int species);

// Returns whether it needs to be polled again soon.
bool tool_input_poll(ToolInput *tool_input);
