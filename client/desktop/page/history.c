// Every branch and bookmark of the room, and what can be done with each.
#include <inttypes.h>

#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"
#include "desktop/ui/frames.h"
#include "proto/command_form.h"

static bool icon_button(Ui *ui, Box *buttons, const char *icon, Label name, bool disabled) {
    return ui_button_left(ui, buttons, (Button){name.text, icon, LOOK_BARE, .disabled = disabled});
}

static Label deletion_loss(const Lineage *lineage, const Branch *branch) {
    NameList lost = {0};
    for (const Bookmark *it = lineage->bookmarks; it < lineage->bookmarks + lineage->bookmark_count;
         it++)
        if (it->branch == branch->id && lineage_is_alone_on_branch(lineage, it))
            name_list_add(&lost, label_bookmark(it));
    return label_name_list("history.takes_bookmarks", &lost);
}

static Label trim_loss(const Lineage *lineage, Moment cut) {
    NameList bookmarks = {0}, branches = {0};
    for (const Bookmark *it = lineage->bookmarks; it < lineage->bookmarks + lineage->bookmark_count;
         it++)
        if (it->tick < cut.tick || (it->tick == cut.tick && it->seq < cut.seq))
            name_list_add(&bookmarks, label_bookmark(it));
    for (const Branch *it = lineage->branches; it < lineage->branches + lineage->branch_count; it++)
        if (it->id != lineage->branch && it->first < it->head && it->head <= cut.tick)
            name_list_add(&branches, label_branch(it));
    return label("%s%s", label_name_list("history.deletes_bookmarks", &bookmarks).text,
                 label_name_list("history.cuts_branches", &branches).text);
}

static void branch_buttons(App *app, Box buttons, const Branch *branch) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Label name = label_branch(branch);
    bool editor = rules_keep_time(&session->mirror),
         current = branch->id == session->mirror.lineage.branch;
    if (editor && !current &&
        ui_button_left(ui, &buttons,
                       (Button){say("history.check_out"),
                                .name = SAY("history.check_out_branch", "branch", name.text).text}))
        app->page.closing_ticket =
            playback_move_room(&session->playback, (Moment){branch->id, ABSENT, ABSENT});
    if (icon_button(ui, &buttons, "eye", SAY("history.review_named", "name", name.text), false))
        app->page.closing_ticket = playback_review(
            &session->playback, (Moment){branch->id, MAX(branch->tick, branch->first), ABSENT});

    Command command = command_new(CMD_NAME_BRANCH);
    command.branch = branch->id;
    if (editor &&
        icon_button(ui, &buttons, "edit", SAY("history.rename_named", "name", name.text), false)) {
        app->page.question = (Question){SAY("history.name_the_branch"),
                                        .action = say("common.save"),
                                        .field = say("common.name"),
                                        .most = MAX_NAME_LENGTH,
                                        .required = true,
                                        .command = command};
        TEXT_COPY(app->page.question.typed, label("%s", branch->name).text);
    }
    command.kind = CMD_DELETE_BRANCH;
    if (mirror_is_teacher(&session->mirror) &&
        icon_button(ui, &buttons, "trash", SAY("history.delete_named", "name", name.text), current))
        ask_to_destroy(app, SAY("history.delete_branch_title"),
                       label("%s%s", SAY("history.delete_branch_warning", "name", name.text).text,
                             deletion_loss(&session->mirror.lineage, branch).text),
                       say("common.delete"), command);
}

static void branch_row(App *app, Box *flow, const Branch *branch) {
    Ui *ui = &app->ui;
    const Session *session = app_session(app);
    bool editor = rules_keep_time(&session->mirror),
         current = branch->id == session->mirror.lineage.branch;
    ListRow row = list_row_begin(ui, flow, "branch", label("Branch %" PRId64, branch->id).text);
    branch_buttons(app,
                   list_row_buttons(ui, &row.room,
                                    editor && !current ? say("history.check_out") : NULL,
                                    1 + editor + mirror_is_teacher(&session->mirror)),
                   branch);
    if (current)
        ui_badge(ui, &row.room, say("history.the_room_is_here"));
    const Branch *parent = lineage_branch(&session->mirror.lineage, branch->parent);
    Label start = parent && branch->first <= branch->tick
                      ? SAY("history.leaves", "branch", label_branch(parent).text, "time",
                            label_clock(branch->tick).text)
                      : SAY("history.starts_at", "time", label_clock(branch->first).text);
    list_row_end(
        ui, &row, label_branch(branch).text,
        SAY("history.runs_to", "start", start.text, "time", label_clock(branch->head).text).text);
}

