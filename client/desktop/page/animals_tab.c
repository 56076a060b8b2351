// The Animals tab: the species to spawn or invent, ants' nests and food, a disease's tools, and
// waypoints.
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

enum { MOST_LARGE_TILES = 9 };

static void waypoint_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    int species = (int)session->toolbox.species;
    const Word *word = &session->mirror.tables.species[species].word;
    ui_heading(ui, flow, SAY("tools.waypoint_title", "species", word->label).text);
    Box row = cut_top(flow, 36);
    canvas_art(&ui->canvas, waypoint_art(&session->mirror.tables.species[species].info).text,
               cut_left(&row, 36), 36);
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
    bool is_used = app->page.uses_waypoints |= mirror_has_any_waypoint(&session->mirror);
    if (is_used &&
        ui_button_left(ui, &row,
                       (Button){say("tools.clear"), .name = say("tools.clear_waypoint"),
                                .disabled = !mirror_has_waypoint(&session->mirror, species,
                                                                 session->toolbox.only_mine),
                                .reason = no_placing.text}))
        tool_input_clear_waypoint(&session->tool_input, species);
    if (is_used &&
        ui_button_left(ui, &row,
                       (Button){say("tools.clear_all"), .name = say("tools.clear_all_waypoints"),
                                .disabled = !mirror_has_any_waypoint(&session->mirror),
                                .reason = no_clearing.text}))
        tool_input_clear_waypoint(&session->tool_input, ABSENT);
    cut_top(flow, 8);
    if (session->mirror.ownership.count > 0 || session->toolbox.only_mine)
        session->toolbox.only_mine ^= ui_switch(ui, flow, say("mine.only"), say("mine.only_help"),
                                                session->toolbox.only_mine);
    ui_reason(ui, flow, is_used ? no_clearing.text : no_placing.text);
}

// It appears once the user has an animal.
static void mine_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Mirror *mirror = &app_session(app)->mirror;
    Ownership *ownership = &mirror->ownership;
    if (ownership->count == 0)
        return;
    cut_top(flow, 8);
    ui_heading(ui, flow, say("mine.title"));
    ui_text(ui, flow, HELP_STYLE,
            label("%s %s", SAY_COUNT("mine.count", ownership->count).text, say("mine.help")).text);
    Species dog = tables_find_species(&mirror->tables, "dog");
    if (dog < 0 || mirror->tables.species[dog].hidden ||
        !rules_grant(mirror, DOING(ACTION_SPAWN) | DOING(ACTION_STEERING)))
        return;
    cut_top(flow, 8);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    Label reason = rules_against(mirror, 0);
    if (ui_button_left(ui, &row, (Button){say("mine.be_a_dog"), "steer", .reason = reason.text}))
        steering_become(&app_session(app)->steering, dog);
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

static bool uses_ants(Session *session) {
    ToolKind kind = session->toolbox.tool.kind;
    return mirror_scene(&session->mirror)->features.lists[FEATURE_SITES] ||
           rules_are_limited(&session->mirror) || kind == TOOL_NEST || kind == TOOL_FOOD;
}

static bool shows_sites(App *app) {
    return uses_ants(app_session(app)) &&
           rules_show(&app_session(app)->mirror, DOING(ACTION_NESTS));
}

// They go on from the tile at `place`.
static void site_tiles(App *app, Box *flow, int place, int columns, float height, float art_size) {
    if (!shows_sites(app))
        return;
    tool_tile(app, tile_place(flow, place, columns, height), (Tool){TOOL_NEST},
              (TileLook){say("ants.nest"), say("ants.nest_help"), "sites/nest", art_size});
    tool_tile(app, tile_place(flow, place + 1, columns, height), (Tool){TOOL_FOOD},
              (TileLook){say("ants.food"), say("ants.food_help"), "sites/food", art_size});
}

