// The controls with which a student answers one question, and the answers that the teacher shows.
#include <ctype.h>
#include <string.h>

#include "common/text.h"
#include "desktop/page/page.h"

static const Style plain = {14, false, INK, .foreign = true};

static const json_t *question_of(const App *app, int step) {
    return lesson_question(mirror_lesson(&app_session(app)->mirror), step);
}

static int choice_count(const json_t *question) {
    return (int)MIN(json_array_size(json_object_get(question, "choices")), MAX_CHOICES);
}

static Label choice_text(const json_t *question, int choice) {
    const char *text =
        json_string_value(json_array_get(json_object_get(question, "choices"), (size_t)choice));
    return label("%s", text ? text : "");
}

static bool has_chosen(const json_t *answer, int choice) {
    const json_t *chosen = json_object_get(answer, "choice");
    return chosen && json_integer_value(chosen) == choice;
}

// Takes a box off the flow that fits the text with so much to spare beside it.
static Box box_for(Ui *ui, Box *flow, const char *text, float spare) {
    Box box = cut_top(flow, typeset_height(&ui->canvas, flow->width - spare, plain, text) + 16);
    cut_top(flow, 5);
    return box;
}

static void choices(App *app, Box *flow, int step, QuestionKind kind) {
    Ui *ui = &app->ui;
    Worksheet *worksheet = &app_session(app)->worksheet;
    const json_t *question = question_of(app, step);
    bool locked = message_flag(worksheet_answer(worksheet, step), "locked");
    for (int i = 0; i < choice_count(question); i++) {
        Label text = choice_text(question, i);
        bool on = has_chosen(worksheet_answer(worksheet, step), i);
        Box box = box_for(ui, flow, text.text, 42), words = box_inset(box, 10, 8);
        Touch touch = ui_control(ui, box, (Control){text.text, .on = on, .disabled = locked});
        canvas_plate(&ui->canvas, box, on ? (Plate){10, PALE_SUN, INK} : (Plate){10, WHITE, LINE});
        ui_focus_ring(ui, touch, box, 10);
        Point dot = {cut_left(&words, 22).x + 7, box_middle(box).y};
        canvas_plate(&ui->canvas, box_about(dot, 14, 14), (Plate){7, on ? GREEN : WHITE, SOFT_INK});
        typeset_wrapped(&ui->canvas, words, plain, text.text);
        if (touch.clicked)
            worksheet_give(worksheet, step, json_pack("{si}", "choice", i));
    }
    if (locked)
        ui_reason(ui, flow, say("lesson.locked"));
    else if (kind == ASK_PREDICTION)
        ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.prediction_help"));
}

static Label moment_label(const char *measure, int64_t tick) {
    Label words = label("%s", measure);
    const char *colon = strchr(measure, ':');
    if (colon)
        words = label("%.*s: %s", (int)(colon - measure), measure, colon + 1);
    for (char *gap = words.text; !colon && (gap = strchr(gap, '_'));)
        *gap = ' ';
    words.text[0] = (char)toupper((unsigned char)words.text[0]);
    return SAY("lesson.moment", "measure", translate(words.text), "time", label_clock(tick).text);
}

// The charts on show, or before the Measure tab has been opened, those that it would start with.
static int list_measures(const Session *session, const char *names[MAX_CHARTS]) {
    const json_t *wanted = json_object_get(mirror_lesson(&session->mirror), "measures");
    int count = 0;
    for (int i = 0; i < MAX_CHARTS; i++) {
        const char *name = !session->charts.count
                               ? json_string_value(json_array_get(wanted, (size_t)i))
                           : i < session->charts.count ? session->charts.names[i]
                                                       : NULL;
        if (name && vocabulary_find(&own_measure_words, name) < 0) // Nobody else could chart those.
            names[count++] = name;
    }
    if (count == 0)
        names[count++] = "population";
    return count;
}

static void evidence(App *app, Box *flow, int step) {
    Ui *ui = &app->ui;
    Session *session = app_session(app);
    Worksheet *worksheet = &session->worksheet;
    const char *names[MAX_CHARTS];
    int count = list_measures(session, names);
    Label chosen = label("%s", message_text(worksheet_answer(worksheet, step), "measure"));
    Moment at = mirror_moment(&session->mirror);
    ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.evidence_help"));
    if (ui_button(ui, cut_top(flow, CONTROL_HEIGHT),
                  (Button){say("lesson.use_moment"), "bookmark"}))
        worksheet_give(worksheet, step,
                       json_pack("{ss sI sI sI ss}", "room", session->sender.link.room, "branch",
                                 (json_int_t)at.branch, "tick", (json_int_t)at.tick, "seq",
                                 (json_int_t)at.seq, "measure",
                                 chosen.text[0] ? chosen.text : names[0]));
    cut_top(flow, 6);
    for (int i = 0; chosen.text[0] && i < count; i++) {
        Label text =
            moment_label(names[i], message_tick(worksheet_answer(worksheet, step), "tick"));
        if (ui_button(
                ui, cut_top(flow, 30),
                (Button){text.text, "chart", LOOK_WIDE, .on = strcmp(names[i], chosen.text) == 0}))
            worksheet_give(worksheet, step, json_pack("{ss}", "measure", names[i]));
        cut_top(flow, 5);
    }
}

