// The Behaviour tab: the world's switches, and a slider for each setting that a species has.
#include "common/memory.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

static void edge_section(App *app, Box *flow) {
    Session *session = app_session(app);
    const Word *edges = session->mirror.tables.edges;
    Label reason = rules_against(&session->mirror, DOING(ACTION_EDGES));
    Option options[EDGE_COUNT];
    for (int i = 0; i < EDGE_COUNT; i++)
        options[i] =
            (Option){edges[i].label, edges[i].help, .disabled = reason.text[0], .deliberate = true};
    Command edit = command_new(CMD_EDGE);
    edit.edge = (int)mirror_scene(&session->mirror)->settings.edge;
    ui_heading(&app->ui, flow, say("behaviour.edge_title"));
    ui_reason(&app->ui, flow, reason.text);
    if (ui_choice(&app->ui, cut_top(flow, CONTROL_HEIGHT), say("behaviour.edge_mode"), options,
                  EDGE_COUNT, &edit.edge))
        editor_once(&session->editor, edit);
    cut_top(flow, 7);
    ui_text(&app->ui, flow, HELP_STYLE, edges[edit.edge].help);
}

// Each stop is a little more than the last, so that seconds and an hour are both within reach.
static void regrowth_slider(Ui *ui, Box *flow, Session *session, bool disabled) {
    float seconds = editor_value(&session->editor, (Setting){CMD_FORAGING});
    double stop = stops_find("regrowth", seconds);
    Label text = label_value(seconds, "s");
    if (ui_slider(ui, flow,
                  (Range){say("behaviour.regrowth"), "", 0, stops_count("regrowth") - 1, 1,
                          text.text, disabled},
                  &stop, 0))
        editor_turn(&session->editor, (Setting){CMD_FORAGING},
                    (float)stops_at("regrowth", (int)stop));
    ui_text(ui, flow, (Style){12, false, SOFT_INK}, say("behaviour.regrowth_help"));
}

static void foraging_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool on = mirror_scene(&session->mirror)->settings.foraging;
    Label reason = rules_against(&session->mirror, DOING(ACTION_PARAMETERS));
    if (ui_switch(ui, flow, say("behaviour.foraging_and_life_cycle"),
                  say("behaviour.foraging_help"), on)) {
        Command edit = command_new(CMD_FORAGING);
        edit.on = !on;
        editor_once(&session->editor, edit);
    }
    ui_reason(ui, flow, reason.text);
    if (on)
        regrowth_slider(ui, flow, session, reason.text[0]);
}

static void newcomers_switch(App *app, Box *flow) {
    Session *session = app_session(app);
    Command edit = command_new(CMD_NEWCOMERS);
    edit.on = !mirror_scene(&session->mirror)->settings.newcomers;
    if (ui_switch(&app->ui, flow, say("behaviour.newcomers"), say("behaviour.newcomers_help"),
                  !edit.on))
        editor_once(&session->editor, edit);
}

static void habitat_section(App *app, Box *flow, Species species) {
    const Tables *tables = &app_session(app)->mirror.tables;
    cut_top(flow, 8);
    if (!ui_disclosure(&app->ui, flow, BOLD_STYLE(14), say("behaviour.habitat"),
                       &app->page.habitat_open))
        return;
    Option options[BIOME_COUNT];
    Label art[BIOME_COUNT];
    for (int i = 0; i < BIOME_COUNT; i++) {
        art[i] = label("tools/biome-%s", tables->biomes[i].word.name);
        options[i] = (Option){tables->biomes[i].word.label, .art = art[i].text};
    }
    ui_choice(&app->ui, cut_top(flow, 44), say("behaviour.biome"), options, BIOME_COUNT,
              &app->page.habitat_biome);
    Biome biome = app->page.habitat_biome;
    cut_top(flow, 7);
    ui_text(&app->ui, flow, HELP_STYLE,
            SAY("behaviour.habitat_help", "species", tables->species[species].word.label, "biome",
                label_noun(tables->biomes[biome].word.label).text)
                .text);
    for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++) {
        const HabitatInfo *info = &tables->habitats[habitat];
        if (tables->has_habitat[species][habitat])
            setting_slider(
                app, flow, (Setting){CMD_HABITAT, species, .habitat = habitat, .biome = biome},
                (Range){info->word.label, "", info->min, info->max, info->step}, info->word.help);
    }
    cut_top(flow, 10);
    canvas_fill(&app->ui.canvas, cut_top(flow, 1), colour_faded(INK, 0.2F));
}

void behaviour_tab(App *app, Box *flow) {
    Session *session = app_session(app);
    const Tables *tables = &session->mirror.tables;
    const Mirror *mirror = &session->mirror;
    const Settings *settings = &mirror_scene(&session->mirror)->settings;
    if (settings->disease.on && rules_show_slider(mirror, "disease", ACTION_PARAMETERS))
        disease_settings(app, flow);
    float top = flow->y;
    if (rules_show(mirror, DOING(ACTION_EDGES))) {
        edge_section(app, flow);
        cut_top(flow, 8);
    }
    if (rules_show_slider(mirror, "newcomers", ACTION_PARAMETERS))
        newcomers_switch(app, flow);
    if (rules_show_slider(mirror, "foraging", ACTION_PARAMETERS))
        foraging_section(app, flow);
    cut_top(flow, flow->y > top ? SECTION_GAP : 0);
    if (!rules_show(mirror, DOING(ACTION_PARAMETERS) | DOING(ACTION_SPECIES)))
        return;

    Species species = session->toolbox.species;
    ui_heading(&app->ui, flow,
               SAY("behaviour.title", "species", tables->species[species].word.label).text);
    ui_reason(&app->ui, flow,
              rules_against_changing(mirror, species,
                                     rules_action_for(mirror, species, PARAM_MAX_VELOCITY))
                  .text);
    species_choice(app, flow);
    if (settings_all_genes(settings) && rules_show_slider(mirror, "inherit", ACTION_PARAMETERS))
        gene_settings(app, flow);
    if (rules_show_slider(mirror, "habitat", ACTION_PARAMETERS))
        habitat_section(app, flow, species);
    for (Param param = 0; param < PARAM_COUNT; param++) {
        const ParamInfo *info = &tables->params[param];
        if (tables->has_param[species][param] &&
            rules_show_slider(mirror, info->word.name, rules_action_for(mirror, species, param)) &&
            (settings->foraging || !info->foraging) && (settings->newcomers || !info->newcomers) &&
            (!info->inherited ||
             settings->heredity[species][vocabulary_find(&gene_words, info->word.name)].heritable))
            setting_slider(app, flow, (Setting){CMD_SET, species, param},
                           (Range){info->word.label, info->unit, info->min, info->max, info->step},
                           info->word.help);
    }
}
