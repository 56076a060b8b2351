// Text of several paragraphs: shown, or typed in.
#include <string.h>

#include "common/text.h"
#include "core/sentences.h"
#include "desktop/draw/fonts.h"
#include "desktop/ui/widgets.h"

enum { MOST_TEXT_BYTES = 8192, MOST_LINES = 2048, LEAST_LINES = 3 };

void ui_paragraphs(Ui *ui, Box *flow, Style style, const char *text) {
    char printable[MOST_TEXT_BYTES];
    TEXT_COPY(printable, text ? text : "");
    style.foreign = true;
    for (char *rest = printable, *line; (line = strtok_r(rest, "\n", &rest));) {
        text_make_printable(line);
        ui_text(ui, flow, style, line);
        cut_top(flow, 6);
    }
}

static const Style typed_style = {15, false, INK};

// The text, broken into the lines that are drawn.
typedef struct {
    Ui *ui;
    const char *text;
    int count;
    size_t starts[MOST_LINES + 1]; // And then one more than the text's length.
} Lines;

static float width_of(const Lines *lines, size_t from, size_t to) {
    return typeset_width(&lines->ui->canvas, typed_style,
                         label("%.*s", (int)(to - from), lines->text + from).text);
}

// A line ends after a line break or a space, or within a word that is too long for any.
static size_t next_start(const Lines *lines, size_t start, float width) {
    const char *text = lines->text;
    size_t fits = start;
    for (;;) {
        size_t end = fits + strcspn(text + fits, " \n");
        if (end - start >= sizeof(Label) || width_of(lines, start, end) > width)
            break;
        fits = end + 1;
        if (text[end] != ' ')
            return fits;
    }
    if (fits > start)
        return fits;
    fits = utf8_next(text, start);
    while (text[fits] && text[fits] != '\n' &&
           width_of(lines, start, utf8_next(text, fits)) <= width)
        fits = utf8_next(text, fits);
    return fits;
}

static void break_lines(Lines *lines, float width) {
    size_t length = strlen(lines->text);
    for (lines->count = 0; lines->count < MOST_LINES && lines->starts[lines->count] <= length;
         lines->count++)
        lines->starts[lines->count + 1] = next_start(lines, lines->starts[lines->count], width);
}

// Without the space or the line break that it ends in.
static size_t line_end(const Lines *lines, int line) {
    size_t next = lines->starts[line + 1];
    return strchr(" \n", lines->text[next - 1]) ? next - 1 : next;
}

static int line_of(const Lines *lines, size_t offset) {
    int line = 0;
    while (line + 1 < lines->count && lines->starts[line + 1] <= offset)
        line++;
    return line;
}

static size_t offset_at(const Lines *lines, int line, float x) {
    line = CLAMP(line, 0, lines->count - 1);
    size_t start = lines->starts[line], offset = start;
    for (size_t next; offset < line_end(lines, line); offset = next) {
        next = utf8_next(lines->text, offset);
        if (width_of(lines, start, offset) + width_of(lines, start, next) > 2 * x)
            break;
    }
    return offset;
}

// The keys that go by the lines as they are drawn.
static void move_by_line(const Lines *lines, Typing *typing) {
    Ui *ui = lines->ui;
    bool selecting = ui->input.shift;
    int line = line_of(lines, typing->caret);
    int down = ui_take_key(ui, SDLK_DOWN) - ui_take_key(ui, SDLK_UP);
    if (down)
        typing->caret =
            offset_at(lines, line + down, width_of(lines, lines->starts[line], typing->caret));
    else if (!ui->input.control && ui_take_key(ui, SDLK_HOME))
        typing->caret = lines->starts[line];
    else if (!ui->input.control && ui_take_key(ui, SDLK_END))
        typing->caret = line_end(lines, line);
    else
        return;
    if (!selecting)
        typing->anchor = typing->caret;
}

static void edit(Lines *lines, Touch touch, Box inner) {
    Ui *ui = lines->ui;
    Typing *typing = &ui->typing;
    int line = (int)floorf((ui->pointer.y - inner.y) / line_height(typed_style));
    if (touch.pressed || (touch.held && ui->input.kind == INPUT_MOVE))
        typing->caret = offset_at(lines, line, ui->pointer.x - inner.x);
    if (touch.pressed && ui->input.clicks == 2)
        typing_select_word(typing);
    else if (touch.pressed && !ui->input.shift)
        typing->anchor = typing->caret;
    move_by_line(lines, typing);
    if (typing_take(typing, &ui->input)) {
        ui->input.kind = INPUT_NONE;
        break_lines(lines, inner.width);
    }
}

static void draw_line(const Lines *lines, int line, Box box, const Typing *typing) {
    Canvas *canvas = &lines->ui->canvas;
    size_t start = lines->starts[line], end = line_end(lines, line);
    if (typing) {
        float caret = width_of(lines, start, CLAMP(typing->caret, start, end)),
              anchor = width_of(lines, start, CLAMP(typing->anchor, start, end));
        canvas_fill(canvas,
                    (Box){box.x + fminf(caret, anchor), box.y, fabsf(caret - anchor), box.height},
                    colour_faded(FOCUS_BLUE, 0.25F));
        if (line_of(lines, typing->caret) == line)
            text_caret(lines->ui, (Box){box.x + caret, box.y, 1, box.height});
    }
    box.width = 1e5F;
    typeset_line(canvas, box, typed_style,
                 label("%.*s", (int)(end - start), lines->text + start).text);
}

void ui_text_area(Ui *ui, Box *flow, TextField field, char *text, size_t capacity) {
    Lines lines = {ui, text};
    break_lines(&lines, flow->width - 24);
    float height = line_height(typed_style) * (float)MAX(lines.count, LEAST_LINES) + 16;
    Box box, inner;
    Touch touch = text_field_begin(ui, flow, field, height, text, capacity, &box);
    inner = box_inset(box, 12, 8);
    ui->typing.has_lines |= touch.focused;
    if (touch.focused)
        edit(&lines, touch, inner);
    for (int line = 0; line < lines.count; line++)
        draw_line(&lines, line, cut_top(&inner, line_height(typed_style)),
                  touch.focused ? &ui->typing : NULL);
}
