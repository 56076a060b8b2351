// The dialog in which a species is invented, or changed.
#include "common/memory.h"
#include "desktop/draw/legend.h"
#include "desktop/page/page.h"

#define SIDE_WIDTH 290.0F
#define GAP 16.0F
#define DEAREST 3.0F // Per cent a second, which fills the bar.

enum { LOOK_COLUMNS = 11, COLOUR_COLUMNS = 6 };

// It crosses its home ground, at a size and a pace that follow the design.
static void preview(App *app, Box box, const Design *design) {
    Canvas *canvas = &app->ui.canvas;
    const BiomeInfo *ground = &app_session(app)->mirror.tables.biomes[design->home];
    canvas_plate(canvas, box, (Plate){12, 0xff000000U | ground->light});
    canvas_plate(canvas, (Box){box.x, box.y + 50, box.width, box.height - 50},
                 (Plate){12, colour_faded(0xff000000U | ground->dark, 0.45F)});
    float side = fminf(30 + 1.6F * design->info.size * look_info[design->info.look].width, 156);
    double walked = app->ui.now * fmaxf(design->top_speed, 6) * 2.5;
    bool flies = species_is(&design->info, TRAIT_FLIES);
    Box outer = canvas_narrow(canvas, box);
    for (int lap = -1; lap <= 1; lap++) { // It comes in on the left as it leaves on the right.
        Point at = {box.x + (float)fmod(walked, box.width) + (float)lap * box.width,
                    box.y + (flies ? 66 : box.height - 14 - side / 2)};
        if (flies)
            canvas_plate(canvas,
                         box_about((Point){at.x + 10, box.y + box.height - 22}, side * 0.7F, 12),
                         (Plate){6, colour_faded(INK, 0.22F)});
        canvas_art(canvas, animal_art(&design->info, (int)fmod(walked / 9, GAIT_FRAMES)).text,
                   box_about(at, side, side), side);
    }
    canvas_clip(canvas, outer);
    app->page.animates = true;
}

static void cost_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Upkeep cost = designer_cost(&session->designer);
    ui_text(ui, flow, BOLD_STYLE(15),
            SAY("designer.cost", "cost", label_value(cost.total, "%").text).text);
    cut_top(flow, 6);
    Box bar = cut_top(flow, 14), row = {0};
    canvas_fill(&ui->canvas, bar, WELL);
    float scale = bar.width / fmaxf(cost.total, DEAREST);
    cut_top(flow, 6);
    for (int part = 0, count = 0; part < UPKEEP_COUNT; part++) {
        if (!(cost.parts[part] > 0))
            continue;
        Colour colour = legend_colour("upkeep", upkeep_info[part].word.name);
        canvas_fill(&ui->canvas, cut_left(&bar, cost.parts[part] * scale), colour);
        Box cell = ui_grid_cell(flow, &row, count++, 2, 14);
        canvas_plate(&ui->canvas, box_about(box_middle(cut_left(&cell, 14)), 9, 9),
                     (Plate){5, colour});
        ui_line(ui, cell, (Style){13, false, INK},
                label("%s %s", translate(upkeep_info[part].word.label),
                      label_decimal(cost.parts[part], 2).text)
                    .text);
    }
    bool counts = mirror_scene(&session->mirror)->settings.foraging && cost.total > 0;
    ui_text(ui, flow, HELP_STYLE,
            counts
                ? SAY("designer.cost_help", "seconds", label("%.0f", FULL_ENERGY / cost.total).text)
                      .text
                : say("designer.cost_without_foraging"));
}

// Returns whether Enter was pressed in the name.
static bool side_column(App *app, Box *flow, Species basis) {
    Session *session = app_session(app);
    const Mirror *mirror = &session->mirror;
    Design *design = &session->designer.design;
    preview(app, cut_top(flow, 170), design);
    cut_top(flow, 12);
    bool may_name = design->is_new || mirror_is_teacher(mirror) ||
                    (rules_own(mirror, basis) && !mirror->tables.species[basis].fixed);
    bool entered =
        may_name && ui_field(&app->ui, flow,
                             (TextField){say("designer.name_it"), .most = MAX_NAME_LENGTH,
                                         .first = design->is_new},
                             design->label, sizeof design->label);
    cost_section(app, flow);
    if (design->is_new) {
        cut_top(flow, 12);
        ui_heading(&app->ui, flow, say("designer.start_from"));
        if (species_picker(app, flow, say("designer.start_from"), &basis))
            designer_start_from(&session->designer, basis);
    }
    return entered;
}

