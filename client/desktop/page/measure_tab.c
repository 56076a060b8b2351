// The Measure tab: the charts, what can be laid over the map, and the exports.
#include "desktop/page/page.h"

#include "common/memory.h"
#include "core/sentences.h"

#define CHIP_HEIGHT 28.0F
#define CHIP_GAP 5.0F

enum { MEASURE_COLUMNS = 3 };

static bool chip(Ui *ui, Box box, const SpeciesRow *species, bool on) {
    Colour colour = species->colour;
    Touch touch = ui_control(ui, box, (Control){species->control, .on = on});
    canvas_plate(&ui->canvas, box,
                 (Plate){14,
                         touch.hovered ? WELL
                         : on          ? WHITE
                                       : 0,
                         on ? colour : LINE});
    ui_focus_ring(ui, touch, box, 14);
    canvas_plate(&ui->canvas, box_about(box_middle(cut_left(&box, 26)), 12, 12),
                 (Plate){6, on ? colour : 0, colour, 2});
    typeset_line(&ui->canvas, box, (Style){13, true, on ? INK : SOFT_INK}, species->word.label);
    return touch.clicked;
}

static Box chip_place(Box *flow, Box *row, float width) {
    if (row->width < width) {
        *row = cut_top(flow, CHIP_HEIGHT);
        cut_top(flow, CHIP_GAP);
    }
    Box place = cut_left(row, fminf(width, row->width));
    cut_left(row, CHIP_GAP);
    return place;
}

// Returns whether there are any. Many have a list of their own, which scrolls.
static bool species_chips(Ui *ui, Box *flow, Session *session) {
    Charts *charts = &session->charts;
    SpeciesSet offered = charts_on_offer(charts, &session->mirror);
    SpeciesSet shown = charts_species(charts, &session->mirror);
    bool many = __builtin_popcountll(offered) > USUAL_LINES;
    Scroll list = many ? scroll_begin(ui, "Chips", cut_top(flow, 112), (Point){1, 1}) : (Scroll){0};
    Box row = {0}, *room = many ? &list.flow : flow;
    if (many &&
        ui_button(ui, chip_place(room, &row, 60), (Button){say("measure.none"), .size = 13}))
        charts_show(charts, offered, false);
    for (SpeciesSet left = offered; left; left &= left - 1) {
        SpeciesSet own = species_bit(species_first(left));
        const SpeciesRow *it = &session->mirror.tables.species[species_first(left)];
        float width = ceilf(typeset_width(&ui->canvas, BOLD_STYLE(13), it->word.label)) + 37;
        if (chip(ui, chip_place(room, &row, width), it, shown & own))
            charts_show(charts, own, !(shown & own));
    }
    if (many)
        scroll_end(ui, &list);
    return offered != 0;
}

static bool measure_tile(Ui *ui, Box box, const json_t *measure, bool on) {
    Label name = label("%s", message_text(measure, "label"));
    bool clicked = ui_button(ui, box, (Button){"", .name = name.text, .on = on});
    box = box_inset(box, 11, 7);
    typeset_line(&ui->canvas, cut_top(&box, 20), BOLD_STYLE(15), name.text);
    typeset_wrapped(&ui->canvas, box, (Style){12, false, SOFT_INK},
                    label("%.140s", message_text(measure, "help")).text);
    return clicked;
}

static void measures_dialog(App *app) {
    Ui *ui = &app->ui;
    Charts *charts = &app_session(app)->charts;
    Dialog dialog = dialog_begin(ui, say("measure.choose_a_measure"), BROAD_DIALOG);
    Box row = {0};
    for (int i = 0, place = 0; i < series_measure_count(&charts->series); i++) {
        if (!charts_offer(charts, &app_session(app)->mirror.tables, i) ||
            !measure_tile(ui, ui_grid_cell(&dialog.flow, &row, place++, MEASURE_COLUMNS, 68),
                          json_array_get(charts->series.measures, i),
                          i == charts_measure(charts, app->page.chart)))
            continue;
        charts_choose(charts, app->page.chart, i);
        dialog.closed = true;
    }
    page_end_dialog(app, &dialog);
}

