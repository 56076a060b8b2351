// All that a teacher can do about one member.
#include "common/memory.h"
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

static void revert_changes(App *app, const char *typed) {
    (void)typed;
    teaching_revert(&app_session(app)->teaching, app->page.question.command);
}

void ask_to_revert(App *app, Command revert, const char *when) {
    ask_to_destroy(app, SAY("member.undo_title"),
                   SAY("member.undo_help", "name",
                       classroom_name(&app_session(app)->mirror.classroom, revert.member), "when",
                       when),
                   say("member.undo_their_changes"), revert);
    app->page.question.agreed = revert_changes;
}

static void undo_section(App *app, Box *flow, const Person *person) {
    const struct {
        const char *label, *when;
        int seconds;
    } spans[] = {{say("member.last_minute"), say("member.in_the_last_minute"), 60},
                 {say("member.last_5_minutes"), say("member.in_the_last_five_minutes"), 300},
                 {say("member.everything"), say("member.in_this_room"), ABSENT}};
    ui_heading(&app->ui, flow, say("member.undo_heading"));
    Box row = cut_top(flow, CONTROL_HEIGHT);
    Command revert = teaching_about(CMD_REVERT, person->member);
    for (int i = 0; i < (int)COUNT_OF(spans); i++) {
        revert.seconds = spans[i].seconds;
        if (ui_button(&app->ui, ui_cell(row, i, COUNT_OF(spans)), (Button){spans[i].label}))
            ask_to_revert(app, revert, spans[i].when);
    }
}

static void standing_section(App *app, Box *flow, const Person *person) {
    Ui *ui = &app->ui;
    if (ui_switch(ui, flow, say("member.muted"), say("member.muted_help"), person->muted))
        teaching_mute(&app_session(app)->teaching, person->member, !person->muted);
    bool flipped = ui_switch(ui, flow, say("member.teacher_in_this_room"),
                             say("member.teacher_help"), person->promoted);
    Command change = teaching_about(CMD_MEMBER, person->member);
    change.role = person->promoted ? ROLE_STUDENT : ROLE_TEACHER;
    if (flipped && person->promoted)
        sender_send(&app_session(app)->sender, change);
    else if (flipped)
        app->page.question = (Question){SAY("member.promote_title"), SAY("member.promote_warning"),
                                        say("member.promote"), .command = change};
    cut_top(flow, SECTION_GAP);
}

static void remove_member(App *app, const char *typed) {
    (void)typed;
    teaching_remove(&app_session(app)->teaching, app->page.managed, app->page.question.opted);
}

static void ask_to_remove(App *app, const Person *person) {
    const Word lock = {.label = say("member.lock_joins_as_well"),
                       .help = say("member.lock_joins_help")};
    bool locked = app_session(app)->mirror.classroom.policy.locked;
    app->page.question = (Question){SAY("member.remove_title"),
                                    SAY("member.remove_help", "name", person->name),
                                    say("member.remove_them"),
                                    .danger = true,
                                    .option = locked ? (Word){0} : lock,
                                    .opted = !locked,
                                    .agreed = remove_member};
}

static void last_row(App *app, Box row, const Person *person) {
    Ui *ui = &app->ui;
    bool bound = teaching_binds(&app_session(app)->teaching, person);
    Command change = teaching_about(CMD_MEMBER, person->member);
    if (ui_button(ui, ui_cell(row, 0, 1 + bound), (Button){say("common.rename"), "edit"})) {
        app->page.question = (Question){SAY("member.rename_them"),
                                        .action = say("common.save"),
                                        .field = say("common.name"),
                                        .most = MAX_NAME_LENGTH,
                                        .required = true,
                                        .command = change};
        TEXT_COPY(app->page.question.typed, person->name);
    }
    change.removed = false;
    if (bound && person->removed) {
        if (ui_button(ui, ui_cell(row, 1, 2),
                      (Button){say("member.let_back_in"), .look = LOOK_MAIN}))
            sender_send(&app_session(app)->sender, change);
    } else if (bound && ui_button(ui, ui_cell(row, 1, 2),
                                  (Button){say("member.remove"), .look = LOOK_DANGER})) {
        ask_to_remove(app, person);
    }
}

void member_dialog(App *app) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    const Person *person = classroom_person(&session->mirror.classroom, app->page.managed);
    if (!person || !mirror_is_teacher(&session->mirror)) {
        app->page.dialog = NULL;
        return;
    }
    Dialog dialog = dialog_begin(ui, person->name, NARROW_DIALOG);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    if (teaching_binds(&session->teaching, person) && !person->removed)
        standing_section(app, flow, person);
    undo_section(app, flow, person);
    cut_top(flow, SECTION_GAP);
    canvas_fill(&ui->canvas, cut_top(flow, 1), LINE);
    cut_top(flow, SECTION_GAP);
    last_row(app, cut_top(flow, CONTROL_HEIGHT), person);
    page_end_dialog(app, &dialog);
}
