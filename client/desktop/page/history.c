// Every branch and bookmark of the room, and what can be done with each.
#include <inttypes.h>

#include "common/text.h"
#include "desktop/page/page.h"
#include "desktop/ui/list.h"
#include "proto/command_form.h"

static bool icon_button(Ui *ui, Box *buttons, const char *icon, Label name, bool disabled) {
    return ui_button_left(ui, buttons, (Button){name.text, icon, LOOK_BARE, .disabled = disabled});
}

static Label deletion_loss(const Lineage *lineage, const Branch *branch) {
    NameList lost = {"bookmark"};
    for (const Bookmark *it = lineage->bookmarks; it < lineage->bookmarks + lineage->bookmark_count;
         it++)
        if (it->branch == branch->id && lineage_is_alone_on_branch(lineage, it))
            name_list_add(&lost, label_bookmark(it));
    return label_name_list("It takes", &lost);
}

static Label trim_loss(const Lineage *lineage, Moment cut) {
    NameList bookmarks = {"bookmark"}, branches = {"branch"};
    for (const Bookmark *it = lineage->bookmarks; it < lineage->bookmarks + lineage->bookmark_count;
         it++)
        if (it->tick < cut.tick || (it->tick == cut.tick && it->seq < cut.seq))
            name_list_add(&bookmarks, label_bookmark(it));
    for (const Branch *it = lineage->branches; it < lineage->branches + lineage->branch_count; it++)
        if (it->id != lineage->branch && it->first < it->head && it->head <= cut.tick)
            name_list_add(&branches, label_branch(it));
    return label("%s%s", label_name_list("It deletes", &bookmarks).text,
                 label_name_list("It leaves only the end of", &branches).text);
}

static void branch_buttons(App *app, Box buttons, const Branch *branch) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Label name = label_branch(branch);
    bool editor = rules_keep_time(&session->mirror),
         current = branch->id == session->mirror.lineage.branch;
    if (editor && !current &&
        ui_button_left(ui, &buttons,
                       (Button){"Check out", .name = label("Check out %s", name.text).text}))
        app->page.closing_ticket =
            playback_move_room(&session->playback, (Moment){branch->id, ABSENT, ABSENT});
    if (icon_button(ui, &buttons, "eye", label("Review %s privately", name.text), false))
        app->page.closing_ticket = playback_review(
            &session->playback, (Moment){branch->id, MAX(branch->tick, branch->first), ABSENT});

    Command command = command_new(CMD_NAME_BRANCH);
    command.branch = branch->id;
    if (editor && icon_button(ui, &buttons, "edit", label("Rename %s", name.text), false)) {
        app->page.question =
            (Question){label("Name the branch"), .action = "Save", .field = "Name",
                       .most = MAX_NAME_LENGTH,  .required = true, .command = command};
        TEXT_COPY(app->page.question.typed, label("%s", branch->name).text);
    }
    command.kind = CMD_DELETE_BRANCH;
    if (mirror_is_teacher(&session->mirror) &&
        icon_button(ui, &buttons, "trash", label("Delete %s", name.text), current))
        ask_to_destroy(
            app, label("Delete this branch?"),
            label("%s will be gone for good. Branches that grew from it keep their past.%s",
                  name.text, deletion_loss(&session->mirror.lineage, branch).text),
            "Delete", command);
}

static void branch_row(App *app, Box *flow, const Branch *branch) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    bool editor = rules_keep_time(&session->mirror),
         current = branch->id == session->mirror.lineage.branch;
    ListRow row = list_row_begin(ui, flow, "branch", label("Branch %" PRId64, branch->id).text);
    branch_buttons(app,
                   list_row_buttons(ui, &row.room, editor && !current ? "Check out" : NULL,
                                    1 + editor + mirror_is_teacher(&session->mirror)),
                   branch);
    if (current)
        ui_badge(ui, &row.room, "The room is here");
    const Branch *parent = lineage_branch(&session->mirror.lineage, branch->parent);
    Label start =
        parent && branch->first <= branch->tick
            ? label("Leaves %s at %s", label_branch(parent).text, label_clock(branch->tick).text)
            : label("Starts at %s", label_clock(branch->first).text);
    list_row_end(ui, &row, label_branch(branch).text,
                 label("%s, and runs to %s.", start.text, label_clock(branch->head).text).text);
}

