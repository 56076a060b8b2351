// The controls of a world that has a disease: its tools, its settings, and an animal's own case.
#include "common/text.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

static void health_line(App *app, Box line, Style style, Health health) {
    const Word *word = &app_session(app)->mirror.tables.healths[health];
    if (health != HEALTH_WELL) {
        canvas_art(&app->ui.canvas, label("health/%s", word->name).text, cut_left(&line, 20), 20);
        cut_left(&line, 5);
    }
    ui_line(&app->ui, line, style, word->label);
}

void disease_tools(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Label reason = rules_against(&session->mirror, DOING(ACTION_DISEASE));
    ui_heading(ui, flow, say("disease.title"));
    ui_reason(ui, flow, reason.text);
    tool_tile(app, tile_place(flow, 0, TILE_COLUMNS, 66), (Tool){TOOL_INFECT},
              (TileLook){say("disease.infect"), say("disease.infect_help"), "health/sick", 36});
    tool_tile(
        app, tile_place(flow, 1, TILE_COLUMNS, 66), (Tool){TOOL_VACCINATE},
        (TileLook){say("disease.vaccinate"), say("disease.vaccinate_help"), "tools/vaccinate", 36});
    Box key = box_inset(tile_place(flow, 2, TILE_COLUMNS, 66), 4, 9);
    for (Health health = HEALTH_SICK; health < HEALTH_COUNT; health++)
        health_line(app, cut_top(&key, 24), (Style){14, false, INK}, health);

    const SpeciesRow *species = &session->mirror.tables.species[session->toolbox.species];
    double percent = 50 + app->page.share_over_half;
    cut_top(flow, 8);
    ui_slider(ui, flow, (Range){say("disease.share"), "%", 0, 100, 5}, &percent, 0);
    app->page.share_over_half = (int)percent - 50;
    ui_text(ui, flow, (Style){12, false, SOFT_INK},
            SAY("disease.share_help", "species", species->word.label).text);
    cut_top(flow, 6);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("disease.vaccinate_share"), .reason = reason.text})) {
        Command edit = command_new(CMD_VACCINATE);
        TEXT_COPY(edit.species, species->info.name);
        edit.share = (float)percent / 100;
        editor_once(&session->editor, edit);
    }
    cut_top(flow, SECTION_GAP);
}

void disease_settings(App *app, Box *flow) {
    Session *session = app_session(app);
    ui_heading(&app->ui, flow, say("disease.title"));
    for (DiseaseParam param = 0; param < DISEASE_PARAMS; param++) {
        const ParamInfo *info = &disease_info[param];
        const Word *word = &session->mirror.tables.disease[param];
        setting_slider(
            app, flow, (Setting){CMD_DISEASE, .disease = param},
            (Range){word->label, translate(info->unit), info->min, info->max, info->step},
            word->help);
    }
    cut_top(flow, 8);
    Label reason = rules_against(&session->mirror, DOING(ACTION_PARAMETERS));
    Command edit = command_new(CMD_DISEASE);
    edit.enabled = 0;
    if (ui_button(&app->ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("disease.remove"), .reason = reason.text}))
        editor_once(&session->editor, edit);
    cut_top(flow, SECTION_GAP);
}

// Its button looks back to the moment of infection, and selects the one that gave it.
void case_note(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Scene *scene = mirror_scene(&session->mirror);
    if (!scene->settings.disease.on)
        return;
    const Pose *pose = motion_find(&session->motion, session->selection.id);
    const Case *own = features_find_case(&scene->features, session->selection.id);
    cut_top(flow, 4);
    if (pose)
        health_line(app, cut_top(flow, 22), BOLD_STYLE(14), pose->health);
    if (!own && pose && pose->health != HEALTH_WELL &&
        features_count(&scene->features, FEATURE_CASES) >= RECENT_CASES)
        ui_text(ui, flow, HELP_STYLE, say("disease.forgotten"));
    if (!own)
        return;
    Label time = label_clock(own->tick),
          source = label("%s %u", session->mirror.tables.species[own->source_species].word.label,
                         own->source);
    ui_text(ui, flow, HELP_STYLE,
            SAY(own->source ? "disease.caught" : "disease.first", "time", time.text, "source",
                source.text)
                .text);
    const Playhead *at = &session->mirror.playhead;
    cut_top(flow, 4);
    if ((own->source || own->tick < at->tick) &&
        ui_button(ui, cut_top(flow, 30), (Button){say("disease.go_back"), .size = 13})) {
        playback_review(&session->playback, (Moment){at->branch, own->tick, ABSENT});
        selection_set(&session->selection, own->source ? own->source : own->animal);
    }
}
