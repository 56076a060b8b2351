// Every room of the server, for the holder of the teacher key.
#include "common/text.h"
#include "desktop/page/page.h"
#include "desktop/ui/list.h"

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

// The rows may be about to move, so a click could ground on the wrong room.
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
    const char *fixed = strcmp(name.text, MAIN_ROOM) == 0 ? "The main room always stays." : "";
    int groups = rooms_count_groups(&app->rooms, name.text);
    Label whole =
        groups ? label("%s and its %s", name.text, label_counted(groups, "group").text) : name;
    Box buttons = list_row_buttons(&app->ui, row,
                                   archived ? "Restore"
                                   : here   ? NULL
                                            : "Open",
                                   archived ? 2 : 4);
    if (archived && room_button(app, &buttons, (Button){"Restore"}, name))
        rooms_restore(&app->rooms, name.text);
    if (!archived && !here && room_button(app, &buttons, (Button){"Open"}, name))
        page->departure = MOVE;
    if (!archived &&
        room_button(app, &buttons, (Button){"Rename", "edit", .reason = fixed}, name)) {
        page->question =
            (Question){label("Rename the room"), .action = "Save", .field = "Name",
                       .most = MAX_SLUG_LENGTH,  .required = true, .agreed = rename_room};
        TEXT_COPY(page->question.typed, name.text);
    }
    if (!archived &&
        room_button(app, &buttons, (Button){"Archive", "archive", .reason = fixed}, name))
        page->question = (Question){
            label("Archive %s?", whole.text),
            label("Anyone in it is sent away. It keeps its history, and you can restore it."),
            "Archive", .agreed = archive_room};
    if (room_button(app, &buttons, (Button){"Download", "download"}, name))
        chooser_open(app, "Choose a folder to save it in", true, download_room);
    if (room_button(app, &buttons, (Button){"Delete", "trash", .reason = fixed}, name))
        page->question = (Question){label("Delete %s?", whole.text),
                                    label("Its world and all its history will be gone for good, "
                                          "and anyone in it is sent away."),
                                    "Delete", .danger = true, .agreed = delete_room};
}

static void room_row(App *app, Box *flow, const json_t *room) {
    Ui *ui = &app->ui;
    Label name = label("%s", message_text(room, "name"));
    Label facts = label_bytes(message_whole(room, "bytes"));
    bool archived = message_flag(room, "archived");
    bool here = strcmp(name.text, app_session(app)->sender.link.room) == 0;
    if (!archived)
        facts = label("%s · %s · %s", message_text(room, "join_code"),
                      label_counted((int)message_number(room, "members", 0, 999999), "member").text,
                      facts.text);
    if (message_text(room, "parent")[0])
        facts = label("%s · a group of %s", facts.text, message_text(room, "parent"));
    ListRow row = list_row_begin(ui, flow, NULL, name.text);
    room_buttons(app, &row.room, name, archived, here);
    if (here)
        ui_badge(ui, &row.room, "You are here");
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
            ui_heading(&app->ui, flow, "Archived");
        }
        room_row(app, flow, room);
    }
}

static void rooms_dialog(App *app) {
    Ui *ui = &app->ui;
    const Rooms *rooms = &app->rooms;
    bool busy = are_changing(rooms);
    Dialog dialog = dialog_begin(ui, "Rooms", MEDIUM_DIALOG);
    Box *flow = &dialog.flow, row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row, (Button){"Upload a room", "upload", .disabled = busy}))
        chooser_open(app, "Choose a room's file", false, upload_room);
    const char *status = busy                  ? "Working…"
                         : rooms->news.text[0] ? rooms->news.text
                                               : "A downloaded room holds its whole history.";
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
