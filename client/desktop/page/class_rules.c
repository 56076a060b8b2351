// The teacher's controls over the whole class.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

void freeze_button(App *app, Box box) {
    Ui *ui = &app->ui;
    bool frozen = app_session(app)->mirror.classroom.policy.frozen;
    canvas_plate(&ui->canvas, box, (Plate){16, FROST, .lift = 5});
    if (ui_button(ui, box,
                  (Button){frozen ? say("rules.unfreeze") : say("rules.freeze"), "freeze",
                           .size = 17, .ink = frozen ? FROST : PURE_WHITE,
                           .plate = {16, frozen ? WHITE : FROST, FROST, 2}}))
        teaching_freeze_or_thaw(&app_session(app)->teaching);
}

static void post_message(App *app, const char *typed) {
    teaching_announce(&app_session(app)->teaching, typed);
}

void teacher_actions(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    const Word *presets = session->mirror.tables.presets;
    int chosen = policy_preset(&session->mirror.classroom.policy);
    Command change = command_new(CMD_POLICY);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    for (change.preset = 0; change.preset < PRESET_COUNT; change.preset++)
        if (ui_button(ui, ui_cell(row, change.preset, PRESET_COUNT),
                      (Button){presets[change.preset].label, .on = change.preset == chosen}))
            sender_send(&session->sender, change);
    cut_top(flow, 8);
    ui_about(ui, flow, chosen < 0 ? say("rules.own_mix") : presets[chosen].help);
    cut_top(flow, 8);

    row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button(ui, ui_cell(row, 0, 2), (Button){say("rules.call_everyone"), "call"}))
        presence_gather(&session->presence);
    if (ui_button(ui, ui_cell(row, 1, 2), (Button){say("common.message"), "message"})) {
        app->page.question = (Question){SAY("rules.post_a_message"), .action = say("common.post"),
                                        .field = say("common.message"),
                                        .most = MAX_ANNOUNCEMENT_LENGTH, .agreed = post_message};
        TEXT_COPY(app->page.question.typed, session->mirror.classroom.announcement);
    }
    cut_top(flow, SECTION_GAP);
}

static void policy_switch(App *app, Box *flow, const Word *word, bool on) {
    if (ui_switch(&app->ui, flow, word->label, word->help, on))
        sender_send_map(&app_session(app)->sender,
                        json_pack("{ss sb}", "cmd", "policy", word->name, !on));
}

static void limit_slider(App *app, Box *flow, const char *title, Limit limit) {
    Session *session = app_session(app);
    double stop = teaching_stop(&session->teaching, limit);
    Label text = teaching_limit_label(&session->teaching, limit);
    cut_top(flow, 8);
    if (ui_slider(&app->ui, flow,
                  (Range){title, "", 0, teaching_last_stop(limit), 1, .text = text.text}, &stop, 0))
        teaching_slide(&session->teaching, limit, (int)stop);
}

static void joining_section(App *app, Box *flow) {
    const Word lock = {"locked", say("rules.lock_joins"), say("rules.lock_joins_help")},
               observers = {"observers", say("rules.allow_observers"),
                            say("rules.allow_observers_help")};
    Ui *ui = &app->ui;
    const Classroom *classroom = &app_session(app)->mirror.classroom;
    ui_heading(ui, flow, say("rules.joining"));
    policy_switch(app, flow, &lock, classroom->policy.locked);
    policy_switch(app, flow, &observers, classroom->policy.observers);
    cut_top(flow, 8);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row,
                        (Button){say("rules.change"), .name = say("rules.change_the_join_code")}))
        ask_to_destroy(app, SAY("rules.change_code_title"), SAY("rules.change_code_warning"),
                       say("rules.change_the_code"), command_new(CMD_NEW_CODE));
    ui_line(ui, cut_left(&row, 70), BODY_STYLE, say("common.join_code"));
    ui_line(ui, row, (Style){15, true, INK, .spacing = 0.08F}, classroom->join_code);
}

void rules_view(App *app, Box *flow) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    const int *allows = session->mirror.classroom.policy.allows;
    ui_heading(ui, flow, say("rules.students_may"));
    for (Action action = 0; action < ACTION_COUNT; action++)
        policy_switch(app, flow, &session->mirror.tables.actions[action], allows[action]);
    limit_slider(app, flow, say("rules.animals_each"), LIMIT_SHARE);
    if (allows[ACTION_SPECIES])
        limit_slider(app, flow, say("rules.species_each"), LIMIT_SPECIES);
    if (allows[ACTION_FENCES])
        limit_slider(app, flow, say("rules.fence_each"), LIMIT_FENCE);
    if (allows[ACTION_ZONES] || allows[ACTION_NESTS])
        limit_slider(app, flow, say("rules.places_each"), LIMIT_PLACES);
    limit_slider(app, flow, say("rules.widest_brush"), LIMIT_BRUSH);
    cut_top(flow, SECTION_GAP);
    joining_section(app, flow);
    cut_top(flow, SECTION_GAP);
    const Word display = {"display", say("rules.keep_playing"), say("rules.keep_playing_help")};
    ui_heading(ui, flow, say("rules.idle_title"));
    policy_switch(app, flow, &display, session->mirror.classroom.policy.display);
    cut_top(flow, SECTION_GAP);
    ui_heading(ui, flow, say("rules.privacy"));
    Command anonymise = command_new(CMD_ANONYMISE);
    anonymise.groups = true;
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("rules.remove_names")}))
        ask_to_destroy(app, SAY("rules.remove_names_title"), SAY("rules.remove_names_warning"),
                       say("rules.remove_every_name"), anonymise);
}
