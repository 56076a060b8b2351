// Making a room's groups, and what is done to them all, for the holder of the teacher key.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

enum { MOST_GROUPS = 40, USUAL_GROUPS = 6 };

static void making_section(App *app, Box *flow) {
    const Option lucks[] = {{say("groups.different_luck")}, {say("groups.the_same_luck")}};
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    const char *room = session->sender.link.room;
    ui_text(ui, flow, BODY_STYLE, SAY("groups.make_help", "room", room).text);
    cut_top(flow, 12);
    ui_slider(ui, flow, (Range){say("common.groups"), "", 1, MOST_GROUPS, 1}, &app->page.groups, 0);
    cut_top(flow, 12);
    ui_choice(ui, cut_top(flow, CONTROL_HEIGHT), say("groups.luck"), lucks, 2, &app->page.luck);
    cut_top(flow, 8);
    bool varies = app->page.luck == 0;
    ui_about(ui, flow,
             !varies                             ? say("groups.same_luck_help")
             : session->mirror.playhead.tick > 0 ? say("groups.different_luck_help")
                                                 : say("groups.independent_trials"));
    cut_top(flow, 8);
    ui_message(ui, flow, LEVEL_INFO, say("groups.live_overview_all"));
    int count = (int)app->page.groups;
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){SAY("groups.make", "groups", SAY_COUNT("count.group", count).text).text,
                           .look = LOOK_MAIN, .disabled = rooms_are_busy(&app->rooms)})) {
        rooms_dialog_open(app);
        rooms_make_groups(&app->rooms, room, count, varies);
    }
}

static void message_all(App *app, const char *typed) {
    Command announce = command_new(CMD_ANNOUNCE);
    TEXT_COPY(announce.text, typed);
    announce.groups = true;
    sender_send(&app_session(app)->sender, announce);
}

static void delete_groups(App *app, const char *typed) {
    (void)typed;
    rooms_delete_groups(&app->rooms, app->page.room.text);
}

// Large enough to be read from the back of a class.
static void codes_dialog(App *app) {
    Ui *ui = &app->ui;
    const char *parent = rooms_parent(&app->rooms, app_session(app)->sender.link.room);
    int count = rooms_count_groups(&app->rooms, parent), columns = count > 6   ? 4
                                                                   : count > 2 ? 3
                                                                               : 2;
    Dialog dialog = dialog_begin(ui, say("groups.the_groups_codes"), ui->window.width);
    int size = MIN((int)dialog.flow.width / columns / 7, 72), shown = 0;
    Box row = {0};
    for (size_t i = 0; i < json_array_size(app->rooms.list); i++) {
        const json_t *room = json_array_get(app->rooms.list, i);
        if (strcmp(message_text(room, "parent"), parent) != 0)
            continue;
        Box cell = ui_grid_cell(&dialog.flow, &row, shown++, columns, 1.9F * (float)size + 12);
        canvas_plate(&ui->canvas, cell, (Plate){12, WHITE, LINE});
        cell = box_inset(cell, 6, 6);
        ui_line(ui, cut_top(&cell, 0.7F * (float)size), centred(NAME_STYLE(size / 2)),
                label("%s", message_text(room, "name")).text);
        ui_line(ui, cell, centred(NAME_STYLE(size)),
                label("%s", message_text(room, "join_code")).text);
    }
    page_end_dialog(app, &dialog);
}

static void class_section(App *app, Box *flow, Label parent, int count) {
    Ui *ui = &app->ui;
    Question *question = &app->page.question;
    ui_heading(
        ui, flow,
        SAY("groups.room_has", "room", parent.text, "groups", SAY_COUNT("count.group", count).text)
            .text);
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("groups.show_their_codes"), "projector"}))
        app->page.dialog = codes_dialog;
    cut_top(flow, 6);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button(ui, ui_cell(row, 0, 3), (Button){say("groups.message_all")}))
        *question = (Question){SAY("groups.message_all_title"), .action = say("common.post"),
                               .field = say("common.message"), .most = MAX_ANNOUNCEMENT_LENGTH,
                               .agreed = message_all};
    if (ui_button(ui, ui_cell(row, 1, 3), (Button){say("groups.call_back")}))
        *question = (Question){SAY("groups.call_back_title"),
                               SAY("groups.call_back_help", "room", parent.text),
                               say("groups.call_them_back"), .command = command_new(CMD_RECALL)};
    if (ui_button(ui, ui_cell(row, 2, 3),
                  (Button){say("groups.delete_all"), .disabled = rooms_are_busy(&app->rooms)})) {
        app->page.room = parent;
        *question = (Question){SAY("groups.delete_title", "room", parent.text),
                               SAY("groups.delete_warning"), say("common.delete"), .danger = true,
                               .agreed = delete_groups};
    }
    cut_top(flow, SECTION_GAP);
    ui_heading(ui, flow, say("groups.more_groups"));
}

static void groups_dialog(App *app) {
    Dialog dialog = dialog_begin(&app->ui, say("common.groups"), NARROW_DIALOG);
    page_repeat_notices(app, &dialog.flow);
    ui_message(&app->ui, &dialog.flow, LEVEL_ERROR, app->rooms.trouble.message);
    Label parent = label("%s", rooms_parent(&app->rooms, app_session(app)->sender.link.room));
    int count = rooms_count_groups(&app->rooms, parent.text);
    if (count > 0)
        class_section(app, &dialog.flow, parent, count);
    making_section(app, &dialog.flow);
    page_end_dialog(app, &dialog);
}

void groups_dialog_open(App *app) {
    rooms_open(&app->rooms, app->network, &app_session(app)->sender.link);
    app->page.groups = USUAL_GROUPS;
    app->page.dialog = groups_dialog;
}
