// The foot of the panel: what the tool in hand does, its settings, and the ways to drop it or
// erase.
#include "desktop/page/page.h"

#include "core/sentences.h"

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
    if (reason.text[0])
        return reason;
    const char *name = tool.kind == TOOL_OBSTACLE ? tables->obstacles[tool.word].word.name
                       : tool.kind == TOOL_BIOME  ? tables->biomes[tool.word].word.name
                       : tool.kind == TOOL_SCULPT ? tables->sculpts[tool.word].name
                                                  : "";
    return sentence_fill(message_text(tool_row(tool), drags ? "drag" : "click"),
                         (const char *[]){"name", name, NULL});
}

static void whole_slider(Ui *ui, Box *flow, Range range, int shown, int *setting) {
    double value = shown;
    if (ui_slider(ui, flow, range, &value, 0))
        *setting = (int)value;
    cut_top(flow, 6);
}

static void brush_settings(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Toolbox *toolbox = &app_session(app)->toolbox;
    Brush brush = toolbox_brush(toolbox), *settings = toolbox_settings(toolbox);
    whole_slider(
        ui, flow,
        (Range){say("common.size"), "px", toolbox_least_size(toolbox), toolbox->most_size, 1},
        brush.size, &settings->size);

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
    } else if (ui_button(ui, row,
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
    if (toolbox->tool.kind == TOOL_SPECIES)
        whole_slider(ui, flow, (Range){say("tools.spawn_size"), "", 1, toolbox->most_spawn_size, 1},
                     toolbox_brush(toolbox).spawn_size, &toolbox_settings(toolbox)->spawn_size);
    if (tool_is_brush(toolbox->tool))
        brush_settings(app, flow);

    Box row = cut_top(flow, 50);
    tool_tile(app, cut_left(&row, 56), (Tool){TOOL_NONE},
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
