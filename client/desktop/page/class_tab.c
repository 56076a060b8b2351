// The Class tab: who is here and who did what, and for a teacher the rules.
#include <inttypes.h>

#include "core/activity_text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

#define PERSON_HEIGHT 42.0F
#define ENTRY_STYLE ((Style){14, false, INK})

static void swatch(Ui *ui, Box *row, const Person *person) {
    Box dot = box_about(box_middle(cut_left(row, 14)), 14, 14);
    canvas_plate(&ui->canvas, dot, (Plate){7, person ? person_colour(person) : WELL, INK, 1.5F});
    cut_left(row, 9);
}

static void rule_off(Ui *ui, Box *flow) {
    canvas_fill(&ui->canvas, cut_top(flow, 1), WELL);
}

static void person_buttons(App *app, Box *row, const Person *person) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    bool teacher = mirror_is_teacher(&session->mirror),
         followed = session->presence.leader == person->member;
    Label following = SAY("class.follow_person", "name", person->name),
          muting = SAY("class.mute_person", "name", person->name);
    Button follow = {say("common.follow"), .name = following.text, .on = followed, .size = 13};
    Button mute = {say("class.mute"), .name = muting.text, .on = person->muted, .size = 13};
    bool followable = person->here && person->member != session->mirror.member;
    bool mutable = teacher && person->here && person->role == ROLE_STUDENT;
    float width = (followable ? ui_button_width(ui, &follow) + 6 : 0) +
                  (mutable ? ui_button_width(ui, &mute) + 6 : 0) +
                  (teacher ? CONTROL_HEIGHT - 6 : 0);
    Box buttons = box_inset(cut_right(row, width), 0, 2);
    cut_right(row, 4);
    if (followable && ui_button_left(ui, &buttons, follow))
        presence_follow(&session->presence, followed ? 0 : person->member);
    if (mutable && ui_button_left(ui, &buttons, mute))
        teaching_mute(&session->teaching, person->member, !person->muted);
    if (teacher && ui_button(ui, buttons,
                             (Button){SAY("class.manage_person", "name", person->name).text, "more",
                                      LOOK_BARE})) {
        app->page.managed = person->member;
        app->page.dialog = member_dialog;
    }
}

static Label remark(bool applies, const char *key) {
    return applies ? label(" · %s", say(key)) : (Label){""};
}

static void person_row(App *app, Box *flow, const Person *person) {
    Ui *ui = &app->ui;
    const Mirror *mirror = &app_session(app)->mirror;
    ControlId outer = ui->scope;
    ui->scope = ui_id(ui, label("Member %" PRId64, person->member).text);
    Box row = box_inset(cut_top(flow, PERSON_HEIGHT), 0, 4);
    rule_off(ui, flow);
    swatch(ui, &row, person);
    person_buttons(app, &row, person);
    ui_line(ui, cut_top(&row, 18), NAME_STYLE(14), person->name);
    ui_line(ui, row, HELP_STYLE,
            label("%s%s%s", mirror->tables.roles[person->role].label,
                  remark(person->member == mirror->member, "class.you").text,
                  remark(person->removed || person->muted,
                         person->removed ? "class.removed" : "class.muted")
                      .text)
                .text);
    ui->scope = outer;
}

static void people_section(App *app, Box *flow, Label title, bool here) {
    const Classroom *classroom = &app_session(app)->mirror.classroom;
    ui_heading(&app->ui, flow, title.text);
    for (int i = 0; i < classroom->count; i++)
        if (classroom->people[i].here == here)
            person_row(app, flow, &classroom->people[i]);
    cut_top(flow, SECTION_GAP);
}

static void people_view(App *app, Box *flow) {
    Session *session = app_session(app);
    const Classroom *classroom = &session->mirror.classroom;
    int away = classroom->count - classroom->here;
    people_section(app, flow,
                   SAY("class.here", "count", label_count(classroom->here).text, "observers",
                       SAY_COUNT("count.observer", classroom->observers).text),
                   true);
    if (mirror_is_teacher(&session->mirror) && away > 0)
        people_section(app, flow, SAY("class.away", "count", label_count(away).text), false);
    session->presence.cursors_hidden ^= ui_switch(&app->ui, flow, say("class.show_their_cursors"),
                                                  "", !session->presence.cursors_hidden);
}

// What they did follows the name if there is room, and else goes under it. Returns the height.
static float sentence(Ui *ui, Box box, const char *name, const char *what, bool measuring) {
    Canvas *canvas = &ui->canvas;
    float line = line_height(ENTRY_STYLE), indent = typeset_width(canvas, NAME_STYLE(14), name) + 4;
    bool beside = indent + typeset_width(canvas, ENTRY_STYLE, what) <= box.width;
    if (measuring)
        return line + (beside ? 0 : typeset_height(canvas, box.width, ENTRY_STYLE, what));
    typeset_line(canvas, (Box){box.x, box.y, box.width, line}, NAME_STYLE(14), name);
    if (beside)
        cut_left(&box, indent);
    else
        cut_top(&box, line);
    return typeset_wrapped(canvas, box, ENTRY_STYLE, what) + (beside ? 0 : line);
}