static void look_section(Ui *ui, Box *flow, Design *design) {
    Option options[LOOK_COUNT];
    Label art[LOOK_COUNT], names[LOOK_COUNT];
    SpeciesInfo trial = design->info;
    for (trial.look = 0; trial.look < LOOK_COUNT; trial.look++) {
        const char *name = translate(look_info[trial.look].word.label);
        art[trial.look] = animal_art(&trial, 0);
        names[trial.look] = label("%s: %s", say("designer.look"), name);
        options[trial.look] =
            (Option){name, .art = art[trial.look].text, .name = names[trial.look].text};
    }
    bool had_wings = look_info[design->info.look].winged;
    ui_heading(ui, flow, say("designer.look"));
    ui_choice_grid(ui, flow, say("designer.look"), options, LOOK_COUNT, LOOK_COLUMNS, 48,
                   &design->info.look);
    if (look_info[design->info.look].winged != had_wings)
        design_set_trait(design, TRAIT_FLIES, !had_wings);
}

static void colour_section(Ui *ui, Box *flow, Design *design) {
    Option options[COLOUR_COUNT];
    int chosen = -1;
    for (int i = 0; i < COLOUR_COUNT; i++) {
        options[i] = (Option){translate(colour_info[i].word.label),
                              .swatch = 0xff000000U | colour_info[i].rgb};
        chosen = colour_info[i].rgb == design->info.colour ? i : chosen;
    }
    ui_heading(ui, flow, say("designer.colour"));
    if (ui_choice_grid(ui, flow, say("designer.colour"), options, COLOUR_COUNT, COLOUR_COLUMNS, 30,
                       &chosen))
        design->info.colour = colour_info[chosen].rgb;
}

static void marking_section(Ui *ui, Box *flow, Design *design) {
    Option options[MARKING_COUNT];
    Label art[MARKING_COUNT];
    SpeciesInfo trial = design->info;
    for (trial.marking = 0; trial.marking < MARKING_COUNT; trial.marking++) {
        art[trial.marking] = animal_art(&trial, 0);
        options[trial.marking] =
            (Option){translate(marking_info[trial.marking].label), .art = art[trial.marking].text};
    }
    ui_heading(ui, flow, say("designer.marking"));
    ui_choice_grid(ui, flow, say("designer.marking"), options, MARKING_COUNT, MARKING_COUNT, 52,
                   &design->info.marking);
}

static void home_section(Ui *ui, Box *flow, Design *design) {
    Option options[BIOME_COUNT];
    Label art[BIOME_COUNT];
    for (int i = 0; i < BIOME_COUNT; i++) {
        art[i] = label("tools/biome-%s", biome_info[i].word.name);
        options[i] = (Option){translate(biome_info[i].word.label), .art = art[i].text};
    }
    int home = (int)design->home;
    ui_heading(ui, flow, say("designer.home"));
    ui_choice(ui, cut_top(flow, 46), say("designer.home"), options, BIOME_COUNT, &home);
    design->home = home;
}

static void motion_section(Ui *ui, Box *flow, Design *design) {
    const Option options[] = {{say("designer.walks")}, {say("designer.flies")}};
    int flies = species_is(&design->info, TRAIT_FLIES);
    ui_heading(ui, flow, say("designer.moves"));
    if (ui_choice(ui, cut_top(flow, 46), say("designer.moves"), options, 2, &flies))
        design_set_trait(design, TRAIT_FLIES, flies);
}

typedef void Section(Ui *ui, Box *flow, Design *design);

static void side_by_side(Ui *ui, Box *flow, Design *design, Section *first, Section *second) {
    cut_top(flow, 12);
    Box right = *flow, left = cut_left(&right, (flow->width - GAP) / 2);
    cut_left(&right, GAP);
    first(ui, &left, design);
    second(ui, &right, design);
    cut_top(flow, fmaxf(left.y, right.y) - flow->y);
}