static void bookmark_row(App *app, Box *flow, const Bookmark *bookmark) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool editor = rules_keep_time(&session->mirror);
    Label name = label_bookmark(bookmark);
    Moment moment = {bookmark->branch, bookmark->tick, bookmark->seq};
    ListRow row =
        list_row_begin(ui, flow, "bookmark", label("Bookmark %" PRId64, bookmark->id).text);
    Box buttons =
        list_row_buttons(ui, &row.room, editor ? say("history.take_the_room") : NULL, 1 + editor);
    if (editor &&
        ui_button_left(ui, &buttons,
                       (Button){say("history.take_the_room"),
                                .name = SAY("history.take_room_to", "bookmark", name.text).text}))
        app->page.closing_ticket = playback_move_room(&session->playback, moment);
    if (icon_button(ui, &buttons, "eye", SAY("history.review_named", "name", name.text), false))
        app->page.closing_ticket = playback_review(&session->playback, moment);
    if (editor &&
        icon_button(ui, &buttons, "trash", SAY("history.delete_named", "name", name.text), false)) {
        Command command = command_new(CMD_DELETE_BOOKMARK);
        command.bookmark = bookmark->id;
        ask_to_destroy(app, SAY("history.delete_bookmark_title"),
                       SAY("history.delete_bookmark_warning", "name", name.text),
                       say("common.delete"), command);
    }
    const Branch *branch = lineage_branch(&session->mirror.lineage, bookmark->branch);
    list_row_end(ui, &row, name.text,
                 SAY("history.time_on_branch", "time", label_clock(bookmark->tick).text, "branch",
                     label_branch(branch).text)
                     .text);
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
    ui_heading(ui, flow, say("history.disk_space"));
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button_right(ui, &row,
                        (Button){SAY("history.trim_before", "time", time.text).text, "trash",
                                 .name = "Trim history",
                                 .disabled = at->tick <= mirror_start(&session->mirror).tick &&
                                             (at->past || !at->seq)}))
        ask_to_destroy(
            app, SAY("history.trim_title", "time", time.text),
            label("%s%s", say("history.trim_warning"),
                  trim_loss(&session->mirror.lineage, mirror_moment(&session->mirror)).text),
            say("history.trim"), trim);
    ui_text(ui, &row, HELP_STYLE, say("history.trim_help"));
}

void history_dialog(App *app) {
    Ui *ui = &app->ui;
    const Lineage *lineage = &app_session(app)->mirror.lineage;
    Dialog dialog = dialog_begin(ui, say("common.branches_and_bookmarks"), MEDIUM_DIALOG);
    Box *flow = &dialog.flow;
    page_repeat_notices(app, flow);
    ui_heading(ui, flow, say("history.branches"));
    for (int i = 0; i < lineage->branch_count; i++)
        branch_row(app, flow, &lineage->branches[i]);
    if (lineage->branch_count == 1)
        ui_text(ui, flow, HELP_STYLE, say("history.branches_help"));
    cut_top(flow, 8);
    ui_heading(ui, flow, say("history.bookmarks"));
    for (int i = 0; i < lineage->bookmark_count; i++)
        bookmark_row(app, flow, &lineage->bookmarks[i]);
    if (lineage->bookmark_count == 0)
        ui_text(ui, flow, HELP_STYLE, say("history.no_bookmarks"));
    if (mirror_is_teacher(&app_session(app)->mirror))
        trim_section(app, flow);
    page_end_dialog(app, &dialog);
}