static void entry_row(App *app, Box *flow, const json_t *entry) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Command revert = teaching_about(CMD_REVERT, message_whole(entry, "member"));
    const char *name = classroom_name(&session->mirror.classroom, revert.member);
    Moment moment = activity_moment(entry);
    Label what = activity_text(&session->mirror, entry), said = label("%s.", what.text),
          clock = label_clock(moment.tick);
    bool revertible = mirror_is_teacher(&session->mirror) && activity_is_edit(entry);
    float button = revertible ? CONTROL_HEIGHT + 3 : 0;
    float time = ceilf(typeset_width(&ui->canvas, HELP_STYLE, clock.text)) + 14;
    Box words = {flow->x + 23, 0, flow->width - 23 - time - button};
    words.height = sentence(ui, words, name, said.text, true);
    Box row = cut_top(flow, fmaxf(words.height + 8, CONTROL_HEIGHT)), end = cut_right(&row, button);
    rule_off(ui, flow);

    Box whole = {row.x - 6, row.y, row.width + 6, row.height};
    bool reviewed =
        session->mirror.playhead.review && session->mirror.playhead.seq == activity_end(entry).seq;
    Touch touch =
        ui_control(ui, whole, (Control){label("%s %s", name, said.text).text, .on = reviewed});
    if (reviewed || touch.hovered)
        canvas_plate(&ui->canvas, whole,
                     reviewed ? (Plate){8, PALE_VIOLET, VIOLET, 1.5F} : (Plate){8, WELL});
    ui_focus_ring(ui, touch, box_inset(whole, 3, 3), 6);
    swatch(ui, &row, classroom_person(&session->mirror.classroom, revert.member));
    words.y = roundf(row.y + (row.height - words.height) / 2);
    sentence(ui, words, name, said.text, false);
    typeset_line(&ui->canvas, box_inset(cut_right(&row, time), 6, 0), HELP_STYLE, clock.text);
    if (touch.clicked)
        presence_review_entry(&session->presence, entry);

    revert.seq = moment.seq;
    if (revertible &&
        ui_button_right(ui, &end,
                        (Button){SAY("class.undo_since", "name", name).text, "undo", LOOK_BARE}))
        ask_to_revert(app, revert, SAY("class.since", "what", what.text, "time", clock.text).text);
}

static void whose_dialog(App *app) {
    enum { COLUMNS = 3 };
    Session *session = app_session(app);
    Dialog dialog = dialog_begin(&app->ui, say("class.whose_activity_title"), MEDIUM_DIALOG);
    Box row = {0};
    for (int i = 0; i <= session->mirror.classroom.count; i++) {
        const Person *person = i > 0 ? &session->mirror.classroom.people[i - 1] : NULL;
        int64_t member = person ? person->member : 0;
        if (!ui_button(&app->ui, ui_grid_cell(&dialog.flow, &row, i, COLUMNS, CONTROL_HEIGHT),
                       (Button){person ? person->name : say("class.everyone"),
                                .on = member == session->activity.member}))
            continue;
        activity_list_show(&session->activity, &session->mirror.classroom, &session->sender,
                           member);
        dialog.closed = true;
    }
    page_end_dialog(app, &dialog);
}

static void activity_view(App *app, Box *flow) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    if (!session->activity.entries)
        activity_list_show(&session->activity, &session->mirror.classroom, &session->sender, 0);
    const json_t *entries = session->activity.entries;
    int64_t whose = session->activity.member;
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button(ui, row,
                  (Button){whose ? classroom_name(&session->mirror.classroom, whose)
                                 : say("class.everyone"),
                           .look = LOOK_WIDE, .name = say("class.whose_activity")}))
        app->page.dialog = whose_dialog;
    canvas_wedge(&ui->canvas, cut_right(&row, 26), 0.25F, INK);
    cut_top(flow, 8);
    ui_text(ui, flow, HELP_STYLE,
            json_array_size(entries) > 0 ? say("class.activity_help")
            : whose                      ? say("class.no_activity_of_theirs")
                                         : say("class.no_activity"));
    cut_top(flow, 8);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        ControlId outer = ui->scope;
        ui->scope = ui_id(ui, label("Entry %" PRId64, activity_moment(entry).seq).text);
        entry_row(app, flow, entry);
        ui->scope = outer;
    }
    cut_top(flow, 8);
    if (activity_list_has_older(&session->activity) &&
        ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("class.show_older")}))
        activity_list_load_older(&session->activity, &session->sender);
}

void class_tab(App *app, Box *flow) {
    const Option views[] = {{say("class.people")}, {say("class.activity")}, {say("common.rules")}};
    static void (*const bodies[])(App *, Box *) = {people_view, activity_view, rules_view};
    bool teacher = mirror_is_teacher(&app_session(app)->mirror);
    int count = teacher ? 3 : 2, *view = &app->page.class_view;
    if (teacher)
        teacher_actions(app, flow);
    if (*view >= count)
        *view = 0;
    ui_choice(&app->ui, cut_top(flow, CONTROL_HEIGHT), say("class.show"), views, count, view);
    cut_top(flow, SECTION_GAP);
    bodies[*view](app, flow);
}
