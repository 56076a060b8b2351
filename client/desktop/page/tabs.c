// The tabs beside the map: Animals, Terrain and Behaviour.
#include "common/memory.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

#define TILE_GAP 8.0F

enum { TILE_COLUMNS = 3 };

// Each row takes its room off the flow as its first tile is asked for.
static Box tile_place(Box *flow, int index, float height) {
    if (index % TILE_COLUMNS == 0)
        cut_top(flow, height + (index > 0 ? TILE_GAP : 0));
    float width = floorf((flow->width - (TILE_COLUMNS - 1) * TILE_GAP) / TILE_COLUMNS);
    return (Box){flow->x + (float)(index % TILE_COLUMNS) * (width + TILE_GAP), flow->y - height,
                 width, height};
}

static void waypoint_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    int species = (int)session->toolbox.species;
    const Word *word = &session->mirror.catalogue.species[species].word;
    ui_heading(ui, flow, label("%s waypoint", word->label).text);
    Box row = cut_top(flow, 36);
    canvas_art(&ui->canvas, label("waypoints/%s", word->name).text, cut_left(&row, 36), 36);
    cut_left(&row, 6);
    ui_text(ui, &row, HELP_STYLE, "They drift towards it. A right click also places or clears it.");
    cut_top(flow, 8);

    Label no_placing = rules_against(session, DOING(ACTION_WAYPOINTS));
    Label no_clearing = rules_against(session, DOING(ACTION_WAYPOINTS) | DOING(ACTION_CLEAR_ALL));
    row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_left(ui, &row,
                       (Button){"Place waypoint", .on = session->toolbox.tool.kind == TOOL_WAYPOINT,
                                .reason = no_placing.text}))
        toolbox_pick(&session->toolbox, (Tool){TOOL_WAYPOINT, species});
    if (ui_button_left(ui, &row,
                       (Button){"Clear", .name = "Clear waypoint",
                                .disabled = !session_has_waypoint(session, species),
                                .reason = no_placing.text}))
        hand_clear_waypoint(session, species);
    if (ui_button_left(ui, &row,
                       (Button){"Clear all", .name = "Clear all waypoints",
                                .disabled = !session_has_waypoint(session, ABSENT),
                                .reason = no_clearing.text}))
        hand_clear_waypoint(session, ABSENT);
    cut_top(flow, 8);
    ui_reason(ui, flow, no_clearing.text);
}

void animals_tab(App *app, Box *flow) {
    const Session *session = app_session(app);
    const SpeciesInfo *rows = session->mirror.catalogue.species;
    ui_heading(&app->ui, flow, "Species");
    ui_reason(&app->ui, flow, rules_against(session, DOING(ACTION_SPAWN)).text);
    for (int i = 0; i < SPECIES_COUNT; i++)
        tool_tile(app, tile_place(flow, i, 90), (Tool){TOOL_SPECIES, i},
                  (TileLook){rows[i].word.label, rows[i].word.help,
                             label("animals/%s-0", rows[i].word.name).text, 60,
                             session->populations[i]});
    cut_top(flow, 8);
    const Word *chosen = &rows[session->toolbox.species].word;
    int share = rules_share(session);
    Label limit = label(" You may have %s in all.", label_counted(share, "animal").text);
    ui_about(&app->ui, flow,
             label("%s. %s%s", chosen->label, chosen->help,
                   share > 0 && share < ANY_SHARE ? limit.text : "")
                 .text);
    cut_top(flow, SECTION_GAP);
    waypoint_section(app, flow);
}

static void small_tile(App *app, Box *flow, Tool tool, const Word *word, const char *before,
                       const char *after) {
    tool_tile(
        app, tile_place(flow, tool.word, 66), tool,
        (TileLook){word->label, word->help, label("%s%s%s", before, word->name, after).text, 36});
}

void terrain_tab(App *app, Box *flow) {
    const Catalogue *catalogue = &app_session(app)->mirror.catalogue;
    ui_heading(&app->ui, flow, "Biomes");
    ui_reason(&app->ui, flow,
              rules_against(app_session(app), DOING(ACTION_GROUND) | DOING(ACTION_FILL)).text);
    for (int i = 0; i < BIOME_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_BIOME, i}, &catalogue->biomes[i].word, "tools/biome-",
                   "");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, "Obstacles");
    for (int i = 0; i < OBSTACLE_KIND_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_OBSTACLE, i}, &catalogue->obstacles[i].word, "obstacles/",
                   "-grass");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, "Sculpt");
    for (int i = 0; i < SCULPT_MODE_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_SCULPT, i}, &catalogue->sculpts[i], "tools/", "");
}

