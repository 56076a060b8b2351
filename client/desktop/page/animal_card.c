// The inspector's card: the selected animal's state, whom it sees, and the rules that steer it.
#include "core/sentences.h"
#include "desktop/draw/legend.h"
#include "desktop/page/page.h"

#define ROW_HEIGHT 19.0F
#define COLUMN_WIDTH 120.0F // At the least.

static void fact(Ui *ui, Box line, const char *name, const char *value, const char *help) {
    ui_control(ui, line, (Control){name, help, value, .disabled = true, .passive = true});
    Style style = {13, true, INK, ALIGN_RIGHT};
    typeset_line(&ui->canvas, line, style, value);
    cut_right(&line, typeset_width(&ui->canvas, style, value) + 2);
    typeset_line(&ui->canvas, line, HELP_STYLE, name);
}

static void plain_fact(Ui *ui, Box *flow, const char *name, Label value) {
    fact(ui, cut_top(flow, ROW_HEIGHT), name, value.text, NULL);
}

static Label animal_name(const Session *session, uint32_t id, const Inspection *found) {
    const Pose *pose = motion_find(&session->motion, id);
    const SpeciesRow *rows = session->mirror.tables.species;
    return label("%s %u",
                 found  ? rows[found->species].word.label
                 : pose ? rows[pose->species].word.label
                        : say("inspector.animal"),
                 id);
}

