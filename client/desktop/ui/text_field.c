// A line of text that can be typed in, selected, copied and pasted.
#include "desktop/ui/widgets.h"

enum { MAX_FIELD_BYTES = 4096 };

typedef struct {
    Ui *ui;
    const char *text;
    Style style;
} Line;

static float offset_to_x(const Line *line, size_t offset) {
    char start[MAX_FIELD_BYTES];
    snprintf(start, sizeof start, "%.*s", (int)offset, line->text);
    return typeset_width(&line->ui->canvas, line->style, start);
}

static size_t x_to_offset(const Line *line, float x) {
    size_t offset = 0;
    for (size_t next; line->text[offset]; offset = next) {
        next = utf8_next(line->text, offset);
        if (offset_to_x(line, offset) + offset_to_x(line, next) > 2 * x)
            break;
    }
    return offset;
}

static void edit(const Line *line, Touch touch, Box inner) {
    Ui *ui = line->ui;
    Typing *typing = &ui->typing;
    if (touch.pressed || (touch.held && ui->input.kind == INPUT_MOVE))
        typing->caret = x_to_offset(line, ui->pointer.x - inner.x + ui->text_scroll);
    if (touch.pressed && ui->input.clicks == 2)
        typing_select_word(typing);
    else if (touch.pressed && !ui->input.shift)
        typing->anchor = typing->caret;
    if (typing_take(typing, &ui->input))
        ui->input.kind = INPUT_NONE;

    float caret = offset_to_x(line, typing->caret);
    float overflow = fmaxf(offset_to_x(line, strlen(line->text)) - inner.width, 0);
    ui->text_scroll = CLAMP(fminf(ui->text_scroll, overflow), caret - inner.width, caret);
}

// A field that has just taken the focus has all its text selected.
static void take_up(Ui *ui, ControlId id, char *text, size_t capacity, int most) {
    Typing *typing = &ui->typing;
    if (ui->edited == id && typing->text == text &&
        MAX(typing->caret, typing->anchor) <= strlen(text))
        return;
    ui->edited = id;
    ui->text_scroll = 0;
    typing_free(typing);
    *typing = (Typing){text, capacity, most, strlen(text)};
}

void text_caret(Ui *ui, Box box) {
    canvas_fill(&ui->canvas, box, INK);
    SDL_Rect pixels = canvas_pixels(&ui->canvas, box);
    if (!ui->canvas.dry)
        SDL_SetTextInputRect(&pixels); // Where an input method shows its candidates.
}

static void draw_text(const Line *line, Box inner, bool focused) {
    Ui *ui = line->ui;
    Box clip = canvas_narrow(&ui->canvas, box_inset(inner, -2, 0));
    Box box = {inner.x - (focused ? ui->text_scroll : 0), inner.y, 1e5F, inner.height};
    if (focused) {
        float caret = offset_to_x(line, ui->typing.caret),
              anchor = offset_to_x(line, ui->typing.anchor);
        Box mark = {box.x + fminf(caret, anchor), box.y, fabsf(caret - anchor), box.height};
        canvas_fill(&ui->canvas, mark, colour_faded(FOCUS_BLUE, 0.25F));
        text_caret(ui, (Box){box.x + caret, box.y, 1, box.height});
    }
    typeset_line(&ui->canvas, box, line->style, line->text);
    canvas_clip(&ui->canvas, clip);
}

Touch text_field_begin(Ui *ui, Box *flow, TextField field, float height, char *text,
                       size_t capacity, Box *out) {
    Box heading = {flow->x, flow->y, flow->width, 18};
    ui_heading(ui, flow, field.label);
    flow->y -= 2;
    Box box = *out = cut_top(flow, height);
    cut_top(flow, 12);
    if (field.first && !ui->focus[ui->layer]) {
        ui_focus(ui, ui_id(ui, field.label));
        ui->edited = 0;
    }
    Touch touch = ui_control(ui, box, (Control){field.label, .value = text});
    if (touch.focused)
        take_up(ui, touch.id, text, capacity, field.most);
    if (touch.focused && ui->typing.cut)
        ui_line(ui, heading, (Style){13, true, RED, ALIGN_RIGHT},
                SAY_COUNT("common.only_fit", field.most).text);
    if (touch.hovered)
        ui->cursor = SDL_SYSTEM_CURSOR_IBEAM;

    canvas_plate(&ui->canvas, box,
                 touch.focused ? (Plate){10, PURE_WHITE, FOCUS_BLUE, 2}
                               : (Plate){10, PURE_WHITE, colour_faded(SEPIA, 0.6F)});
    return touch;
}

bool ui_field(Ui *ui, Box *flow, TextField field, char *text, size_t capacity) {
    Box box;
    Touch touch = text_field_begin(ui, flow, field, 42, text, capacity, &box);
    Box inner = box_inset(box, 13, 10);
    Line line = {ui, text, {16, field.code, INK, .spacing = field.code ? 0.15F : 0}};
    if (touch.focused)
        edit(&line, touch, inner);
    if (!text[0] && field.placeholder)
        typeset_line(&ui->canvas, inner, (Style){16, .colour = colour_faded(SOFT_INK, 0.7F)},
                     field.placeholder);
    draw_text(&line, inner, touch.focused);
    return touch.focused && !ui->input.repeat && ui_take_key(ui, SDLK_RETURN);
}
