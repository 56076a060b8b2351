#include "core/hand.h"

#include <string.h>

#include "common/memory.h"
#include "core/session.h"
#include "proto/command_form.h"

#define PIECE_SECONDS 0.07
#define LEAST_MOVE 0.5F    // Terrain pixels.
#define MOST_STRAY 1000.0F // How far outside the world a drag is followed.

void hand_free(Hand *hand) {
    for (int i = 0; i < hand->count; i++)
        free(hand->sweeps[i].points);
}

static void drop_oldest(Hand *hand) {
    free(hand->sweeps[0].points);
    memmove(hand->sweeps, hand->sweeps + 1, (size_t)--hand->count * sizeof *hand->sweeps);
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
static void send_pieces(Session *session, Sweep *sweep) {
    do {
        int from = MAX(sweep->sent - 1, 0);
        sweep->sent = MIN(from + MAX_STROKE_POINTS, sweep->count);
        Path path = {sweep->points + from, sweep->sent - from};
        sweep->ticket = editor_add(session, &sweep->gesture, tool_edit(sweep->brush, path));
    } while (sweep->sent < sweep->count);
    sweep->next_piece_at = session->now + PIECE_SECONDS;
}

static void extend(Sweep *sweep, Point to) {
    RESERVE(sweep->points, sweep->capacity, sweep->count + 1);
    sweep->points[sweep->count++] = to;
}

static void start_sweep(Session *session, Point at) {
    Hand *hand = &session->hand;
    Gesture gesture = editor_begin(session, 0); // The tool has been allowed.
    if (gesture.number == 0)
        return;
    if (hand->count == MAX_SWEEPS)
        drop_oldest(hand);
    Sweep *sweep = &hand->sweeps[hand->count++];
    *sweep = (Sweep){toolbox_brush(&session->toolbox), gesture};
    hand->drawing = true;
    hand_drag(session, at);
    if (!gesture.on_hold)
        send_pieces(session, sweep);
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

void hand_press(Session *session, Point at, Pick target) {
    Toolbox *toolbox = &session->toolbox;
    hand_release(session);
    if (!rules_explain(session, rules_against_tool(session, toolbox->tool)))
        return;
    if (toolbox_drags(toolbox))
        start_sweep(session, at);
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

void hand_drag(Session *session, Point to) {
    if (!session->hand.drawing)
        return;
    Sweep *sweep = &session->hand.sweeps[session->hand.count - 1];
    float far = (float)session->camera.size + MOST_STRAY;
    to = (Point){CLAMP(to.x, -MOST_STRAY, far), CLAMP(to.y, -MOST_STRAY, far)};
    if (sweep->count == 0 || distance_between(to, sweep->points[sweep->count - 1]) >= LEAST_MOVE)
        extend(sweep, to);
    if (sweep->count == MAX_SWEEP_POINTS)
        hand_release(session);
}

void hand_release(Session *session) {
    if (!session->hand.drawing)
        return;
    Sweep *sweep = &session->hand.sweeps[session->hand.count - 1];
    if (sweep->sent < sweep->count)
        send_pieces(session, sweep);
    editor_end(session, &sweep->gesture);
    session->hand.drawing = false;
}

void hand_clear_waypoint(Session *session, int species) {
    Command clear = command_new(CMD_CLEAR_WAYPOINT);
    clear.species = species;
    editor_once(session, clear);
}

void hand_right_click(Session *session, Point at) {
    Tool tool = session->toolbox.tool;
    if (tool.kind == TOOL_NONE && session_may_edit(session) &&
        session_has_waypoint(session, ABSENT))
        hand_clear_waypoint(session, ABSENT);
    else if (tool_is_for_species(tool) && session_has_waypoint(session, tool.word))
        hand_clear_waypoint(session, tool.word);
    else if (tool_is_for_species(tool) && camera_world_holds(&session->camera, at))
        editor_once(session, tool_edit((Brush){{TOOL_WAYPOINT, tool.word}}, (Path){&at, 1}));
}

// One piece is on its way at a time, so a slow link gets fewer and longer ones.
static void carry_on(Session *session, Sweep *sweep) {
    if (sweep->gesture.on_hold || !session_is_answered(session, sweep->ticket) ||
        session->now < sweep->next_piece_at)
        return;
    sweep->count -= sweep->sent - 1;
    memmove(sweep->points, sweep->points + sweep->sent - 1, (size_t)sweep->count * sizeof(Point));
    sweep->sent = 1;
    // Held still, a sculpting brush goes on building, and an eraser takes whatever walks in.
    if (sweep->count > 1 || sweep->brush.tool.kind != TOOL_BIOME)
        send_pieces(session, sweep);
}

static bool is_finished(const Session *session, const Sweep *sweep) {
    if (sweep->gesture.on_hold)
        return !session->editor.asking;
    return session_is_answered(session, sweep->ticket) && session->now >= sweep->next_piece_at;
}

bool hand_poll(Session *session) {
    Hand *hand = &session->hand;
    if (hand->drawing) {
        Sweep *sweep = &hand->sweeps[hand->count - 1];
        hand->drawing = sweep->gesture.number != session->editor.refused_gesture;
        if (hand->drawing)
            carry_on(session, sweep);
    }
    while (hand->count > hand->drawing && is_finished(session, &hand->sweeps[0]))
        drop_oldest(hand);
    return hand->count > 0 && !session->editor.asking;
}
