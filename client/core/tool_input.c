#include "core/tool_input.h"

#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "core/rules.h"
#include "proto/command_form.h"

#define PIECE_SECONDS 0.07
#define GATE_SLACK 8.0F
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
static Command tool_edit(const Tables *tables, Brush brush, Path path) {
    static const CommandKind kinds[] = {
        [TOOL_SPECIES] = CMD_SPAWN,     [TOOL_WAYPOINT] = CMD_WAYPOINT,
        [TOOL_OBSTACLE] = CMD_OBSTACLE, [TOOL_BIOME] = CMD_PAINT,
        [TOOL_SCULPT] = CMD_SCULPT,     [TOOL_ERASER] = CMD_ERASE,
        [TOOL_FENCE] = CMD_FENCE,       [TOOL_ZONE] = CMD_ZONE,
        [TOOL_GATE] = CMD_GATE,         [TOOL_NEST] = CMD_NEST,
        [TOOL_FOOD] = CMD_FOOD,         [TOOL_VACCINATE] = CMD_VACCINATE,
    };
    Tool tool = brush.tool;
    bool fills = tool.kind == TOOL_BIOME && brush.size == 0;
    Command edit = command_new(fills ? CMD_FILL : kinds[tool.kind]);
    if (tool_is_for_species(tool))
        TEXT_COPY(edit.species, tables->species[tool.word].info.name);
    edit.obstacle = edit.biome = edit.sculpt = tool.word;
    edit.count = brush.spawn_size;
    edit.shape = (int)brush.shape;
    edit.size = edit.width = (float)brush.size;
    edit.amount = brush.amount;
    edit.strength = brush.strength;
    edit.path = path;
    edit.x = path.points[0].x;
    edit.y = path.points[0].y;
    return edit;
}

// Each piece starts at the last point of the one before.
static void send_pieces(ToolInput *tool_input, Stroke *stroke) {
    do {
        int from = MAX(stroke->sent - 1, 0);
        stroke->sent = MIN(from + MAX_STROKE_POINTS, stroke->count);
        Path path = {stroke->points + from, stroke->sent - from};
        stroke->ticket = editor_add(tool_input->editor, &stroke->gesture,
                                    tool_edit(&tool_input->mirror->tables, stroke->brush, path));
    } while (stroke->sent < stroke->count);
    stroke->next_piece_at = tool_input->sender->now + PIECE_SECONDS;
}

static void extend(Stroke *stroke, Point to) {
    RESERVE(stroke->points, stroke->capacity, stroke->count + 1);
    stroke->points[stroke->count++] = to;
}

static void start_stroke(ToolInput *tool_input, Point at) {
    Gesture gesture = editor_begin(tool_input->editor, 0); // The tool has been allowed.
    if (gesture.number == 0)
        return;
    if (tool_input->count == MAX_STROKES)
        drop_oldest(tool_input);
    Stroke *stroke = &tool_input->strokes[tool_input->count++];
    *stroke = (Stroke){toolbox_brush(tool_input->toolbox), gesture};
    tool_input->drawing = true;
    tool_input_drag(tool_input, at);
    if (!gesture.on_hold)
        send_pieces(tool_input, stroke);
}

static void inspect(ToolInput *tool_input, Point at, uint32_t id) {
    if (id || mirror_may_edit(tool_input->mirror))
        selection_set(tool_input->selection, id);
    else if (camera_world_holds(tool_input->camera, at))
        playback_freeze_or_resume(tool_input->playback);
}

static void erase(ToolInput *tool_input, Point at, Pick target) {
    Command edit =
        tool_edit(&tool_input->mirror->tables, toolbox_brush(tool_input->toolbox), (Path){&at, 1});
    if (target.animal)
        edit.animal_id = target.animal;
    else if (target.obstacle)
        edit.obstacle_id = target.obstacle;
    else
        return;
    editor_once(tool_input->editor, edit);
}

// A click that misses takes the nearest.
static void infect(ToolInput *tool_input, Point at, uint32_t animal) {
    Command edit = command_new(CMD_INFECT);
    if (animal) {
        edit.animal_id = animal;
    } else if (camera_world_holds(tool_input->camera, at)) {
        edit.x = at.x;
        edit.y = at.y;
    } else {
        return;
    }
    editor_once(tool_input->editor, edit);
}

Point tool_input_gate_at(const ToolInput *tool_input, Point at) {
    const Fence *fence =
        fence_near(&mirror_scene(tool_input->mirror)->features, at,
                   (float)toolbox_brush(tool_input->toolbox).size / 2 + GATE_SLACK);
    return fence
               ? point_between(fence->from, fence->to, share_along_line(fence->from, fence->to, at))
               : at;
}

