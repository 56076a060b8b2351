// The foot of the panel: what the tool in hand does, its settings, and the ways to drop it or
// erase.
#include "desktop/page/page.h"

#include "core/sentences.h"

#define TILE_GAP 8.0F

Box tile_place(Box *flow, int index, int columns, float height) {
    if (index % columns == 0)
        cut_top(flow, height + (index > 0 ? TILE_GAP : 0));
    float gap = columns > 4 ? TILE_GAP / 2 : TILE_GAP;
    float width = floorf((flow->width - (float)(columns - 1) * gap) / (float)columns);
    return (Box){flow->x + (float)(index % columns) * (width + gap), flow->y - height, width,
                 height};
}

void tool_tile(App *app, Box box, Tool tool, TileLook look) {
    Toolbox *toolbox = &app_session(app)->toolbox;
    look.on = toolbox_holds(toolbox, tool);
    Label reason = rules_against_tool(&app_session(app)->mirror, tool);
    look.reason = reason.text;
    if (ui_tile(&app->ui, box, look))
        tool_input_pick(&app_session(app)->tool_input, tool);
}

static Label instruction(const Session *session) {
    const Tables *tables = &session->mirror.tables;
    Tool tool = session->toolbox.tool;
    bool drags = toolbox_drags(&session->toolbox);
    Label reason = rules_against_tool(&session->mirror, tool);
    if (!reason.text[0] && tool.kind == TOOL_BIOME && !drags)
        reason = rules_against(&session->mirror, DOING(ACTION_FILL));
    bool steers = steering_is_in_hand(&session->steering);
    if (steers)
        reason = rules_against(&session->mirror, DOING(ACTION_STEERING));
    if (reason.text[0] || steers)
        return reason.text[0] ? reason : SAY("steering.help");
    Label name = tool.kind == TOOL_OBSTACLE
                     ? label("%s", translate(tables->obstacles[tool.word].one))
                 : tool.kind == TOOL_BIOME  ? label_noun(tables->biomes[tool.word].word.label)
                 : tool.kind == TOOL_SCULPT ? label_noun(tables->sculpts[tool.word].label)
                                            : (Label){""};
    const char *stage = session->tool_input.sketch.count > 0 ? "next" : drags ? "drag" : "click";
    return sentence_fill(message_text(tool_row(tool), stage),
                         (const char *[]){"name", name.text, NULL});
}

static void whole_slider(Ui *ui, Box *flow, Range range, int shown, int *setting) {
    double value = shown;
    if (ui_slider(ui, flow, range, &value, 0))
        *setting = (int)value;
    cut_top(flow, 6);
}

static void size_slider(Ui *ui, Box *flow, Toolbox *toolbox, const char *title) {
    whole_slider(ui, flow,
                 (Range){title, "px", toolbox_least_size(toolbox), toolbox->widest_brush, 1},
                 toolbox_brush(toolbox).size, &toolbox_settings(toolbox)->size);
}

static void amount_slider(Ui *ui, Box *flow, int *amount) {
    int stop = stops_find("amount", *amount);
    Label text = label("%d", *amount);
    whole_slider(ui, flow,
                 (Range){say("ants.loads"), "", 0, stops_count("amount") - 1, 1, text.text}, stop,
                 &stop);
    *amount = stops_at("amount", stop);
}

static void sketch_settings(Ui *ui, Box *flow, ToolInput *input) {
    bool is_zone = input->toolbox->tool.kind == TOOL_ZONE;
    Label unnamed = tool_input_free_zone_name(input);
    if (is_zone) {
        ui_field(ui, flow, (TextField){say("tools.zone_name"), unnamed.text, MAX_NAME_LENGTH},
                 input->toolbox->zone_name, sizeof input->toolbox->zone_name);
        cut_top(flow, 6);
    }
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button(ui, ui_cell(row, 0, 2),
                  (Button){say("tools.finish"), .disabled = input->sketch.count < 2 + is_zone}))
        tool_input_finish_sketch(input);
    if (ui_button(ui, ui_cell(row, 1, 2),
                  (Button){say("tools.start_again"), .disabled = input->sketch.count == 0}))
        sketch_cut_to(&input->sketch, 0);
    cut_top(flow, 6);
}

