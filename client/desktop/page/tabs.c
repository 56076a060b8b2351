// The tabs beside the map: Animals and Terrain.
#include "core/sentences.h"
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
    const Word *word = &session->mirror.tables.species[species].word;
    ui_heading(ui, flow, SAY("tools.waypoint_title", "species", word->label).text);
    Box row = cut_top(flow, 36);
    canvas_art(&ui->canvas, label("waypoints/%s", word->name).text, cut_left(&row, 36), 36);
    cut_left(&row, 6);
    ui_text(ui, &row, HELP_STYLE, say("tools.waypoint_help"));
    cut_top(flow, 8);

    Label no_placing = rules_against(&session->mirror, DOING(ACTION_WAYPOINTS));
    Label no_clearing =
        rules_against(&session->mirror, DOING(ACTION_WAYPOINTS) | DOING(ACTION_CLEAR_ALL));
    row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_left(ui, &row,
                       (Button){say("tools.place_waypoint"),
                                .on = session->toolbox.tool.kind == TOOL_WAYPOINT,
                                .reason = no_placing.text}))
        toolbox_pick(&session->toolbox, (Tool){TOOL_WAYPOINT, species});
    if (ui_button_left(ui, &row,
                       (Button){say("tools.clear"), .name = say("tools.clear_waypoint"),
                                .disabled = !mirror_has_waypoint(&session->mirror, species),
                                .reason = no_placing.text}))
        tool_input_clear_waypoint(&session->tool_input, species);
    if (ui_button_left(ui, &row,
                       (Button){say("tools.clear_all"), .name = say("tools.clear_all_waypoints"),
                                .disabled = !mirror_has_waypoint(&session->mirror, ABSENT),
                                .reason = no_clearing.text}))
        tool_input_clear_waypoint(&session->tool_input, ABSENT);
    cut_top(flow, 8);
    ui_reason(ui, flow, no_clearing.text);
}

// To a teacher, in a room that runs on an earlier model.
static void model_offer(App *app, Box *flow) {
    Session *session = app_session(app);
    if (!mirror_is_teacher(&session->mirror) ||
        mirror_scene(&session->mirror)->settings.model >= LATEST_MODEL)
        return;
    cut_top(flow, 8);
    ui_heading(&app->ui, flow, say("tools.an_older_world"));
    ui_text(&app->ui, flow, HELP_STYLE, say("tools.update_help"));
    cut_top(flow, 8);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    Command edit = command_new(CMD_MODEL);
    edit.model = LATEST_MODEL;
    if (ui_button_left(&app->ui, &row,
                       (Button){SAY("tools.update", "model", label("%d", LATEST_MODEL).text).text}))
        editor_once(&session->editor, edit);
}

static void species_section(App *app, Box *flow) {
    const Session *session = app_session(app);
    const SpeciesRow *rows = session->mirror.tables.species;
    ui_heading(&app->ui, flow, say("common.species"));
    ui_reason(&app->ui, flow, rules_against(&session->mirror, DOING(ACTION_SPAWN)).text);
    for (int i = 0; i < session->mirror.tables.species_count; i++)
        tool_tile(app, tile_place(flow, i, 90), (Tool){TOOL_SPECIES, i},
                  (TileLook){rows[i].word.label, rows[i].word.help,
                             label("animals/%s-0", rows[i].word.name).text, 60,
                             session->mirror.populations[i]});
    cut_top(flow, 8);
    const Word *chosen = &rows[session->toolbox.species].word;
    int share = rules_share(&session->mirror);
    Label limit = label(" %s", SAY_COUNT("tools.share", share).text);
    ui_about(&app->ui, flow,
             label("%s. %s%s", chosen->label, chosen->help,
                   share > 0 && share < ANY_SHARE ? limit.text : "")
                 .text);
}

void animals_tab(App *app, Box *flow) {
    const Mirror *mirror = &app_session(app)->mirror;
    (rules_show(mirror, DOING(ACTION_SPAWN)) ? species_section : species_choice)(app, flow);
    cut_top(flow, SECTION_GAP);
    if (rules_show(mirror, DOING(ACTION_WAYPOINTS)))
        waypoint_section(app, flow);
    model_offer(app, flow);
}

static void small_tile(App *app, Box *flow, Tool tool, const Word *word, const char *before,
                       const char *after) {
    tool_tile(
        app, tile_place(flow, tool.word, 66), tool,
        (TileLook){word->label, word->help, label("%s%s%s", before, word->name, after).text, 36});
}

void terrain_tab(App *app, Box *flow) {
    const Tables *tables = &app_session(app)->mirror.tables;
    ui_heading(&app->ui, flow, say("tools.biomes"));
    ui_reason(
        &app->ui, flow,
        rules_against(&app_session(app)->mirror, DOING(ACTION_GROUND) | DOING(ACTION_FILL)).text);
    for (int i = 0; i < BIOME_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_BIOME, i}, &tables->biomes[i].word, "tools/biome-", "");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, say("tools.obstacles"));
    for (int i = 0; i < OBSTACLE_KIND_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_OBSTACLE, i}, &tables->obstacles[i].word, "obstacles/",
                   "-grass");
    cut_top(flow, SECTION_GAP);
    ui_heading(&app->ui, flow, say("tools.sculpt"));
    for (int i = 0; i < SCULPT_MODE_COUNT; i++)
        small_tile(app, flow, (Tool){TOOL_SCULPT, i}, &tables->sculpts[i], "tools/", "");
}
