// A lesson's words: on a card beside the map, and in the loader.
#include "common/text.h"
#include "core/sentences.h"
#include "desktop/page/page.h"

enum { MOST_STEPS = 20, MOST_TEXT_BYTES = 8192 };

// The text may be longer than a Label.
static void paragraphs(Ui *ui, Box *flow, Style style, const char *text) {
    char printable[MOST_TEXT_BYTES];
    TEXT_COPY(printable, text ? text : "");
    style.foreign = true;
    for (char *rest = printable, *line; (line = strtok_r(rest, "\n", &rest));) {
        text_make_printable(line);
        ui_text(ui, flow, style, line);
        cut_top(flow, 6);
    }
}

void lesson_words(App *app, Box *flow, const json_t *lesson, bool *note_open) {
    Ui *ui = &app->ui;
    Style plain = {14, false, INK};
    paragraphs(ui, flow, (Style){14, true, DEEP_GREEN}, message_text(lesson, "question"));
    const json_t *steps = json_object_get(lesson, "steps");
    for (size_t i = 0; i < MIN(json_array_size(steps), MOST_STEPS); i++) {
        Box words = *flow, number = cut_left(&words, i < 9 ? 18 : 25);
        ui_text(ui, &number, BOLD_STYLE(14), label("%zu.", i + 1).text);
        if (mirror_may_edit(&app_session(app)->mirror) &&
            !rules_grant_named(&app_session(app)->mirror,
                               json_array_get(json_object_get(lesson, "needs"), i)))
            ui_text(ui, &words, (Style){13, true, DEEP_GREEN}, say("lesson.teacher_step"));
        paragraphs(ui, &words, plain, json_string_value(json_array_get(steps, i)));
        flow->y = fmaxf(words.y, number.y);
    }
    const char *note = message_text(lesson, "note");
    if (!note[0])
        return;
    Box inside = box_inset(*flow, 10, 0);
    ControlId id = ui_id(ui, "Note");
    canvas_plate(&ui->canvas, (Box){flow->x, flow->y, flow->width, ui_recall(ui, id)},
                 (Plate){10, PALE_SUN});
    if (ui_disclosure(ui, &inside, BOLD_STYLE(14), say("lesson.teachers_note"), note_open))
        paragraphs(ui, &inside, plain, note);
    ui_keep(ui, id, inside.y - flow->y);
    flow->y = inside.y;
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
        lesson_words(app, &body.flow, lesson, &app->page.note_open);
    card_scroll_end(ui, &card, &body);
    return card.box.height;
}