static void place_waypoint(ToolInput *tool_input, Point at) {
    Brush brush = {{TOOL_WAYPOINT, tool_input->toolbox->tool.word}};
    Command edit = tool_edit(&tool_input->mirror->tables, brush, (Path){&at, 1});
    edit.mine = tool_input->toolbox->only_mine;
    editor_once(tool_input->editor, edit);
}

// A nest comes with its ants, for one who may add animals.
static void place(ToolInput *tool_input, Point at) {
    Brush brush = toolbox_brush(tool_input->toolbox);
    at = brush.tool.kind == TOOL_GATE ? tool_input_gate_at(tool_input, at) : at;
    Command edit = tool_edit(&tool_input->mirror->tables, brush, (Path){&at, 1});
    if (brush.tool.kind != TOOL_NEST || !rules_grant(tool_input->mirror, DOING(ACTION_SPAWN))) {
        editor_once(tool_input->editor, edit);
        return;
    }
    Gesture gesture = editor_begin(tool_input->editor, 0); // The tool has been allowed.
    Command ants = edit;
    ants.kind = CMD_SPAWN;
    TEXT_COPY(ants.species, "ant");
    ants.count = CLAMP(rules_share(tool_input->mirror) - tool_input->mirror->ownership.placed, 1,
                       ants.count);
    editor_add(tool_input->editor, &gesture, edit);
    editor_add(tool_input->editor, &gesture, ants);
    editor_end(tool_input->editor, &gesture);
}

Label tool_input_free_zone_name(const ToolInput *tool_input) {
    for (int number = 1;; number++) {
        Label name = SAY("tools.zone_number", "number", label("%d", number).text);
        if (!features_find_zone(&mirror_scene(tool_input->mirror)->features, name.text))
            return name;
    }
}

void tool_input_finish_sketch(ToolInput *tool_input) {
    Sketch *sketch = &tool_input->sketch;
    const char *typed = tool_input->toolbox->zone_name;
    Command edit = tool_edit(&tool_input->mirror->tables, toolbox_brush(tool_input->toolbox),
                             (Path){sketch->points, sketch->count});
    TEXT_COPY(edit.name,
              typed[strspn(typed, " ")] ? typed : tool_input_free_zone_name(tool_input).text);
    if (edit.kind == CMD_ZONE && sketch->count == 2)
        sender_explain(tool_input->sender, SAY("notice.zone_too_small"));
    else if (sketch->count > 1)
        editor_once(tool_input->editor, edit);
    sketch_cut_to(sketch, 0);
}

// A sketch goes when its tool is put down.
static void follow_tool(ToolInput *tool_input) {
    if (tool_input->sketched != tool_input->toolbox->tool.kind)
        sketch_cut_to(&tool_input->sketch, 0);
    tool_input->sketched = tool_input->toolbox->tool.kind;
}

static void add_corner(ToolInput *tool_input, Point at) {
    if (sketch_press(&tool_input->sketch, at))
        tool_input_finish_sketch(tool_input);
}

void tool_input_press(ToolInput *tool_input, Point at, Pick target) {
    Toolbox *toolbox = tool_input->toolbox;
    tool_input_release(tool_input);
    if (!sender_explain(tool_input->sender, rules_against_tool(tool_input->mirror, toolbox->tool)))
        return;
    if (toolbox_drags(toolbox))
        start_stroke(tool_input, at);
    else if (tool_is_sketched(toolbox->tool))
        add_corner(tool_input, at);
    else if (toolbox->tool.kind == TOOL_NONE)
        inspect(tool_input, at, target.animal);
    else if (toolbox->tool.kind == TOOL_ERASER)
        erase(tool_input, at, target);
    else if (toolbox->tool.kind == TOOL_INFECT)
        infect(tool_input, at, target.animal);
    else if (camera_world_holds(tool_input->camera, at))
        (toolbox->tool.kind == TOOL_WAYPOINT ? place_waypoint : place)(tool_input, at);
    // A waypoint is placed once, and then the species is back in hand.
    if (toolbox->tool.kind == TOOL_WAYPOINT)
        toolbox->tool.kind = TOOL_SPECIES;
}

