// The menu: sound, the tour, leaving, and for a teacher the rooms.
#include "desktop/page/page.h"

#define ROW_HEIGHT 54.0F
#define GAP 12.0F

ListRow list_row_begin(Ui *ui, Box *flow, const char *icon, const char *key) {
    Box box = cut_top(flow, ROW_HEIGHT);
    cut_top(flow, 6);
    canvas_plate(&ui->canvas, box, (Plate){12, WHITE, LINE});
    ListRow row = {box_inset(box, 11, 8), ui->scope};
    ui->scope = ui_id(ui, key);
    if (icon)
        canvas_icon(&ui->canvas, icon, cut_left(&row.room, 20), 20, INK);
    cut_left(&row.room, icon ? 8 : 4);
    return row;
}

void list_row_end(Ui *ui, ListRow *row, const char *title, const char *help) {
    ui_line(ui, cut_top(&row->room, 20), BOLD_STYLE(15), title);
    ui_line(ui, row->room, HELP_STYLE, help);
    ui->scope = row->outer;
}

static bool entry(Ui *ui, Box *flow, Button button) {
    bool clicked = ui_button(ui, cut_top(flow, CONTROL_HEIGHT), button);
    cut_top(flow, GAP);
    return clicked;
}

static void room_row(App *app, Box *flow, Label name, const char *help) {
    Ui *ui = &app->ui;
    ListRow row = list_row_begin(ui, flow, NULL, name.text);
    if (strcmp(name.text, app_session(app)->link.room) == 0) {
        ui_badge(ui, &row.room, "You are here");
    } else if (ui_button_right(ui, &row.room,
                               (Button){"Open", .name = label("Open %s", name.text).text})) {
        app->page.departure = MOVE;
        app->page.next_room = name;
    }
    list_row_end(ui, &row, name.text, help);
}

static void room_list(App *app, Box *flow) {
    Ui *ui = &app->ui;
    ui_heading(ui, flow, "Rooms");
    ui_message(ui, flow, LEVEL_ERROR, app->loader.trouble.message);
    size_t index;
    const json_t *room;
    if (!app->loader.rooms) // So that, with one room, nothing moves when the list comes.
        room_row(app, flow, label("%s", app_session(app)->link.room), "");
    json_array_foreach (app->loader.rooms, index, room) {
        int members = (int)message_number(room, "members", 0, 999999);
        room_row(app, flow, label("%s", message_text(room, "name")),
                 label("%s member%s", label_count(members).text, members == 1 ? "" : "s").text);
    }
    cut_top(flow, 6);
}

// With "", the soundtrack.
static void play_folder(App *app, const char *folder) {
    Error err;
    if (!sound_use_folder(&app->sound, folder, &err) || !sound_start(&app->sound, &err))
        page_complain(app, &err);
}

static void sound_entries(App *app, Box *flow) {
    Sound *sound = &app->sound;
    bool music = sound->playing && sound->tune_count > 0, soundtrack = sound->playing && !music;
    if (entry(&app->ui, flow,
              (Button){"Sound", sound->playing ? "sound-on" : "sound-off", LOOK_WIDE,
                       .on = soundtrack})) {
        sound_stop(sound);
        if (!soundtrack)
            play_folder(app, "");
    }
    if (entry(&app->ui, flow, (Button){"Play a folder of music", "play", LOOK_WIDE, .on = music})) {
        sound_stop(sound);
        if (!music)
            chooser_open(app, "Choose a folder of music", true, play_folder);
    }
}

static void take_nickname(App *app, const char *typed) {
    lobby_rename(&app->lobby, typed);
}

static void leaving_entries(App *app, Box *flow) {
    bool editor = session_may_edit(app_session(app)), alone = lobby_is_alone(&app->lobby);
    if (entry(&app->ui, flow, (Button){editor ? "Leave" : "Join with a code", "left", LOOK_WIDE}))
        app->page.departure = LEAVE;
    if (editor && !alone &&
        entry(&app->ui, flow, (Button){"Leave, and forget me here", "trash", LOOK_WIDE}))
        app->page.departure = LEAVE_AND_FORGET;
}

static void menu_dialog(App *app) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const json_t *welcome = session->mirror.welcome;
    Dialog dialog = dialog_begin(ui, "Menu", NARROW_DIALOG);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    if (session_is_teacher(session)) {
        if (entry(ui, flow, (Button){"New room", "plus", LOOK_MAIN}))
            loader_dialog_open(app);
        room_list(app, flow);
    }
    sound_entries(app, flow);
    if (session_may_edit(session) &&
        entry(ui, flow, (Button){"Take the tour", "help", LOOK_WIDE})) {
        tour_go_to(&session->tour, 0);
        dialog.closed = true;
    }
    if (entry(ui, flow, (Button){"Change nickname", "edit", LOOK_WIDE}))
        app->page.question =
            (Question){label("Change nickname"), .action = "Save", .field = "Nickname",
                       .most = MAX_NAME_LENGTH,  .required = true, .agreed = take_nickname};
    leaving_entries(app, flow);
    const char *name = message_text(welcome, "name");
    ui_text(ui, flow, HELP_STYLE,
            label("Joined as %s · HerdSim %s", name[0] ? name : "a guest",
                  message_text(welcome, "server"))
                .text);
    page_end_dialog(app, &dialog);
}

void menu_dialog_open(App *app) {
    if (session_is_teacher(app_session(app)))
        loader_open(&app->loader, app->network, &app_session(app)->link);
    app->page.dialog = menu_dialog;
}