static void bookmark_row(App *app, Box *flow, const Bookmark *bookmark) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool editor = rules_keep_time(&session->mirror);
    Label name = label_bookmark(bookmark);
    Moment moment = {bookmark->branch, bookmark->tick, bookmark->seq};
    ListRow row =
        list_row_begin(ui, flow, "bookmark", label("Bookmark %" PRId64, bookmark->id).text);
    Box buttons = list_row_buttons(ui, &row.room, editor ? "Take the room" : NULL, 1 + editor);
    if (editor && ui_button_left(ui, &buttons,
                                 (Button){"Take the room",
                                          .name = label("Take the room to %s", name.text).text}))
        app->page.closing_ticket = playback_move_room(&session->playback, moment);
    if (icon_button(ui, &buttons, "eye", label("Review %s privately", name.text), false))
        app->page.closing_ticket = playback_review(&session->playback, moment);
    if (editor && icon_button(ui, &buttons, "trash", label("Delete %s", name.text), false)) {
        Command command = command_new(CMD_DELETE_BOOKMARK);
        command.bookmark = bookmark->id;
        ask_to_destroy(app, label("Delete this bookmark?"),
                       label("%s will be gone for everyone. The history stays.", name.text),
                       "Delete", command);
    }
    const Branch *branch = lineage_branch(&session->mirror.lineage, bookmark->branch);
    list_row_end(
        ui, &row, name.text,
        label("%s on %s", label_clock(bookmark->tick).text, label_branch(branch).text).text);
}

static void trim_section(App *app, Box *flow) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    Command trim = command_new(CMD_TRIM);
    const Playhead *at = &session->mirror.playhead;
    trim.tick = at->tick;
    trim.seq = at->seq;
    Label time = label_clock(trim.tick);
    cut_top(flow, 8);
    ui_heading(ui, flow, "Disk space");
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row,
                        (Button){label("Trim before %s", time.text).text, "trash",
                                 .name = "Trim history",
                                 .disabled = at->tick <= mirror_start(&session->mirror).tick &&
                                             (at->past || !at->seq)}))
        ask_to_destroy(
            app, label("Trim the history before %s?", time.text),
            label("Nobody will be able to rewind to before that, on any branch, or to "
                  "undo what was done before it. This is for good.%s",
                  trim_loss(&session->mirror.lineage, mirror_moment(&session->mirror)).text),
            "Trim", trim);
    ui_text(ui, &row, HELP_STYLE,
            "To free some, move the playhead to the oldest moment that you want to keep.");
}

void history_dialog(App *app) {
    Ui *ui = &app->ui;
    const Lineage *lineage = &app_session(app)->mirror.lineage;
    Dialog dialog = dialog_begin(ui, "Branches and bookmarks", MEDIUM_DIALOG);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    ui_heading(ui, flow, "Branches");
    for (int i = 0; i < lineage->branch_count; i++)
        branch_row(app, flow, &lineage->branches[i]);
    if (lineage->branch_count == 1)
        ui_text(ui, flow, HELP_STYLE, "A change made in the past starts a new branch.");
    cut_top(flow, 8);
    ui_heading(ui, flow, "Bookmarks");
    for (int i = 0; i < lineage->bookmark_count; i++)
        bookmark_row(app, flow, &lineage->bookmarks[i]);
    if (lineage->bookmark_count == 0)
        ui_text(ui, flow, HELP_STYLE, "There are none yet.");
    if (mirror_is_teacher(&app_session(app)->mirror))
        trim_section(app, flow);
    page_end_dialog(app, &dialog);
}