void tool_input_drag(ToolInput *tool_input, Point to) {
    sketch_drag(&tool_input->sketch, to);
    if (!tool_input->drawing)
        return;
    Stroke *stroke = &tool_input->strokes[tool_input->count - 1];
    float far = (float)tool_input->camera->size + MOST_STRAY;
    to = (Point){CLAMP(to.x, -MOST_STRAY, far), CLAMP(to.y, -MOST_STRAY, far)};
    if (stroke->count == 0 || distance_between(to, stroke->points[stroke->count - 1]) >= LEAST_MOVE)
        extend(stroke, to);
    if (stroke->count == MAX_DRAG_POINTS)
        tool_input_release(tool_input);
}

void tool_input_release(ToolInput *tool_input) {
    follow_tool(tool_input);
    if (sketch_release(&tool_input->sketch))
        tool_input_finish_sketch(tool_input);
    if (!tool_input->drawing)
        return;
    Stroke *stroke = &tool_input->strokes[tool_input->count - 1];
    if (stroke->sent < stroke->count)
        send_pieces(tool_input, stroke);
    editor_end(tool_input->editor, &stroke->gesture);
    tool_input->drawing = false;
}

void tool_input_clear_waypoint(ToolInput *tool_input, int species) {
    Command clear = command_new(CMD_CLEAR_WAYPOINT);
    clear.mine = species != ABSENT && tool_input->toolbox->only_mine;
    if (species != ABSENT)
        TEXT_COPY(clear.species, tool_input->mirror->tables.species[species].info.name);
    editor_once(tool_input->editor, clear);
}

void tool_input_right_click(ToolInput *tool_input, Point at) {
    Tool tool = tool_input->toolbox->tool;
    follow_tool(tool_input);
    if (tool_is_sketched(tool))
        tool_input_finish_sketch(tool_input);
    else if (tool.kind == TOOL_NONE && mirror_may_edit(tool_input->mirror) &&
             mirror_has_any_waypoint(tool_input->mirror))
        tool_input_clear_waypoint(tool_input, ABSENT);
    else if (tool_is_for_species(tool) &&
             mirror_has_waypoint(tool_input->mirror, tool.word, tool_input->toolbox->only_mine))
        tool_input_clear_waypoint(tool_input, tool.word);
    else if (tool_is_for_species(tool) && camera_world_holds(tool_input->camera, at))
        place_waypoint(tool_input, at);
}

// One piece is on its way at a time, so a slow link gets fewer and longer ones.
static void carry_on(ToolInput *tool_input, Stroke *stroke) {
    if (stroke->gesture.on_hold || !sender_is_answered(tool_input->sender, stroke->ticket) ||
        tool_input->sender->now < stroke->next_piece_at)
        return;
    stroke->count -= stroke->sent - 1;
    memmove(stroke->points, stroke->points + stroke->sent - 1,
            (size_t)stroke->count * sizeof(Point));
    stroke->sent = 1;
    // Held still, a sculpting brush goes on building, and the others act on whatever walks in.
    if (stroke->count > 1 || stroke->brush.tool.kind != TOOL_BIOME)
        send_pieces(tool_input, stroke);
}

static bool is_finished(const ToolInput *tool_input, const Stroke *stroke) {
    if (stroke->gesture.on_hold)
        return !tool_input->editor->asking;
    return sender_is_answered(tool_input->sender, stroke->ticket) &&
           tool_input->sender->now >= stroke->next_piece_at;
}

bool tool_input_poll(ToolInput *tool_input) {
    follow_tool(tool_input);
    if (tool_input->drawing) {
        Stroke *stroke = &tool_input->strokes[tool_input->count - 1];
        tool_input->drawing = stroke->gesture.number != tool_input->sender->refused_gesture;
        if (tool_input->drawing)
            carry_on(tool_input, stroke);
    }
    while (tool_input->count > tool_input->drawing &&
           is_finished(tool_input, &tool_input->strokes[0]))
        drop_oldest(tool_input);
    return tool_input->count > 0 && !tool_input->editor->asking;
}

void tool_input_pick(ToolInput *tool_input, Tool tool) {
    if (sender_explain(tool_input->sender, rules_against_tool(tool_input->mirror, tool)))
        toolbox_pick(tool_input->toolbox, tool);
}

// A gesture that is still in hand would go on after its own undoing.
void tool_input_undo(ToolInput *tool_input) {
    if (tool_input->sketch.count > 0)
        sketch_cut_to(&tool_input->sketch, tool_input->sketch.count - 1);
    else if (!tool_input->drawing && !tool_input->editor->pending.turning)
        editor_once(tool_input->editor, command_new(CMD_UNDO));
}
