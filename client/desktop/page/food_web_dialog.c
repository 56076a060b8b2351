// The food web: a diagram of who eats, flees and follows whom, and a table of how each has fared.
#include "common/memory.h"
#include "common/text.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

#define NODE_WIDTH 66.0F
#define NODE_HEIGHT 58.0F
#define ARROW_GAP 42.0F // From a node's middle.

enum { VIEW_DIAGRAM, VIEW_TABLE };
enum { MOST_COUNTED = 16 }; // Of more arrows, only the chosen species' have their numbers.

static const struct {
    const char *label, *verb, *help;
} relations[RELATION_COUNT] = {{"web.eats", "web.eat", "web.eats_help"},
                               {"web.flees", "web.flee", "web.flees_help"},
                               {"web.follows", "web.follow", "web.follows_help"}};

typedef struct {
    App *app;
    const Tables *tables;
    Species chosen;
    Relation relation;
    Box box;
    Point places[PLANTS + 1]; // In that box.
} Diagram;

// A curve from its start, drawn towards a bend, to its end.
typedef struct {
    Point start, bend, end;
    Species own, other;
} Arrow;

static Point towards(Point from, Point to, float distance) {
    float share = distance / fmaxf(distance_between(from, to), 1);
    return (Point){mix(from.x, to.x, share), mix(from.y, to.y, share)};
}

// It bends, so that it clears its neighbours in a row and any arrow that comes the other way.
static Arrow arrow_between(Point from, Point to) {
    Point way = {to.x - from.x, to.y - from.y};
    if (way.x == 0 && way.y == 0)
        return (Arrow){{to.x - 33, to.y + 14}, {to.x - 76, to.y + 4}, {to.x - 35, to.y - 8}};
    float bow = (way.y == 0 ? 70.0F : 22.0F) / length_of(way.x, way.y);
    Point bend = {from.x + way.x / 2 + way.y * bow, from.y + way.y / 2 - way.x * bow};
    return (Arrow){towards(from, bend, ARROW_GAP), bend, towards(to, bend, ARROW_GAP)};
}

static int list_arrows(const Diagram *diagram, Arrow *arrows) {
    const Tables *tables = diagram->tables;
    int count = 0;
    for (const Species *own = tables->listed; own < tables->listed + tables->listed_count; own++)
        for (Species other = 0; other <= PLANTS; other++) {
            if ((other < PLANTS && !tables_list(tables, other)) ||
                !food_web_relates(&tables->species[*own].info, diagram->relation, other))
                continue;
            Point here = diagram->places[*own], there = diagram->places[other];
            arrows[count] = diagram->relation == RELATION_EATS ? arrow_between(there, here)
                                                               : arrow_between(here, there);
            arrows[count].own = *own;
            arrows[count++].other = other;
        }
    return count;
}

static bool is_marked(const Diagram *diagram, const Arrow *arrow) {
    return arrow->own == diagram->chosen || arrow->other == diagram->chosen;
}

static void put_arrow(const Arrow *it, bool marked, float opacity, Buffer *shapes) {
    Point neck = towards(it->end, it->bend, 10);
    Point barb = {(it->end.y - neck.y) / 2, (neck.x - it->end.x) / 2};
    unsigned colour = (marked ? INK : SOFT_INK) & MAX_COLOUR;
    buffer_printf(shapes,
                  "<path d=\"M%.1f %.1f Q%.1f %.1f %.1f %.1f\" fill=\"none\" stroke=\"#%06x\" "
                  "stroke-width=\"%.1f\" opacity=\"%.2f\"/>",
                  it->start.x, it->start.y, it->bend.x, it->bend.y, neck.x, neck.y, colour,
                  marked ? 2.5 : 1.5, opacity);
    buffer_printf(shapes,
                  "<path d=\"M%.1f %.1f L%.1f %.1f L%.1f %.1fZ\" fill=\"#%06x\" opacity=\"%.2f\"/>",
                  it->end.x, it->end.y, neck.x + barb.x, neck.y + barb.y, neck.x - barb.x,
                  neck.y - barb.y, colour, opacity);
}