// Returns whether the user wants it removed.
static bool chart_section(App *app, Box *flow, int chart) {
    Ui *ui = &app->ui;
    const Charts *charts = &app_session(app)->charts;
    const json_t *measure = json_array_get(charts->series.measures, charts_measure(charts, chart));
    ControlId outer = ui->scope;
    ui->scope = ui_id(ui, label("Chart %d", chart).text);
    cut_top(flow, 5);
    Box row = cut_top(flow, 30), remove = cut_right(&row, 30);
    cut_right(&row, 6);
    Label title = chart_title(charts, chart);
    bool fixed = rules_are_limited(&app_session(app)->mirror);
    if (fixed) {
        ui_line(ui, row, BOLD_STYLE(14), title.text);
    } else if (ui_button(ui, row, (Button){title.text, .look = LOOK_WIDE})) {
        app->page.chart = chart;
        app->page.dialog = measures_dialog;
    }
    if (!fixed)
        canvas_wedge(&ui->canvas, cut_right(&row, 26), 0.25F, INK);
    Label removal = SAY("measure.remove_chart", "measure", message_text(measure, "label"));
    bool removed = !fixed && ui_button(ui, remove, (Button){removal.text, "close", LOOK_BARE});
    cut_top(flow, 4);
    ui_text(ui, flow, (Style){12, false, SOFT_INK},
            label("%s", message_text(measure, "help")).text);
    chart_plot(app, flow, chart, 1);
    cut_top(flow, 8);
    ui->scope = outer;
    return removed;
}

static void charts_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Charts *charts = &session->charts;
    ui_message(ui, flow, LEVEL_ERROR, label("%s", charts->trouble.message).text);
    if (!species_chips(ui, flow, session)) {
        ui_text(ui, flow, BODY_STYLE,
                !charts->series.measures ? (charts->trouble.message[0] ? "" : say("common.loading"))
                : game_plan(&session->game)               ? say("game.waiting")
                : mirror_population(&session->mirror) > 0 ? say("measure.press_play")
                : mirror_may_edit(&session->mirror)       ? say("measure.add_animals")
                                                          : say("measure.no_animals"));
        return;
    }
    for (int chart = 0; chart < charts->count; chart++)
        if (chart_section(app, flow, chart))
            charts_remove(charts, chart);
    if (charts->count < MAX_CHARTS && !rules_are_limited(&app_session(app)->mirror) &&
        ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("measure.add_a_chart"), "plus"}))
        charts_add(charts);
}

// The options are in the order of the kinds that they hide, as bits.
static void scent_choice(Ui *ui, Box *flow, int *hidden) {
    const Option options[] = {
        {say("scent.both")}, {say("scent.food")}, {say("scent.home")}, {say("scent.none")}};
    ui_line(ui, cut_top(flow, 26), BOLD_STYLE(15), say("scent.title"));
    ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("scent.title"), options, COUNT_OF(options),
              hidden);
    cut_top(flow, 6);
    ui_text(ui, flow, HELP_STYLE, say("scent.help"));
}

void measure_tab(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Traces *traces = &app_session(app)->traces;
    app->page.shows_charts = true;
    histograms(app, flow);
    charts_section(app, flow);
    const Mirror *mirror = &app_session(app)->mirror;
    if (tables_have_inventions(&mirror->tables) &&
        !(mirror_may_edit(mirror) && rules_show(mirror, DOING(ACTION_SPECIES)))) {
        cut_top(flow, 8);
        if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("web.title"), "web"}))
            food_web_dialog_open(app);
    }

    cut_top(flow, SECTION_GAP);
    ui_heading(ui, flow, say("common.on_the_map"));
    traces->shows_trails ^= ui_switch(ui, flow, say("measure.trails"), say("measure.trails_help"),
                                      traces->shows_trails);
    traces->shows_density ^= ui_switch(ui, flow, say("measure.density"),
                                       say("measure.density_help"), traces->shows_density);
    if (mirror_scene(&app_session(app)->mirror)->settings.disease.on)
        traces->shows_contacts ^= ui_switch(ui, flow, say("disease.contacts"),
                                            say("disease.contacts_help"), traces->shows_contacts);
    if (features_count_sites(&mirror_scene(&app_session(app)->mirror)->features, SITE_NEST) > 0)
        scent_choice(ui, flow, &traces->hidden_scents);

    cut_top(flow, SECTION_GAP);
    exports_section(app, flow);
}
