// A lesson's words: on a card beside the map, and in the loader.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

static const Style plain = {14, false, INK}, question_style = {14, true, DEEP_GREEN};

static const char *step_text(const json_t *lesson, int step) {
    return json_string_value(json_array_get(json_object_get(lesson, "steps"), (size_t)step - 1));
}

static void teachers_note(Ui *ui, Box *flow, const json_t *lesson, bool *note_open) {
    const char *note = message_text(lesson, "note");
    if (!note[0])
        return;
    Box inside = box_inset(*flow, 10, 0);
    ControlId id = ui_id(ui, "Note");
    canvas_plate(&ui->canvas, (Box){flow->x, flow->y, flow->width, ui_recall(ui, id)},
                 (Plate){10, PALE_SUN});
    if (ui_disclosure(ui, &inside, BOLD_STYLE(14), say("lesson.teachers_note"), note_open))
        ui_paragraphs(ui, &inside, plain, note);
    ui_keep(ui, id, inside.y - flow->y);
    flow->y = inside.y;
}

void lesson_words(App *app, Box *flow, const json_t *lesson, bool *note_open) {
    Ui *ui = &app->ui;
    ui_paragraphs(ui, flow, question_style, message_text(lesson, "question"));
    for (int step = 1; step <= lesson_step_count(lesson); step++) {
        Box words = *flow, number = cut_left(&words, step < 10 ? 18 : 25);
        ui_text(ui, &number, BOLD_STYLE(14), label("%d.", step).text);
        ui_paragraphs(ui, &words, plain, step_text(lesson, step));
        flow->y = fmaxf(words.y, number.y);
    }
    teachers_note(ui, flow, lesson, note_open);
}

static void step_buttons(Ui *ui, Box *flow, Worksheet *worksheet, int step, int count) {
    bool held = worksheet_is_held(worksheet);
    canvas_fill(&ui->canvas, cut_top(flow, 1), LINE);
    cut_top(flow, 6);
    Box row = cut_top(flow, CONTROL_HEIGHT);
    if (ui_button(
            ui, cut_left(&row, 32),
            (Button){say("lesson.back_step"), "left", LOOK_BARE, .disabled = held || step == 1}))
        worksheet_go_to(worksheet, step - 1);
    if (ui_button_right(ui, &row,
                        (Button){say("lesson.next"), .name = say("lesson.next_step"),
                                 .disabled = held || step == count}))
        worksheet_go_to(worksheet, step + 1);
    ui_line(
        ui, row, BOLD_STYLE(14),
        SAY("lesson.step", "step", label_count(step).text, "total", label_count(count).text).text);
    cut_top(flow, 6);
    ui_reason(ui, flow, held ? say("lesson.held") : "");
}

static void one_step(App *app, Box *flow, const json_t *lesson) {
    Ui *ui = &app->ui;
    const Mirror *mirror = &app_session(app)->mirror;
    Worksheet *worksheet = &app_session(app)->worksheet;
    int step = worksheet_step(worksheet, mirror);
    step_buttons(ui, flow, worksheet, step, lesson_step_count(lesson));
    const json_t *needs = json_array_get(json_object_get(lesson, "needs"), (size_t)step - 1);
    bool plays = lesson_step_needs(lesson, step, ACTION_STEERING) &&
                 mirror->classroom.policy.allows[ACTION_STEERING];
    if (mirror_may_edit(mirror) && !rules_grant_named(mirror, needs))
        ui_text(ui, flow, (Style){13, true, DEEP_GREEN},
                say(plays ? "lesson.teacher_starts" : "lesson.teacher_step"));
    ui_paragraphs(ui, flow, plain, step_text(lesson, step));
    if (lesson_experiment(lesson, step))
        ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.experiment_in_browser"));
    if (!worksheet_is_for(mirror))
        return;
    answer_field(app, flow, step);
    worksheet->stuck ^= ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                                  (Button){say("lesson.stuck"), "help", .on = worksheet->stuck});
    cut_top(flow, 6);
    if (worksheet->stuck)
        ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.stuck_help"));
    int shown = (int)message_number(worksheet->sheet, "shown", 0, MAX_LESSON_STEPS);
    if (lesson_question_kind(lesson, shown) == ASK_NOTHING)
        return;
    ui_heading(ui, flow, say("lesson.shown"));
    if (shown != step)
        ui_paragraphs(ui, flow, HELP_STYLE, step_text(lesson, shown));
    shown_answers(app, flow, shown);
}

static void card_body(App *app, Box *flow, const json_t *lesson) {
    Ui *ui = &app->ui;
    Worksheet *worksheet = &app_session(app)->worksheet;
    ui_paragraphs(ui, flow, question_style, message_text(lesson, "question"));
    if (lesson_step_count(lesson) > 0)
        one_step(app, flow, lesson);
    if (message_flag(worksheet->sheet, "may_copy")) {
        worksheet->wants_copy |=
            ui_button(ui, cut_top(flow, CONTROL_HEIGHT), (Button){say("lesson.own_copy")});
        cut_top(flow, 8);
    }
    teachers_note(ui, flow, lesson, &app->page.note_open);
}

float lesson_card(App *app, Box room) {
    Ui *ui = &app->ui;
    const json_t *lesson = mirror_lesson(&app_session(app)->mirror);
    bool open = !app->page.lesson_folded;
    Label title = label("%s", message_text(lesson, "title"));
    Style style = NAME_STYLE(open ? 16 : 14);
    if (!open)
        room.width = fminf(ceilf(typeset_width(&ui->canvas, style, title.text)) + 38, room.width);
    Card card = card_begin(ui, say("common.lesson"), room, 0, 10, CARD_PLATE);
    app->page.lesson_folded = !ui_disclosure(ui, &card.flow, style, title.text, &open);
    Scroll body = card_scroll_begin(ui, &card, room);
    if (open)
        card_body(app, &body.flow, lesson);
    card_scroll_end(ui, &card, &body);
    return card.box.height;
}