static void put_kills(const Diagram *diagram, const Arrow *it) {
    Ui *ui = &diagram->app->ui;
    const SpeciesRow *rows = diagram->tables->species;
    Label kills = label_count(totals_kills(&app_session(diagram->app)->totals,
                                           rows[it->own].info.name, rows[it->other].info.name));
    Style style = {15, true, RED, ALIGN_MIDDLE};
    Point middle = {diagram->box.x + (it->start.x + it->end.x) / 4 + it->bend.x / 2,
                    diagram->box.y + (it->start.y + it->end.y) / 4 + it->bend.y / 2};
    Box badge = box_about(middle, typeset_width(&ui->canvas, style, kills.text) + 8, 18);
    canvas_plate(&ui->canvas, badge, (Plate){9, WHITE});
    ui_line(ui, badge, style, kills.text);
}

static void draw_arrows(const Diagram *diagram) {
    Arrow *arrows = NEW(Arrow, (size_t)MAX_SPECIES * (PLANTS + 1));
    int count = list_arrows(diagram, arrows);
    bool few = count <= MOST_COUNTED;
    Buffer shapes = {0};
    buffer_printf(&shapes, "<rect width=\"%.0f\" height=\"%.0f\" fill=\"#%06x\"/>",
                  diagram->box.width + 1, diagram->box.height + 1, WHITE & MAX_COLOUR);
    for (const Arrow *it = arrows; it < arrows + count; it++)
        put_arrow(it, is_marked(diagram, it), few || is_marked(diagram, it) ? 1 : 0.14F, &shapes);
    canvas_backdrop(&diagram->app->ui.canvas, diagram->box, buffer_text(&shapes));
    for (const Arrow *it = arrows; it < arrows + count && diagram->relation == RELATION_EATS; it++)
        if (it->other != PLANTS && (few || is_marked(diagram, it)))
            put_kills(diagram, it);
    buffer_free(&shapes);
    free(arrows);
}

static Box node_box(const Diagram *diagram, Species species) {
    Point at = diagram->places[species];
    return box_about((Point){diagram->box.x + at.x, diagram->box.y + at.y}, NODE_WIDTH,
                     NODE_HEIGHT);
}

// It makes or cuts the arrow between the chosen species and this one.
static void handle(const Diagram *diagram, Species other, const char *its_label) {
    const SpeciesRow *own = &diagram->tables->species[diagram->chosen];
    bool holds = food_web_relates(&own->info, diagram->relation, other);
    Label name = SAY(holds ? "web.cut" : "web.add", "species", own->word.label, "relation",
                     say(relations[diagram->relation].verb), "other", its_label);
    Box node = node_box(diagram, other);
    if (!ui_button(&diagram->app->ui, box_about((Point){node.x + 2, node.y}, 24, 24),
                   (Button){name.text, holds ? "minus" : "plus", .round = true,
                            .plate = {12, WHITE, INK}}))
        return;
    Command edit = command_new(CMD_SPECIES);
    TEXT_COPY(edit.species, own->info.name);
    edit.grazes = !holds;
    if (other != PLANTS)
        edit = relation_command(own->info.name, diagram->relation,
                                diagram->tables->species[other].info.name, !holds);
    editor_once(&app_session(diagram->app)->editor, edit);
}

static void diagram_view(App *app, Box *flow, Species chosen) {
    Ui *ui = &app->ui;
    const Mirror *mirror = &app_session(app)->mirror;
    const Tables *tables = &mirror->tables;
    WebLayout layout = food_web_lay_out(tables);
    float step = layout.rows > 4 ? 96 : 124;
    Diagram diagram = {app, tables, chosen, app->page.web.relation,
                       cut_top(flow, (float)layout.rows * step)};
    for (Species species = 0; species <= PLANTS; species++)
        diagram.places[species] = (Point){layout.places[species].x * diagram.box.width,
                                          (layout.places[species].y + 0.5F) * step};
    draw_arrows(&diagram);
    bool editable = tables_list(tables, chosen) &&
                    !rules_against_changing(mirror, chosen, ACTION_SPECIES).text[0];
    for (const Species *it = tables->listed; it < tables->listed + tables->listed_count; it++) {
        const SpeciesRow *row = &tables->species[*it];
        if (ui_tile(ui, node_box(&diagram, *it),
                    (TileLook){row->word.label, row->word.label, animal_art(&row->info, 0).text, 29,
                               mirror->populations[*it], *it == chosen,
                               .name = label("%s: %s", say("web.title"), row->control).text}))
            TEXT_COPY(app->page.web.chosen, row->info.name);
        if (editable)
            handle(&diagram, *it, row->control);
    }
    ui_tile(ui, node_box(&diagram, PLANTS),
            (TileLook){say("web.plants"), NULL, "obstacles/bush-grass", 29});
    if (editable && diagram.relation == RELATION_EATS &&
        species_is(&tables->species[chosen].info, TRAIT_INVENTED))
        handle(&diagram, PLANTS, say("web.plants"));
    cut_top(flow, 8);
    ui_text(ui, flow, HELP_STYLE,
            label("%s %s", say(relations[diagram.relation].help),
                  editable
                      ? SAY("web.edit_help", "species", tables->species[chosen].word.label).text
                      : "")
                .text);
}