static void edge_section(App *app, Box *flow) {
    Session *session = app_session(app);
    const Word *edges = session->mirror.catalogue.edges;
    Label reason = rules_against(session, DOING(ACTION_EDGES));
    Option options[EDGE_COUNT];
    for (int i = 0; i < EDGE_COUNT; i++)
        options[i] = (Option){edges[i].label, edges[i].help, .disabled = reason.text[0]};
    Command edit = command_new(CMD_EDGE);
    edit.edge = (int)mirror_scene(&session->mirror)->settings.edge;
    ui_heading(&app->ui, flow, "At the edge of the world");
    ui_reason(&app->ui, flow, reason.text);
    if (ui_choice(&app->ui, cut_top(flow, CONTROL_HEIGHT), "Edge mode", options, EDGE_COUNT,
                  &edit.edge))
        editor_once(session, edit);
    cut_top(flow, 7);
    ui_text(&app->ui, flow, HELP_STYLE, edges[edit.edge].help);
}

// Each stop is a little more than the last, so that seconds and an hour are both within reach.
static void regrowth_slider(Ui *ui, Box *flow, Session *session, bool disabled) {
    static const float stops[] = {1,  2,   5,   10,  15,  20,  30,   45,          60,
                                  90, 120, 180, 300, 600, 900, 1800, MAX_REGROWTH};
    float seconds = editor_param(session, 0, REGROWTH_DIAL);
    size_t nearest = 0, last = COUNT_OF(stops) - 1;
    while (nearest < last && stops[nearest] < seconds)
        nearest++;
    double stop = (double)nearest;
    if (ui_slider(
            ui, flow,
            (Range){"Regrowth", "", 0, (double)last, 1, label_value(seconds, "s").text, disabled},
            &stop, 0))
        editor_turn(session, 0, REGROWTH_DIAL, stops[(int)stop]);
    ui_text(ui, flow, (Style){12, false, SOFT_INK}, "How long bare ground takes to grow back.");
}

static void foraging_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool on = mirror_scene(&session->mirror)->settings.foraging;
    Label reason = rules_against(session, DOING(ACTION_PARAMETERS));
    if (ui_switch(ui, flow, "Foraging and life cycle",
                  "Animals eat, breed and starve. Grass is grazed down, and grows back.", on)) {
        Command edit = command_new(CMD_FORAGING);
        edit.on = !on;
        editor_once(session, edit);
    }
    ui_reason(ui, flow, reason.text);
    if (on)
        regrowth_slider(ui, flow, session, reason.text[0]);
}

static void param_slider(App *app, Box *flow, Species species, Param param, const char *reason) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const ParamInfo *info = &session->mirror.catalogue.params[param];
    double value = editor_param(session, species, param), initial = info->initial[species];
    Box reset = {flow->x + flow->width - 26, flow->y, 26, 26};
    bool changed = ui_slider(ui, flow,
                             (Range){info->word.label, info->unit, info->min, info->max, info->step,
                                     .disabled = reason[0]},
                             &value, 30);
    if (ui_button(ui, reset,
                  (Button){label("Reset %s", info->word.label).text, "reset", LOOK_BARE,
                           .disabled = fabs(value - initial) < info->step / 100,
                           .reason = reason})) {
        value = initial;
        changed = true;
    }
    if (changed)
        editor_turn(session, species, param, (float)value);
    ui_text(ui, flow, (Style){12, false, SOFT_INK}, info->word.help);
}

void behaviour_tab(App *app, Box *flow) {
    Session *session = app_session(app);
    const Catalogue *catalogue = &session->mirror.catalogue;
    edge_section(app, flow);
    cut_top(flow, 8);
    foraging_section(app, flow);
    cut_top(flow, SECTION_GAP);

    Option options[SPECIES_COUNT];
    Label art[SPECIES_COUNT];
    for (int i = 0; i < SPECIES_COUNT; i++) {
        art[i] = label("animals/%s-0", catalogue->species[i].word.name);
        options[i] = (Option){catalogue->species[i].word.label, .art = art[i].text};
    }
    int species = (int)session->toolbox.species;
    ui_heading(&app->ui, flow, label("%s behaviour", options[species].label).text);
    Label reason = rules_against(session, DOING(ACTION_PARAMETERS));
    ui_reason(&app->ui, flow, reason.text);
    if (ui_choice(&app->ui, cut_top(flow, 44), "Species", options, SPECIES_COUNT, &species))
        toolbox_choose_species(&session->toolbox, species);
    bool foraging = mirror_scene(&session->mirror)->settings.foraging;
    for (Param param = 0; param < PARAM_COUNT; param++) {
        if (!catalogue->has_param[species][param] || (param_info[param].foraging && !foraging))
            continue;
        cut_top(flow, param == 0 ? 8 : 11);
        param_slider(app, flow, species, param, reason.text);
    }
}