static void brush_settings(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Toolbox *toolbox = &app_session(app)->toolbox;
    Brush brush = toolbox_brush(toolbox), *settings = toolbox_settings(toolbox);
    size_slider(ui, flow, toolbox, say("common.size"));

    Box row = cut_top(flow, toolbox->tool.kind == TOOL_SCULPT ? 41 : CONTROL_HEIGHT);
    const Word *shapes = app_session(app)->mirror.tables.shapes;
    Option options[SHAPE_COUNT];
    for (int i = 0; i < SHAPE_COUNT; i++)
        options[i] = (Option){shapes[i].label, shapes[i].help, shapes[i].name};
    int shape = (int)brush.shape;
    ui_choice(ui, box_about(box_middle(cut_left(&row, 156)), 156, CONTROL_HEIGHT),
              say("tools.shape"), options, SHAPE_COUNT, &shape);
    settings->shape = shape;
    cut_left(&row, 6);

    double percent = 100 * brush.strength;
    bool pointwise = brush.size == 0;
    Label no_fill = rules_against(&app_session(app)->mirror, DOING(ACTION_FILL));
    if (toolbox->tool.kind == TOOL_SCULPT) {
        cut_left(&row, 6);
        ui_slider(ui, &row, (Range){say("tools.strength"), "%", 5, 100, 5}, &percent, 0);
        settings->strength = (float)percent / 100;
    } else if (toolbox->tool.kind != TOOL_VACCINATE &&
               ui_button(ui, row,
                         (Button){toolbox->tool.kind == TOOL_BIOME ? say("tools.fill")
                                                                   : say("tools.single"),
                                  .on = pointwise,
                                  .reason = toolbox->tool.kind == TOOL_BIOME && !pointwise
                                                ? no_fill.text
                                                : ""})) {
        settings->size = pointwise ? USUAL_BRUSH_SIZE : 0;
    }
    cut_top(flow, 6);
}

void tool_tray(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Toolbox *toolbox = &session->toolbox;
    ToolKind kind = toolbox->tool.kind;
    if (kind == TOOL_SPECIES ||
        (kind == TOOL_NEST && rules_grant(&session->mirror, DOING(ACTION_SPAWN))))
        whole_slider(ui, flow,
                     (Range){say(kind == TOOL_NEST ? "ants.count" : "tools.spawn_size"), "", 1,
                             toolbox_most_spawn_size(toolbox), 1},
                     toolbox_brush(toolbox).spawn_size, &toolbox_settings(toolbox)->spawn_size);
    if (kind == TOOL_FOOD)
        amount_slider(ui, flow, &toolbox_settings(toolbox)->amount);
    if (kind == TOOL_GATE)
        size_slider(ui, flow, toolbox, say("tools.gate_width"));
    if (tool_is_sketched(toolbox->tool))
        sketch_settings(ui, flow, &session->tool_input);
    if (tool_is_brush(toolbox->tool))
        brush_settings(app, flow);

    Box row = cut_top(flow, 50);
    float width = typeset_width(&app->ui.canvas, BOLD_STYLE(11), say("tools.select")) + 6;
    tool_tile(app, cut_left(&row, fmaxf(width, 56)), (Tool){TOOL_NONE},
              (TileLook){say("tools.select"), say("tools.select_help"), "tools/select", 26});
    cut_left(&row, 6);
    if (rules_show(&session->mirror, DOING(ACTION_ERASE)))
        tool_tile(app, cut_left(&row, 56), (Tool){TOOL_ERASER},
                  (TileLook){say("tools.eraser"), say("tools.eraser_help"), "tools/eraser", 26});
    cut_left(&row, 12);
    Label text = instruction(session);
    row = box_about(box_middle(row), row.width,
                    typeset_height(&ui->canvas, row.width, HELP_STYLE, text.text));
    ui_text(ui, &row, HELP_STYLE, text.text);
}

bool species_picker(App *app, Box *flow, const char *name, Species *chosen) {
    enum { MOST_COLUMNS = 7 };
    const Tables *tables = &app_session(app)->mirror.tables;
    Option options[MAX_SPECIES];
    Label art[MAX_SPECIES];
    int place = -1, count = tables->listed_count;
    for (int i = 0; i < count; i++) {
        const SpeciesRow *row = &tables->species[tables->listed[i]];
        art[i] = animal_art(&row->info, 0);
        options[i] = (Option){row->word.label, .art = art[i].text, .name = row->control};
        place = tables->listed[i] == *chosen ? i : place;
    }
    bool changed = ui_choice_grid(&app->ui, flow, name, options, count,
                                  CLAMP(count, 1, MOST_COLUMNS), 38, &place);
    if (changed)
        *chosen = tables->listed[place];
    return changed;
}

void species_choice(App *app, Box *flow) {
    Toolbox *toolbox = &app_session(app)->toolbox;
    Species species = toolbox->species;
    if (species_picker(app, flow, say("common.species"), &species))
        toolbox_choose_species(toolbox, species);
}