typedef struct {
    Species species;
    double rank, survival;
} Standing;

// Invented species that are alive come first, by their numbers, and then those that lasted longest.
static int compare_standings(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    return a->rank != b->rank ? (a->rank < b->rank) - (a->rank > b->rank) : a->species - b->species;
}

static int list_standings(const Session *session, Standing *standings) {
    const Mirror *mirror = &session->mirror;
    int count = 0;
    for (Species species = 0; species < mirror->tables.species_count; species++) {
        const SpeciesInfo *info = &mirror->tables.species[species].info;
        if (mirror_is_teacher(mirror) ? !species_exists(info)
                                      : !tables_list(&mirror->tables, species))
            continue;
        double survival = totals_value(&session->totals, info->name, "survival");
        double alive = species_is(info, TRAIT_INVENTED) ? mirror->populations[species] : 0;
        standings[count++] =
            (Standing){species, alive * MAX_TICK + (isnan(survival) ? -1 : survival), survival};
    }
    qsort(standings, (size_t)count, sizeof *standings, compare_standings);
    return count;
}

static void table_view(App *app, Box *flow, Species chosen) {
    enum { FIGURES = 5 };
    static const char *const headings[FIGURES] = {"web.alive", "web.survived", "web.born",
                                                  "web.eaten", "web.starved"};
    static const char *const measures[FIGURES] = {[2] = "births", "deaths_eaten", "deaths_starved"};
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    Box row = cut_top(flow, 30);
    canvas_fill(&ui->canvas, row, WELL);
    ui_line(ui, box_inset(cut_left(&row, 260), 8, 0), BOLD_STYLE(13), say("common.species"));
    ui_line(ui, cut_left(&row, 180), BOLD_STYLE(13), say("web.whose"));
    for (int i = 0; i < FIGURES; i++)
        ui_line(ui, ui_cell(row, i, FIGURES), centred(BOLD_STYLE(13)), say(headings[i]));
    Standing standings[MAX_SPECIES];
    for (int place = 0, count = list_standings(session, standings); place < count; place++) {
        Standing it = standings[place];
        const SpeciesRow *own = &session->mirror.tables.species[it.species];
        cut_top(flow, 4);
        row = cut_top(flow, 32);
        Label text = own->hidden ? label("%s (%s)", own->word.label, say("species.hidden"))
                                 : label("%s", own->word.label);
        if (species_button(ui, box_inset(cut_left(&row, 260), 6, 0), animal_art(&own->info, 0).text,
                           text.text, label("%s: %s", say("web.title"), own->control).text,
                           it.species == chosen))
            TEXT_COPY(app->page.web.chosen, own->info.name);
        ui_line(ui, cut_left(&row, 180), NAME_STYLE(14),
                own->info.owner ? classroom_name(&session->mirror.classroom, own->info.owner) : "");
        Label figures[FIGURES] = {label_count(session->mirror.populations[it.species]),
                                  isnan(it.survival) ? label("–")
                                                     : label_value(round(it.survival), "s")};
        for (int i = 0; i < FIGURES; i++) {
            if (measures[i])
                figures[i] = label_count(
                    (int)fmax(totals_value(&session->totals, own->info.name, measures[i]), 0));
            ui_line(ui, ui_cell(row, i, FIGURES), centred(BODY_STYLE), figures[i].text);
        }
    }
}

static void rename_species(App *app, const char *typed) {
    Command command = app->page.question.command;
    TEXT_COPY(command.label, typed);
    sender_send(&app_session(app)->sender, command);
}

