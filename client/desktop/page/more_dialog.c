// The one way to add ants, a disease or genes, whose controls a room has only once it uses them.
#include "desktop/page/page.h"
#include "proto/command_form.h"

// Returns the room for its controls, which the caller gives back with offer_end().
static Box offer_begin(Ui *ui, const Box *flow, const char *art, const char *title,
                       const char *help) {
    Box rest = *flow;
    canvas_art(&ui->canvas, art, (Box){rest.x, rest.y, 48, 48}, 48);
    cut_left(&rest, 60);
    ui_line(ui, cut_top(&rest, 24), BOLD_STYLE(16), title);
    ui_text(ui, &rest, HELP_STYLE, help);
    cut_top(&rest, 8);
    return rest;
}

static void offer_end(Box *flow, const Box *rest) {
    cut_top(flow, rest->y - flow->y + SECTION_GAP);
}

static bool plain_offer(Ui *ui, Box *flow, const char *art, const char *title, const char *help,
                        Button button) {
    Box rest = offer_begin(ui, flow, art, title, help), row = cut_top(&rest, CONTROL_HEIGHT);
    offer_end(flow, &rest);
    return ui_button_left(ui, &row, button);
}

void more_dialog(App *app) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Dialog dialog = dialog_begin(ui, say("more.title"), MEDIUM_DIALOG);
    Label no_ants = rules_against(&session->mirror, DOING(ACTION_NESTS)),
          no_disease = rules_against(&session->mirror, DOING(ACTION_PARAMETERS));
    if (plain_offer(ui, &dialog.flow, "animals/fox-0", say("web.title"), say("web.about"),
                    (Button){say("web.title"), "web"}))
        food_web_dialog_open(app);
    if (plain_offer(ui, &dialog.flow, "sites/nest", say("ants.add"), say("ants.about"),
                    (Button){say("ants.add_title"), .reason = no_ants.text})) {
        tool_input_pick(&session->tool_input, (Tool){TOOL_NEST});
        dialog.closed = true;
    }
    if (plain_offer(ui, &dialog.flow, "health/sick", say("disease.title"), say("disease.about"),
                    (Button){say("disease.add"),
                             .disabled = mirror_scene(&session->mirror)->settings.disease.on,
                             .reason = no_disease.text})) {
        editor_once(&session->editor, command_new(CMD_DISEASE));
        tool_input_pick(&session->tool_input, (Tool){TOOL_INFECT});
        dialog.closed = true;
    }
    Box rest = offer_begin(ui, &dialog.flow, "tools/genes", say("genes.title"), say("genes.about"));
    species_choice(app, &rest);
    cut_top(&rest, 8);
    gene_choice(app, &rest, 3);
    offer_end(&dialog.flow, &rest);
    page_repeat_notices(app, &dialog.flow);
    page_end_dialog(app, &dialog);
}