static void sliders(Ui *ui, Box *flow, Design *design) {
    const struct {
        const char *key, *label, *unit;
        float *value;
    } all[] = {{"size", say("common.size"), "px", &design->info.size},
               {"top_speed", say("designer.top_speed"), "px/s", &design->top_speed},
               {"sight", say("designer.sight"), "px", &design->sight}};
    cut_top(flow, 10);
    Box row = cut_top(flow, 46);
    for (int i = 0; i < (int)COUNT_OF(all); i++) {
        const json_t *ends = json_object_get(controls("designer"), all[i].key);
        Box cell = box_inset(ui_cell(row, i, COUNT_OF(all)), 5, 0);
        double value = *all[i].value;
        if (ui_slider(ui, &cell,
                      (Range){all[i].label, all[i].unit, json_number_value(json_array_get(ends, 0)),
                              json_number_value(json_array_get(ends, 1)), 1},
                      &value, 0))
            *all[i].value = (float)value;
    }
}

bool species_button(Ui *ui, Box box, const char *art, const char *text, const char *name, bool on) {
    bool clicked = ui_button(ui, box, (Button){"", .name = name, .on = on});
    box = box_inset(box, 5, 0);
    canvas_art(&ui->canvas, art, cut_left(&box, 28), 24);
    typeset_line(&ui->canvas, box, NAME_STYLE(13), text);
    return clicked;
}

static void diet_section(App *app, Box *flow, Design *design) {
    enum { COLUMNS = 5 };
    Ui *ui = &app->ui;
    const Tables *tables = &app_session(app)->mirror.tables;
    cut_top(flow, 12);
    ui_heading(ui, flow, say("designer.eats"));
    ControlId outer = ui->scope;
    ui->scope = ui_id(ui, say("designer.eats"));
    Box row = {0};
    bool grazes = species_is(&design->info, TRAIT_GRAZES);
    if (species_button(ui, ui_grid_cell(flow, &row, 0, COLUMNS, 32), "obstacles/bush-grass",
                       say("web.plants"), say("web.plants"), grazes))
        design_set_trait(design, TRAIT_GRAZES, !grazes);
    for (int i = 0; i < tables->listed_count; i++) {
        const SpeciesRow *it = &tables->species[tables->listed[i]];
        bool eats = species_relates(&design->info, RELATION_EATS, tables->listed[i]);
        if (species_button(ui, ui_grid_cell(flow, &row, i + 1, COLUMNS, 32),
                           animal_art(&it->info, 0).text, it->word.label,
                           label("%s: %s", say("designer.eats"), it->control).text, eats))
            species_relate(&design->info, RELATION_EATS, tables->listed[i], !eats);
    }
    ui->scope = outer;
    if (!grazes && !species_is(&design->info, TRAIT_HUNTS))
        ui_text(ui, flow, HELP_STYLE, say("designer.eats_nothing"));
}

void designer_dialog_drop(App *app, const char *path) {
    Error err;
    app->page.question.title = (Label){""};
    if (!designer_open_file(&app_session(app)->designer, app->network, path, &err))
        page_complain(app, &err);
}

void designer_dialog(App *app) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Designer *designer = &session->designer;
    Design *design = &designer->design;
    Species basis = tables_find_species(&session->mirror.tables, design->basis);
    if (designer->done || basis < 0) {
        app->page.dialog = NULL;
        return;
    }
    Label title = design->is_new ? SAY("designer.invent_title")
                                 : SAY("designer.change_title", "species",
                                       session->mirror.tables.species[basis].word.label);
    Dialog dialog = dialog_begin_with_foot(ui, title.text, BROAD_DIALOG, CONTROL_HEIGHT + 8);
    page_repeat_notices(app, &dialog.flow);
    Box main = dialog.flow, side = cut_left(&main, SIDE_WIDTH);
    cut_left(&main, 24);
    bool submitted = side_column(app, &side, basis);
    look_section(ui, &main, design);
    side_by_side(ui, &main, design, colour_section, marking_section);
    sliders(ui, &main, design);
    side_by_side(ui, &main, design, home_section, motion_section);
    diet_section(app, &main, design);
    cut_top(&dialog.flow, fmaxf(side.y, main.y) - dialog.flow.y);
    page_end_dialog(app, &dialog);

    Box row = cut_bottom(&dialog.foot, CONTROL_HEIGHT);
    bool busy = designer_is_busy(designer);
    submitted |=
        ui_button_right(ui, &row,
                        (Button){design->is_new ? say("designer.make_it") : say("common.save"),
                                 .look = LOOK_MAIN, .disabled = busy});
    if (design->is_new &&
        ui_button_right(ui, &row,
                        (Button){say("designer.open_a_file"), "upload", .disabled = busy}))
        chooser_open(app, say("designer.open_a_file"), false, designer_dialog_drop);
    if (submitted && !busy)
        designer_submit(designer);
}