static void remove_species(App *app, const char *typed) {
    (void)typed;
    editor_once(&app_session(app)->editor, app->page.question.command);
}

static void ask_to_remove(App *app, Species species) {
    const Mirror *mirror = &app_session(app)->mirror;
    const SpeciesRow *own = &mirror->tables.species[species];
    Command edit = command_new(CMD_REMOVE_SPECIES);
    TEXT_COPY(edit.species, own->info.name);
    edit.erase = true;
    int count = mirror->populations[species];
    if (count == 0) {
        editor_once(&app_session(app)->editor, edit);
        return;
    }
    ask_to_destroy(app, SAY("species.remove_title", "species", own->word.label),
                   SAY_COUNT("species.remove_help", count), say("species.remove"), edit);
    app->page.question.agreed = remove_species;
}

static void teacher_buttons(App *app, Box *row, Species species) {
    Session *session = app_session(app);
    const SpeciesRow *own = &session->mirror.tables.species[species];
    Command command = label_command(&session->mirror, species);
    if (ui_button_left(&app->ui, row, (Button){say("common.rename")})) {
        app->page.question = (Question){SAY("species.rename_title", "species", own->word.label),
                                        .action = say("common.save"),
                                        .field = say("common.name"),
                                        .most = MAX_NAME_LENGTH,
                                        .required = true,
                                        .agreed = rename_species,
                                        .command = command};
        TEXT_COPY(app->page.question.typed, own->word.label);
    }
    command.hidden = !own->hidden;
    if (ui_button_left(&app->ui, row,
                       (Button){own->hidden ? say("species.show") : say("species.hide"), "eye"}))
        sender_send(&session->sender, command);
}

static void actions(App *app, Box row, Species species) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const SpeciesRow *own = &session->mirror.tables.species[species];
    canvas_art(&ui->canvas, animal_art(&own->info, 0).text, cut_left(&row, 42), 36);
    ui_line(ui, cut_left(&row, row.width / 3), NAME_STYLE(15), own->word.label);
    bool changeable = rules_allow_redesign(&session->mirror, species);
    if (changeable && ui_button_left(ui, &row, (Button){say("designer.change"), "edit"})) {
        designer_change(&session->designer, species);
        app->page.dialog = designer_dialog;
    }
    if (mirror_is_teacher(&session->mirror))
        teacher_buttons(app, &row, species);
    if (species_is(&own->info, TRAIT_INVENTED) &&
        ui_button_left(ui, &row,
                       (Button){say("species.save"), "download",
                                .disabled = download_is_busy(&app->download)}))
        exports_save_species(app, own->info.name);
    if (changeable && ui_button_left(ui, &row, (Button){say("species.remove"), "trash"}))
        ask_to_remove(app, species);
}

static void food_web_dialog(App *app) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    Species chosen = tables_find_species(&session->mirror.tables, app->page.web.chosen);
    chosen = chosen < 0 ? session->toolbox.species : chosen;
    app->page.shows_totals = true;
    Dialog dialog = dialog_begin_with_foot(ui, say("web.title"), BROAD_DIALOG, CONTROL_HEIGHT + 8);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    const Option views[] = {{say("web.diagram")}, {say("web.table")}};
    Option arrows[RELATION_COUNT];
    for (Relation relation = 0; relation < RELATION_COUNT; relation++)
        arrows[relation] = (Option){say(relations[relation].label)};
    Box row = cut_top(flow, CONTROL_HEIGHT);
    cut_top(flow, 10);
    ui_choice(ui, cut_left(&row, 170), say("web.view"), views, COUNT_OF(views),
              &app->page.web.view);
    if (app->page.web.view == VIEW_DIAGRAM) {
        ui_choice(ui, cut_right(&row, 220), say("web.relation"), arrows, RELATION_COUNT,
                  &app->page.web.relation);
        diagram_view(app, flow, chosen);
    } else {
        table_view(app, flow, chosen);
    }
    page_end_dialog(app, &dialog);
    actions(app, cut_bottom(&dialog.foot, CONTROL_HEIGHT), chosen);
}

void food_web_dialog_open(App *app) {
    app->page.web.chosen[0] = '\0';
    app->page.dialog = food_web_dialog;
}
