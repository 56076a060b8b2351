// Every room of the server, for the holder of the teacher key.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "desktop/ui/frames.h"

static void rename_room(App *app, const char *typed) {
    rooms_rename(&app->rooms, app->page.room.text, typed);
}

static void archive_room(App *app, const char *typed) {
    (void)typed;
    rooms_archive(&app->rooms, app->page.room.text);
}

static void delete_room(App *app, const char *typed) {
    (void)typed;
    rooms_delete(&app->rooms, app->page.room.text);
}

static void download_room(App *app, const char *folder) {
    rooms_download(&app->rooms, app->page.room.text, folder);
}

static void upload_room(App *app, const char *path) {
    rooms_upload(&app->rooms, path);
}

// The rows may be about to move, so a click could land on the wrong room.
static bool are_changing(const Rooms *rooms) {
    return rooms_are_busy(rooms) || request_is_waiting(&rooms->listing);
}

// A click makes the room the one that the next question is about.
static bool room_button(App *app, Box *buttons, Button button, Label room) {
    Label name = label("%s %s", button.label, room.text);
    button.name = name.text;
    button.label = button.icon ? name.text : button.label;
    button.look = button.icon ? LOOK_BARE : LOOK_PLAIN;
    button.disabled = are_changing(&app->rooms) || app->chooser.pid;
    bool clicked = ui_button_left(&app->ui, buttons, button);
    if (clicked)
        app->page.room = room;
    return clicked;
}

static void room_buttons(App *app, Box *row, Label name, bool archived, bool here) {
    Page *page = &app->page;
    const char *fixed = strcmp(name.text, MAIN_ROOM) == 0 ? say("rooms.main_stays") : "";
    int groups = rooms_count_groups(&app->rooms, name.text);
    Label whole = groups ? SAY("rooms.with_groups", "room", name.text, "groups",
                               SAY_COUNT("count.group", groups).text)
                         : name;
    Box buttons = list_row_buttons(&app->ui, row,
                                   archived ? say("rooms.restore")
                                   : here   ? NULL
                                            : say("common.open"),
                                   archived ? 2 : 4);
    if (archived && room_button(app, &buttons, (Button){say("rooms.restore")}, name))
        rooms_restore(&app->rooms, name.text);
    if (!archived && !here && room_button(app, &buttons, (Button){say("common.open")}, name))
        page->departure = MOVE;
    if (!archived &&
        room_button(app, &buttons, (Button){say("common.rename"), "edit", .reason = fixed}, name)) {
        page->question = (Question){SAY("rooms.rename_the_room"),
                                    .action = say("common.save"),
                                    .field = say("common.name"),
                                    .most = MAX_SLUG_LENGTH,
                                    .required = true,
                                    .agreed = rename_room};
        TEXT_COPY(page->question.typed, name.text);
    }
    if (!archived && room_button(app, &buttons,
                                 (Button){say("rooms.archive"), "archive", .reason = fixed}, name))
        page->question =
            (Question){SAY("rooms.archive_title", "room", whole.text), SAY("rooms.archive_warning"),
                       say("rooms.archive"), .agreed = archive_room};
    if (room_button(app, &buttons, (Button){say("common.download"), "download"}, name))
        chooser_open(app, say("rooms.choose_folder_save"), true, download_room);
    if (room_button(app, &buttons, (Button){say("common.delete"), "trash", .reason = fixed}, name))
        page->question =
            (Question){SAY("rooms.delete_title", "room", whole.text), SAY("rooms.delete_warning"),
                       say("common.delete"), .danger = true, .agreed = delete_room};
}

static void room_row(App *app, Box *flow, const json_t *room) {
    Ui *ui = &app->ui;
    Label name = label("%s", message_text(room, "name"));
    Label facts = label_bytes(message_whole(room, "bytes"));
    bool archived = message_flag(room, "archived");
    bool here = strcmp(name.text, app_session(app)->sender.link.room) == 0;
    if (!archived)
        facts =
            label("%s · %s · %s", message_text(room, "join_code"),
                  SAY_COUNT("count.member", (int)message_number(room, "members", 0, 999999)).text,
                  facts.text);
    if (message_text(room, "parent")[0])
        facts = label("%s · %s", facts.text,
                      SAY("rooms.group_of", "room", message_text(room, "parent")).text);
    ListRow row = list_row_begin(ui, flow, NULL, name.text);
    room_buttons(app, &row.room, name, archived, here);
    if (here)
        ui_badge(ui, &row.room, say("rooms.you_are_here"));
    list_row_end(ui, &row, name.text, facts.text);
}

static void room_list(App *app, Box *flow, bool archived) {
    int shown = 0;
    for (size_t i = 0; i < json_array_size(app->rooms.list); i++) {
        const json_t *room = json_array_get(app->rooms.list, i);
        if (message_flag(room, "archived") != archived)
            continue;
        if (archived && shown++ == 0) {
            cut_top(flow, 8);
            ui_heading(&app->ui, flow, say("rooms.archived"));
        }
        room_row(app, flow, room);
    }
}

static void rooms_dialog(App *app) {
    Ui *ui = &app->ui;
    const Rooms *rooms = &app->rooms;
    bool busy = are_changing(rooms);
    Dialog dialog = dialog_begin(ui, say("common.rooms"), MEDIUM_DIALOG);
    Box *flow = &dialog.flow, row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row, (Button){say("rooms.upload_a_room"), "upload", .disabled = busy}))
        chooser_open(app, say("rooms.choose_rooms_file"), false, upload_room);
    const char *status = busy                  ? say("common.working")
                         : rooms->news.text[0] ? rooms->news.text
                                               : say("rooms.download_help");
    cut_top(&row,
            fmaxf(row.height - typeset_height(&ui->canvas, row.width, HELP_STYLE, status), 0) / 2);
    ui_text(ui, &row, HELP_STYLE, status);
    flow->y = fmaxf(flow->y, row.y) + 12;
    ui_message(ui, flow, LEVEL_ERROR, rooms->trouble.message);
    room_list(app, flow, false);
    room_list(app, flow, true);
    page_end_dialog(app, &dialog);
}

void rooms_dialog_open(App *app) {
    rooms_open(&app->rooms, app->network, &app_session(app)->sender.link);
    app->page.dialog = rooms_dialog;
}

bool rooms_dialog_is_open(const App *app) {
    return app->page.dialog == rooms_dialog;
}