// Others' inventions come last.
static void species_tiles(App *app, Box *flow, int columns, float height, float art_size) {
    const Mirror *mirror = &app_session(app)->mirror;
    for (int foreign = 0, count = 0; foreign < 2; foreign++)
        for (int i = 0; i < mirror->tables.listed_count; i++) {
            Species species = mirror->tables.listed[i];
            const SpeciesRow *row = &mirror->tables.species[species];
            if ((species_is(&row->info, TRAIT_INVENTED) && !rules_own(mirror, species)) == foreign)
                tool_tile(
                    app, tile_place(flow, count++, columns, height), (Tool){TOOL_SPECIES, species},
                    (TileLook){row->word.label, row->word.help, animal_art(&row->info, 0).text,
                               art_size, mirror->populations[species], .name = row->control});
        }
    site_tiles(app, flow, mirror->tables.listed_count, columns, height, art_size);
}

static void species_section(App *app, Box *flow) {
    const Session *session = app_session(app);
    const SpeciesRow *rows = session->mirror.tables.species;
    ui_heading(&app->ui, flow, say("common.species"));
    ui_reason(&app->ui, flow, rules_against(&session->mirror, DOING(ACTION_SPAWN)).text);
    if (session->mirror.tables.listed_count + 2 * shows_sites(app) <= MOST_LARGE_TILES) {
        species_tiles(app, flow, TILE_COLUMNS, 90, 60);
    } else {
        Scroll list =
            scroll_begin(&app->ui, "Species", box_inset(cut_top(flow, 284), -6, -4), (Point){6, 6});
        species_tiles(app, &list.flow, TILE_COLUMNS + 1, 58, 29);
        scroll_end(&app->ui, &list);
    }
    cut_top(flow, 8);
    const SpeciesRow *chosen = &rows[session->toolbox.species];
    Label help = chosen->info.owner
                     ? SAY("species.by", "name",
                           classroom_name(&session->mirror.classroom, chosen->info.owner))
                     : label("%s", chosen->word.help);
    int share = rules_share(&session->mirror);
    Label limit = label(" %s", SAY_COUNT("tools.share", share).text);
    ui_about(&app->ui, flow,
             label("%s. %s%s", chosen->word.label, help.text,
                   share > 0 && share < ANY_SHARE ? limit.text : "")
                 .text);
}

static void inventing_row(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Species chosen = session->toolbox.species;
    cut_top(flow, 8);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row, (Button){say("more.add"), "more", .name = say("more.add_title")}))
        app->page.dialog = more_dialog;
    if (tables_have_inventions(&session->mirror.tables) &&
        ui_button_right(ui, &row, (Button){say("web.title"), "web"}))
        food_web_dialog_open(app);
    Label change =
        SAY("designer.change_title", "species", session->mirror.tables.species[chosen].word.label);
    if (rules_allow_redesign(&session->mirror, chosen) &&
        ui_button_right(ui, &row, (Button){change.text, "edit", LOOK_BARE})) {
        designer_change(&session->designer, chosen);
        app->page.dialog = designer_dialog;
    }
    Label reason = rules_against_inventing(&session->mirror);
    if (ui_button(ui, row,
                  (Button){say("designer.invent"), "plus", .name = say("designer.invent_title"),
                           .reason = reason.text})) {
        designer_invent(&session->designer, chosen);
        app->page.dialog = designer_dialog;
    }
}

void animals_tab(App *app, Box *flow) {
    const Mirror *mirror = &app_session(app)->mirror;
    if (mirror_scene(&app_session(app)->mirror)->settings.disease.on &&
        rules_show(mirror, DOING(ACTION_DISEASE)))
        disease_tools(app, flow);
    if (rules_show(mirror, DOING(ACTION_SPAWN))) {
        species_section(app, flow);
    } else {
        site_tiles(app, flow, 0, TILE_COLUMNS, 66, 36);
        cut_top(flow, shows_sites(app) ? 8 : 0);
        species_choice(app, flow);
    }
    if (mirror->tables.can_invent && rules_show(mirror, DOING(ACTION_SPECIES)))
        inventing_row(app, flow);
    cut_top(flow, SECTION_GAP);
    if (rules_show(mirror, DOING(ACTION_WAYPOINTS)))
        waypoint_section(app, flow);
    mine_section(app, flow);
    model_offer(app, flow);
}