static void words(App *app, Box *flow, int step, QuestionKind kind) {
    Ui *ui = &app->ui;
    Worksheet *worksheet = &app_session(app)->worksheet;
    char *typed = app->page.answer;
    const char *old = message_text(worksheet_answer(worksheet, step), "text"),
               *unit = message_text(question_of(app, step), "unit");
    if (app->page.answer_step != step)
        ui->edited = 0;
    app->page.answer_step = step;
    TEXT_COPY(app->page.answer, old);
    Label name = kind == ASK_EVIDENCE ? SAY("lesson.evidence_words")
                 : unit[0]            ? SAY("lesson.your_answer_in", "unit", unit)
                                      : SAY("lesson.your_answer");
    if (kind == ASK_NUMBER)
        ui_field(ui, flow, (TextField){name.text, .most = MAX_NUMBER_LENGTH}, typed,
                 4 * MAX_NUMBER_LENGTH + 1);
    else
        ui_text_area(ui, flow, (TextField){name.text, .most = MAX_ANSWER_LENGTH}, typed,
                     sizeof app->page.answer);
    if (strncmp(typed, old, sizeof app->page.answer - 1) != 0)
        worksheet_give(worksheet, step, json_pack("{ss}", "text", typed));
    const json_t *stored = worksheet_stored(worksheet, step);
    if (kind == ASK_NUMBER && stored && !worksheet->unsent[step] &&
        !json_object_get(stored, "number"))
        ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.not_a_number"));
}

void answer_field(App *app, Box *flow, int step) {
    Ui *ui = &app->ui;
    const Worksheet *worksheet = &app_session(app)->worksheet;
    QuestionKind kind = lesson_question_kind(mirror_lesson(&app_session(app)->mirror), step);
    const char *trouble = worksheet->trouble.message;
    if (kind == ASK_NOTHING)
        return;
    if (!worksheet->sheet && !worksheet->typed[step]) { // Typing now would replace the old answer.
        ui_paragraphs(ui, flow, HELP_STYLE,
                      trouble[0] ? translate_message(trouble).text : say("common.loading"));
        return;
    }
    if (kind == ASK_EVIDENCE)
        evidence(app, flow, step);
    (kind <= ASK_CHOICE ? choices : words)(app, flow, step, kind);
    bool unsent = worksheet->unsent[step];
    const char *state = !unsent ? "lesson.saved" : trouble[0] ? "lesson.unsaved" : "lesson.saving";
    ui_paragraphs(ui, flow, HELP_STYLE, worksheet_answer(worksheet, step) ? say(state) : " ");
    ui_message(ui, flow, LEVEL_WARNING, unsent ? trouble : "");
}

static void tally(Ui *ui, Box *flow, const json_t *question, const json_t *answers) {
    size_t total = json_array_size(answers);
    for (int choice = 0; choice < choice_count(question); choice++) {
        int count = 0;
        Label names = {""}, text = choice_text(question, choice);
        for (size_t i = 0; i < total; i++) {
            const char *name = message_text(json_array_get(answers, i), "name");
            bool chose = has_chosen(json_array_get(answers, i), choice);
            count += chose;
            if (chose && name[0])
                names = label("%s%s%s", names.text, names.text[0] ? ", " : "", name);
        }
        Box box = box_for(ui, flow, text.text, 50), bar = box, inside = box_inset(box, 10, 8);
        bar.width = roundf(box.width * (float)count / (float)MAX(total, 1));
        canvas_plate(&ui->canvas, box, (Plate){7, WHITE, LINE});
        if (count > 0)
            canvas_plate(&ui->canvas, bar, (Plate){7, colour_faded(GREEN, 0.25F)});
        Box figure = cut_right(&inside, 30);
        ui_text(ui, &inside, plain, text.text);
        ui_text(ui, &figure, (Style){14, true, INK, ALIGN_RIGHT}, label_count(count).text);
        ui_paragraphs(ui, flow, HELP_STYLE, names.text);
    }
}

void shown_answers(App *app, Box *flow, int step) {
    enum { MOST_SHOWN = 200 };
    Ui *ui = &app->ui;
    const json_t *question = question_of(app, step),
                 *answers = json_object_get(app_session(app)->worksheet.sheet, "shown_answers");
    if (choice_count(question) > 0) {
        tally(ui, flow, question, answers);
        return;
    }
    if (json_array_size(answers) == 0)
        ui_paragraphs(ui, flow, HELP_STYLE, say("lesson.none_shown"));
    for (size_t i = 0; i < MIN(json_array_size(answers), MOST_SHOWN); i++) {
        const json_t *answer = json_array_get(answers, i);
        ui_paragraphs(ui, flow, BOLD_STYLE(14), message_text(answer, "name"));
        if (json_object_get(answer, "tick"))
            ui_paragraphs(
                ui, flow, plain,
                moment_label(message_text(answer, "measure"), message_tick(answer, "tick")).text);
        ui_paragraphs(ui, flow, plain, message_text(answer, "text"));
        canvas_fill(&ui->canvas, cut_top(flow, 1), LINE);
        cut_top(flow, 6);
    }
}