static void gene_values(Ui *ui, Box *flow, const GeneValues *gene) {
    ui_line(ui, cut_top(flow, ROW_HEIGHT), BOLD_STYLE(13),
            (strlen(gene->unit) > 2 ? label("%s (%s)", gene->label, gene->unit)
                                    : label("%s", gene->label))
                .text);
    const char *names[] = {say("genes.own"), say("genes.herd"), say("genes.all")};
    const float values[] = {gene->own, gene->herd, gene->all};
    Box heads = cut_top(flow, ROW_HEIGHT - 3), row = cut_top(flow, ROW_HEIGHT);
    float widths[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += widths[i] = fmaxf(typeset_width(&ui->canvas, HELP_STYLE, names[i]), 32);
    for (int i = 0; i < 3; i++) {
        Label value = label_decimal(values[i], gene->all < 10 ? 2 : 1);
        float width = flow->width * widths[i] / sum;
        Box head = cut_left(&heads, width), cell = cut_left(&row, width);
        cut_right(&head, 2);
        ui_control(ui, cell,
                   (Control){label("%s: %s", gene->label, names[i]).text, NULL, value.text,
                             .disabled = true, .passive = true});
        typeset_line(&ui->canvas, head, HELP_STYLE, names[i]);
        typeset_line(&ui->canvas, cell, BOLD_STYLE(13), value.text);
    }
}

static Label number_or_none(uint32_t id) {
    return id ? SAY("inspector.number", "id", label("%u", id).text) : SAY("inspector.none");
}

static void state_facts(Ui *ui, Box *flow, Session *session, const Inspection *found) {
    bool foraging = mirror_scene(&session->mirror)->settings.foraging;
    for (int i = 0; i < found->gene_count; i++)
        gene_values(ui, flow, &found->genes[i]);
    if (found->gene_count > 0) {
        plain_fact(ui, flow, say("inspector.parent"), number_or_none(found->parent));
        plain_fact(ui, flow, say("inspector.generation"), label("%u", found->generation));
    }
    if (mirror_scene(&session->mirror)->settings.disease.on)
        plain_fact(ui, flow, say("inspector.has_infected"), label("%u", found->has_infected));
    plain_fact(ui, flow, say("inspector.speed"),
               label("%s px/s", label_decimal(found->speed, 1).text));
    if (species_is(&session->mirror.tables.species[found->species].info, TRAIT_FLIES))
        plain_fact(ui, flow, say("inspector.altitude"), label_value(roundf(found->altitude), "px"));
    plain_fact(ui, flow, say("inspector.herd"),
               SAY("inspector.number", "id", label("%u", found->herd).text));
    fact(ui, cut_top(flow, ROW_HEIGHT), say("inspector.energy"),
         label_value(roundf(found->energy), "%").text,
         foraging ? NULL : say("inspector.changes_only_foraging"));
    if (species_is(&session->mirror.tables.species[found->species].info, TRAIT_HUNTS)) {
        plain_fact(ui, flow, say("inspector.hunger"), label_value(roundf(found->hunger), "s"));
        plain_fact(ui, flow, say("inspector.target"), number_or_none(found->target));
    }
    if (found->smell.given)
        plain_fact(ui, flow, say("inspector.carrying"),
                   SAY(found->smell.carrying ? "inspector.yes" : "inspector.no"));
    if (mirror_has_waypoint(&session->mirror, found->species, false))
        plain_fact(ui, flow, say("inspector.informed"),
                   SAY(found->informed ? "inspector.yes" : "inspector.no"));
    plain_fact(ui, flow, say("inspector.ground"),
               label("%s", found->biome < 0
                               ? say("inspector.unknown")
                               : session->mirror.tables.biomes[found->biome].word.label));
    plain_fact(ui, flow, say("inspector.height"), label_value(roundf(found->height), "px"));
    plain_fact(ui, flow, say("inspector.slope"), label_value(roundf(100 * found->slope), "%"));
}

static void smell_facts(Ui *ui, Box *flow, const Smelling *smell) {
    const char *ways[PROBES] = {say("inspector.left"), say("inspector.ahead"),
                                say("inspector.right")};
    ui_line(ui, cut_top(flow, ROW_HEIGHT), BOLD_STYLE(13), say("inspector.it_smells"));
    plain_fact(ui, flow, say("inspector.following"),
               SAY(smell->homing ? "scent.home" : "scent.food"));
    for (int i = 0; i < PROBES; i++)
        plain_fact(ui, flow, ways[i],
                   label("%s%%", label_decimal(100 * smell->strengths[i], 1).text));
    plain_fact(ui, flow, say("inspector.in_sight"),
               SAY(!smell->sees[0]                    ? "inspector.none"
                   : strcmp(smell->sees, "nest") == 0 ? "ants.nest"
                                                      : "ants.food"));
}

static void neighbour_facts(Ui *ui, Box *flow, const Inspection *found) {
    ui_line(ui, cut_top(flow, ROW_HEIGHT), BOLD_STYLE(13), say("inspector.it_sees"));
    for (const Neighbours *kind = found->neighbours; kind < found->neighbours + found->kind_count;
         kind++) {
        Box line = cut_top(flow, ROW_HEIGHT);
        canvas_plate(&ui->canvas, box_about(box_middle(cut_left(&line, 10)), 10, 10),
                     (Plate){5, legend_colour("neighbours", kind->word.name), INK});
        cut_left(&line, 5);
        fact(ui, line, label("%s", kind->word.label).text, label_count(kind->count).text,
             label("%s", kind->word.help).text);
    }
}

// The bar of what was used lies in the outline of what was asked for.
static void rule_use_bar(Ui *ui, Box box, const RuleUse *rule_use) {
    fact(ui, cut_top(&box, ROW_HEIGHT - 2), label("%s", rule_use->word.label).text,
         label("%s / %s", label_decimal(rule_use->used_size, 2).text,
               label_decimal(rule_use->asked_size, 2).text)
             .text,
         label("%s", rule_use->word.help).text);
    Box whole = cut_top(&box, 7), asked = whole, used = whole;
    asked.width = ceilf(whole.width * rule_use->asked_size);
    used.width = ceilf(whole.width * rule_use->used_size);
    canvas_fill(&ui->canvas, whole, WELL);
    canvas_fill(&ui->canvas, asked, INK);
    asked = box_inset(asked, 1, 1);
    canvas_fill(&ui->canvas, asked, WELL);
    canvas_fill(&ui->canvas, box_overlap(asked, used), legend_colour("rules", rule_use->word.name));
}

static void rule_use_facts(Ui *ui, Box *flow, const Inspection *found, int columns) {
    cut_top(flow, 6);
    ui_line(ui, cut_top(flow, ROW_HEIGHT), BOLD_STYLE(13), say("inspector.rules_title"));
    Box row = {0};
    for (int i = 0; i < found->rule_use_count; i++) {
        Box cell = ui_grid_cell(flow, &row, i, columns, ROW_HEIGHT + 2);
        cut_right(&cell, i % columns < columns - 1 ? 4 : 0); // So that two rows do not read as one.
        rule_use_bar(ui, cell, &found->rule_uses[i]);
    }
    if (found->rule_use_count == 0)
        ui_text(ui, flow, HELP_STYLE, say("inspector.no_rules"));
    if (!found->exact)
        ui_text(ui, flow, HELP_STYLE, say("inspector.not_exact"));
}

static void inspection(Ui *ui, Box *flow, Session *session, const Inspection *found) {
    const Error *trouble = &session->inspector.trouble;
    if (!found) {
        ui_text(ui, flow, HELP_STYLE,
                !trouble->message[0]               ? say("inspector.looking")
                : trouble->code == ERROR_NOT_FOUND ? say("inspector.absent")
                                                   : translate_message(trouble->message).text);
        return;
    }
    Box second = *flow, first = second;
    bool side_by_side = flow->width > 2 * COLUMN_WIDTH;
    if (side_by_side) {
        first = cut_left(&second, flow->width / 2 - 9);
        cut_left(&second, 12);
    }
    state_facts(ui, &first, session, found);
    second.y = side_by_side ? second.y : first.y + 6;
    if (found->smell.given)
        smell_facts(ui, &second, &found->smell);
    neighbour_facts(ui, &second, found);
    flow->y = fmaxf(first.y, second.y);
    rule_use_facts(ui, flow, found, side_by_side ? 2 : 1);
}

void animal_card(App *app, Box room) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Selection *selection = &session->selection;
    const Inspection *found = inspector_of(&session->inspector, selection->id);
    Card card = card_begin(ui, say("inspector.selected_animal"), room, 0, 10, CARD_PLATE);
    Box row = cut_top(&card.flow, 30);
    if (found) {
        canvas_art(&ui->canvas,
                   animal_art(&session->mirror.tables.species[found->species].info, 0).text,
                   cut_left(&row, 30), 30);
        cut_left(&row, 4);
    }
    ui_line(ui, row, BOLD_STYLE(16), animal_name(session, selection->id, found).text);

    // The buttons come first, where the rules' coming and going does not move them.
    cut_top(&card.flow, 4);
    row = cut_top(&card.flow, 30);
    Box close = cut_right(&row, 30);
    cut_right(&row, 6);
    if (ui_button(ui, row, (Button){say("common.follow"), "follow", .on = selection->following}))
        selection_toggle_following(&session->selection, &session->camera,
                                   session->viewport.sampled);
    if (ui_button(ui, close, (Button){say("inspector.deselect"), "close", LOOK_BARE}))
        selection_set(selection, 0);
    if (mirror_may_edit(&session->mirror) && rules_show(&session->mirror, DOING(ACTION_STEERING))) {
        Label reason = rules_against(&session->mirror, DOING(ACTION_STEERING));
        cut_top(&card.flow, 4);
        if (ui_button(ui, cut_top(&card.flow, 30),
                      (Button){say("steering.steer"), "steer", .reason = reason.text}))
            steering_toggle(&session->steering);
    }
    case_note(app, &card.flow);
    bool open = !app->page.inspector_folded;
    app->page.inspector_folded =
        !ui_disclosure(ui, &card.flow, BOLD_STYLE(14), say("inspector.inspector"), &open);

    Scroll body = card_scroll_begin(ui, &card, room);
    if (open)
        inspection(ui, &body.flow, session, found);
    card_scroll_end(ui, &card, &body);
}
