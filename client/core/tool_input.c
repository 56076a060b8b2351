#include "core/tool_input.h"

#include <string.h>

#include "common/memory.h"
#include "core/session.h"
#include "proto/command_form.h"

#define PIECE_SECONDS 0.07
#define LEAST_MOVE 0.5F    // Terrain pixels.
#define MOST_STRAY 1000.0F // How far outside the world a drag is followed.

void tool_input_free(ToolInput *tool_input) {
    for (int i = 0; i < tool_input->count; i++)
        free(tool_input->strokes[i].points);
}

static void drop_oldest(ToolInput *tool_input) {
    free(tool_input->strokes[0].points);
    memmove(tool_input->strokes, tool_input->strokes + 1,
            (size_t)--tool_input->count * sizeof *tool_input->strokes);
}

// Borrows the path. Whichever of the fields the command has not are never looked at.
static Command tool_edit(Brush brush, Path path) {
    static const CommandKind kinds[] = {
        [TOOL_SPECIES] = CMD_SPAWN, [TOOL_WAYPOINT] = CMD_WAYPOINT, [TOOL_OBSTACLE] = CMD_OBSTACLE,
        [TOOL_BIOME] = CMD_PAINT,   [TOOL_SCULPT] = CMD_SCULPT,     [TOOL_ERASER] = CMD_ERASE,
    };
    Tool tool = brush.tool;
    bool fills = tool.kind == TOOL_BIOME && brush.size == 0;
    Command edit = command_new(fills ? CMD_FILL : kinds[tool.kind]);
    edit.species = edit.obstacle = edit.biome = edit.sculpt = tool.word;
    edit.count = brush.spawn_size;
    edit.shape = (int)brush.shape;
    edit.size = (float)brush.size;
    edit.strength = brush.strength;
    edit.path = path;
    edit.x = path.points[0].x;
    edit.y = path.points[0].y;
    return edit;
}

// Each piece starts at the last point of the one before.
static void send_pieces(Session *session, Stroke *stroke) {
    do {
        int from = MAX(stroke->sent - 1, 0);
        stroke->sent = MIN(from + MAX_STROKE_POINTS, stroke->count);
        Path path = {stroke->points + from, stroke->sent - from};
        stroke->ticket = editor_add(session, &stroke->gesture, tool_edit(stroke->brush, path));
    } while (stroke->sent < stroke->count);
    stroke->next_piece_at = session->now + PIECE_SECONDS;
}

static void extend(Stroke *stroke, Point to) {
    RESERVE(stroke->points, stroke->capacity, stroke->count + 1);
    stroke->points[stroke->count++] = to;
}

static void start_stroke(Session *session, Point at) {
    ToolInput *tool_input = &session->tool_input;
    Gesture gesture = editor_begin(session, 0); // The tool has been allowed.
    if (gesture.number == 0)
        return;
    if (tool_input->count == MAX_STROKES)
        drop_oldest(tool_input);
    Stroke *stroke = &tool_input->strokes[tool_input->count++];
    *stroke = (Stroke){toolbox_brush(&session->toolbox), gesture};
    tool_input->drawing = true;
    tool_input_drag(session, at);
    if (!gesture.on_hold)
        send_pieces(session, stroke);
}

static void inspect(Session *session, Point at, uint32_t id) {
    if (id || session_may_edit(session))
        selection_set(&session->selection, id);
    else if (camera_world_holds(&session->camera, at))
        playback_freeze_or_resume(session);
}

static void erase(Session *session, Point at, Pick target) {
    Command edit = tool_edit(toolbox_brush(&session->toolbox), (Path){&at, 1});
    if (target.animal)
        edit.animal_id = target.animal;
    else if (target.obstacle)
        edit.obstacle_id = target.obstacle;
    else
        return;
    editor_once(session, edit);
}

