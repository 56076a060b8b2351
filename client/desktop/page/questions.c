// Small dialogs that ask one thing, over whatever else is open.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "proto/command_form.h"

typedef enum { REPLY_NONE, REPLY_NO, REPLY_YES } Reply;

static bool is_blank(const char *text) {
    return !text[strspn(text, " ")];
}

static Reply ask(Ui *ui, Question *question) {
    Dialog dialog = dialog_begin(ui, question->title.text, NARROW_DIALOG);
    Box *flow = &dialog.flow;
    bool agreed = false;
    if (question->text.text[0]) {
        ui_text(ui, flow, BODY_STYLE, question->text.text);
        cut_top(flow, 12);
    }
    if (question->field)
        agreed =
            ui_field(ui, flow, (TextField){question->field, .most = question->most, .first = true},
                     question->typed, sizeof question->typed);
    if (question->option.label) {
        question->opted ^=
            ui_switch(ui, flow, question->option.label, question->option.help, question->opted);
        cut_top(flow, 12);
    }
    Button action = {question->action, .look = question->danger ? LOOK_DANGER : LOOK_MAIN,
                     .disabled = question->required && is_blank(question->typed)};
    Box row = cut_top(flow, CONTROL_HEIGHT), last = cut_right(&row, ui_button_width(ui, &action));
    cut_right(&row, 6);
    dialog.closed |= ui_button_right(ui, &row, (Button){say("common.cancel")});
    agreed |= ui_button(ui, last, action);
    return dialog_end(ui, &dialog) ? REPLY_NO : agreed && !action.disabled ? REPLY_YES : REPLY_NONE;
}

static void ask_about_branching(App *app) {
    Session *session = app_session(app);
    Reply reply = ask(
        &app->ui, &(Question){SAY("question.branch_title"),
                              SAY("question.branch_help", "name", mirror_mover(&session->mirror)),
                              say("question.start_a_branch")});
    if (reply != REPLY_NONE)
        editor_reply(&session->editor, reply == REPLY_YES);
}

static void ask_about_going_back(App *app, const Branch *branch) {
    Session *session = app_session(app);
    bool theirs = session->teaching.way_back_reverts;
    Reply reply =
        ask(&app->ui, &(Question){SAY("question.go_back_title"),
                                  SAY(theirs ? "question.go_back_theirs" : "question.go_back_mine",
                                      "branch", label_branch(branch).text),
                                  say("question.go_back")});
    if (reply != REPLY_NONE)
        teaching_reply(&session->teaching, reply == REPLY_YES);
}

void question_dialog(App *app) {
    const Session *session = app_session(app);
    Question *question = &app->page.question;
    if (session->editor.asking) {
        ask_about_branching(app);
        return;
    }
    if (session->teaching.way_back) {
        ask_about_going_back(app,
                             lineage_branch(&session->mirror.lineage, session->teaching.way_back));
        return;
    }
    Reply reply = question->title.text[0] ? ask(&app->ui, question) : REPLY_NONE;
    if (reply != REPLY_NONE)
        question->title = (Label){""};
    if (reply == REPLY_YES && question->agreed) {
        question->agreed(app, question->typed);
    } else if (reply == REPLY_YES) {
        TEXT_COPY(question->command.name, question->typed);
        sender_send(&app_session(app)->sender, question->command);
    }
}

void ask_to_destroy(App *app, Label title, Label text, const char *action, Command command) {
    app->page.question = (Question){title, text, action, .danger = true, .command = command};
}

// The moment is the one at which the user asked, however long the name takes to type.
void ask_bookmark_name(App *app) {
    if (!sender_explain(&app_session(app)->sender, rules_against(&app_session(app)->mirror, 0)))
        return;
    Moment moment = mirror_moment(&app_session(app)->mirror);
    Command mark = command_new(CMD_BOOKMARK);
    mark.branch = moment.branch;
    mark.tick = moment.tick;
    mark.seq = moment.seq;
    app->page.question =
        (Question){SAY("question.bookmark_named", "name", label_clock(moment.tick).text),
                   .action = say("common.save"), .field = say("common.name"),
                   .most = MAX_NAME_LENGTH, .command = mark};
}

// As a file manager or a terminal would give it: perhaps quoted, or under "~".
static void take_typed_path(App *app, const char *typed) {
    char path[PATH_BYTES];
    typed += strspn(typed, " '\"");
    typed += strncmp(typed, "file://", strlen("file://")) == 0 ? strlen("file://") : 0;
    const char *home = strncmp(typed, "~/", 2) == 0 ? getenv("HOME") : NULL;
    snprintf(path, sizeof path, "%s%s", home ? home : "", typed + (home != NULL));
    for (size_t end = strlen(path); end > 0 && strchr(" '\"", path[end - 1]); end--)
        path[end - 1] = '\0';
    app->chosen(app, path);
}

void chooser_open(App *app, const char *title, bool folder, void (*chosen)(App *, const char *)) {
    char program[PATH_BYTES];
    const char *argv[] = {
        program, "--file-selection", "--title", title, folder ? "--directory" : NULL, NULL};
    Error err;
    app->chosen = chosen;
    if (child_find("zenity", program, sizeof program) && child_start(&app->chooser, argv, &err))
        return;
    app->page.question = (Question){
        label("%s", title),       SAY(folder ? "question.folder_path" : "question.file_path"),
        say("common.open"),       .field = say("question.path"),
        .most = PATH_BYTES,       .required = true,
        .agreed = take_typed_path};
}

bool chooser_poll(App *app) {
    Child *chooser = &app->chooser;
    if (!chooser->pid || child_poll(chooser))
        return false;
    if (chooser->succeeded && chooser->output.size > 1) {
        chooser->output.size--; // Its newline.
        app->chosen(app, buffer_text(&chooser->output));
    }
    child_free(chooser);
    return true;
}
