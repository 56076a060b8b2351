// The menu: sound, the tour, leaving, and for a teacher the rooms.
#include "desktop/page/page.h"

#include "core/sentences.h"

#define GAP 12.0F

static bool entry(Ui *ui, Box *flow, Button button) {
    bool clicked = ui_button(ui, cut_top(flow, CONTROL_HEIGHT), button);
    cut_top(flow, GAP);
    return clicked;
}

// It stays open until the code has led somewhere.
static void join_dialog(App *app) {
    Ui *ui = &app->ui;
    Dialog dialog = dialog_begin(ui, say("menu.join_another_room"), NARROW_DIALOG);
    char *code = app->page.code;
    bool join = ui_field(ui, &dialog.flow,
                         (TextField){say("common.join_code"), .most = LONGEST_JOIN_CODE,
                                     .first = true, .code = true},
                         code, sizeof app->page.code);
    page_repeat_notices(app, &dialog.flow);
    join |= ui_button(ui, cut_top(&dialog.flow, CONTROL_HEIGHT),
                      (Button){say("common.join"), .look = LOOK_MAIN, .disabled = !code[0]});
    if (join && code[0])
        lobby_move_by_code(&app->lobby, code);
    page_end_dialog(app, &dialog);
}

static void room_entries(App *app, Box *flow) {
    Ui *ui = &app->ui;
    if (mirror_holds_key(&app_session(app)->mirror)) {
        if (entry(ui, flow, (Button){say("common.new_room"), "plus", LOOK_MAIN}))
            loader_dialog_open(app);
        if (entry(ui, flow, (Button){say("common.rooms"), "rooms", LOOK_WIDE}))
            rooms_dialog_open(app);
        if (entry(ui, flow, (Button){say("common.groups"), "groups", LOOK_WIDE}))
            groups_dialog_open(app);
    } else if (mirror_may_edit(&app_session(app)->mirror) &&
               entry(ui, flow, (Button){say("menu.join_another_room"), "rooms", LOOK_WIDE})) {
        app->page.dialog = join_dialog;
    }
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
              (Button){say("menu.sound"), sound->playing ? "sound-on" : "sound-off", LOOK_WIDE,
                       .on = soundtrack})) {
        sound_stop(sound);
        if (!soundtrack)
            play_folder(app, "");
    }
    if (entry(&app->ui, flow,
              (Button){say("menu.play_folder_music"), "play", LOOK_WIDE, .on = music})) {
        sound_stop(sound);
        if (!music)
            chooser_open(app, say("menu.choose_folder_music"), true, play_folder);
    }
}

static void take_nickname(App *app, const char *typed) {
    lobby_rename(&app->lobby, typed);
}

static void leave_and_forget(App *app, const char *typed) {
    (void)typed;
    app->page.departure = LEAVE_AND_FORGET;
}

static const char *forfeit(const Session *session) {
    if (mirror_holds_key(&session->mirror))
        return say("menu.leave_teacher");
    return session->mirror.classroom.policy.locked ? say("menu.leave_locked")
                                                   : say("menu.leave_student");
}

static void leaving_entries(App *app, Box *flow) {
    bool editor = mirror_may_edit(&app_session(app)->mirror), alone = lobby_is_alone(&app->lobby);
    if (entry(
            &app->ui, flow,
            (Button){editor ? say("menu.leave") : say("menu.join_with_a_code"), "left", LOOK_WIDE}))
        app->page.departure = LEAVE;
    if (editor && !alone &&
        entry(&app->ui, flow, (Button){say("menu.forget_me"), "trash", LOOK_WIDE}))
        app->page.question =
            (Question){SAY("menu.forget_title"),
                       label("%s %s", say("menu.computer_ready"), forfeit(app_session(app))),
                       say("menu.forget_me_label"), .danger = true, .agreed = leave_and_forget};
}

static void menu_dialog(App *app) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const json_t *welcome = session->mirror.welcome;
    Dialog dialog = dialog_begin(ui, say("common.menu"), NARROW_DIALOG);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    room_entries(app, flow);
    sound_entries(app, flow);
    if (entry(ui, flow, (Button){say("language.and_text_size"), "language", LOOK_WIDE}))
        app->page.dialog = language_dialog;
    if (mirror_may_edit(&session->mirror) &&
        entry(ui, flow, (Button){say("common.take_the_tour"), "help", LOOK_WIDE})) {
        tour_go_to(&session->tour, 0);
        dialog.closed = true;
    }
    if (entry(ui, flow, (Button){say("menu.change_nickname"), "edit", LOOK_WIDE}))
        app->page.question = (Question){SAY("menu.change_nickname"),
                                        .action = say("common.save"),
                                        .field = say("common.nickname"),
                                        .most = MAX_NAME_LENGTH,
                                        .required = true,
                                        .agreed = take_nickname};
    leaving_entries(app, flow);
    const Person *me = mirror_me(&session->mirror);
    const char *name = me ? me->name : message_text(welcome, "name");
    ui_text(ui, flow, HELP_STYLE,
            SAY("menu.joined_as", "name", name[0] ? name : say("menu.guest"), "version",
                message_text(welcome, "server"))
                .text);
    page_end_dialog(app, &dialog);
}

void menu_dialog_open(App *app) {
    app->page.dialog = menu_dialog;
}