void tool_input_press(Session *session, Point at, Pick target) {
    Toolbox *toolbox = &session->toolbox;
    tool_input_release(session);
    if (!rules_explain(session, rules_against_tool(session, toolbox->tool)))
        return;
    if (toolbox_drags(toolbox))
        start_stroke(session, at);
    else if (toolbox->tool.kind == TOOL_NONE)
        inspect(session, at, target.animal);
    else if (toolbox->tool.kind == TOOL_ERASER)
        erase(session, at, target);
    else if (camera_world_holds(&session->camera, at))
        editor_once(session, tool_edit(toolbox_brush(toolbox), (Path){&at, 1}));
    // A waypoint is placed once, and then the species is back in hand.
    if (toolbox->tool.kind == TOOL_WAYPOINT)
        toolbox->tool.kind = TOOL_SPECIES;
}

void tool_input_drag(Session *session, Point to) {
    if (!session->tool_input.drawing)
        return;
    Stroke *stroke = &session->tool_input.strokes[session->tool_input.count - 1];
    float far = (float)session->camera.size + MOST_STRAY;
    to = (Point){CLAMP(to.x, -MOST_STRAY, far), CLAMP(to.y, -MOST_STRAY, far)};
    if (stroke->count == 0 || distance_between(to, stroke->points[stroke->count - 1]) >= LEAST_MOVE)
        extend(stroke, to);
    if (stroke->count == MAX_DRAG_POINTS)
        tool_input_release(session);
}

void tool_input_release(Session *session) {
    if (!session->tool_input.drawing)
        return;
    Stroke *stroke = &session->tool_input.strokes[session->tool_input.count - 1];
    if (stroke->sent < stroke->count)
        send_pieces(session, stroke);
    editor_end(session, &stroke->gesture);
    session->tool_input.drawing = false;
}

void tool_input_clear_waypoint(Session *session, int species) {
    Command clear = command_new(CMD_CLEAR_WAYPOINT);
    clear.species = species;
    editor_once(session, clear);
}

void tool_input_right_click(Session *session, Point at) {
    Tool tool = session->toolbox.tool;
    if (tool.kind == TOOL_NONE && session_may_edit(session) &&
        session_has_waypoint(session, ABSENT))
        tool_input_clear_waypoint(session, ABSENT);
    else if (tool_is_for_species(tool) && session_has_waypoint(session, tool.word))
        tool_input_clear_waypoint(session, tool.word);
    else if (tool_is_for_species(tool) && camera_world_holds(&session->camera, at))
        editor_once(session, tool_edit((Brush){{TOOL_WAYPOINT, tool.word}}, (Path){&at, 1}));
}

// One piece is on its way at a time, so a slow link gets fewer and longer ones.
static void carry_on(Session *session, Stroke *stroke) {
    if (stroke->gesture.on_hold || !session_is_answered(session, stroke->ticket) ||
        session->now < stroke->next_piece_at)
        return;
    stroke->count -= stroke->sent - 1;
    memmove(stroke->points, stroke->points + stroke->sent - 1,
            (size_t)stroke->count * sizeof(Point));
    stroke->sent = 1;
    // Held still, a sculpting brush goes on building, and an eraser takes whatever walks in.
    if (stroke->count > 1 || stroke->brush.tool.kind != TOOL_BIOME)
        send_pieces(session, stroke);
}

static bool is_finished(const Session *session, const Stroke *stroke) {
    if (stroke->gesture.on_hold)
        return !session->editor.asking;
    return session_is_answered(session, stroke->ticket) && session->now >= stroke->next_piece_at;
}

bool tool_input_poll(Session *session) {
    ToolInput *tool_input = &session->tool_input;
    if (tool_input->drawing) {
        Stroke *stroke = &tool_input->strokes[tool_input->count - 1];
        tool_input->drawing = stroke->gesture.number != session->editor.refused_gesture;
        if (tool_input->drawing)
            carry_on(session, stroke);
    }
    while (tool_input->count > tool_input->drawing && is_finished(session, &tool_input->strokes[0]))
        drop_oldest(tool_input);
    return tool_input->count > 0 && !session->editor.asking;
}
