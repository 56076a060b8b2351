// A line of text that can be typed in, selected, copied and pasted.
#include "common/text.h"
#include "desktop/ui/widgets.h"

enum { MAX_FIELD_BYTES = 4096 };

typedef struct {
    Ui *ui;
    char *text;
    size_t capacity;
    int most;
    Style style;
} Typing;

static float offset_to_x(const Typing *typing, size_t offset) {
    char start[MAX_FIELD_BYTES];
    snprintf(start, sizeof start, "%.*s", (int)offset, typing->text);
    return lettering_width(&typing->ui->canvas, typing->style, start);
}

static size_t x_to_offset(const Typing *typing, float x) {
    size_t offset = 0;
    for (size_t next; typing->text[offset]; offset = next) {
        next = utf8_next(typing->text, offset);
        if (offset_to_x(typing, offset) + offset_to_x(typing, next) > 2 * x)
            break;
    }
    return offset;
}

// Replaces the selection with as much of the new text as fits, less any line breaks and the like.
static void replace(const Typing *typing, const char *with) {
    Ui *ui = typing->ui;
    char *text = typing->text;
    size_t at = MIN(ui->caret, ui->anchor), end = MAX(ui->caret, ui->anchor);
    memmove(text + at, text + end, strlen(text + end) + 1);
    int room = typing->most - text_printable_length(text);
    for (size_t size; *with && room > 0; with += size) {
        char character[8];
        size = utf8_next(with, 0);
        snprintf(character, sizeof character, "%.*s", (int)size, with);
        if (text_printable_length(character) != 1 || strlen(text) + size >= typing->capacity)
            continue;
        memmove(text + at + size, text + at, strlen(text + at) + 1);
        memcpy(text + at, character, size);
        at += size;
        room--;
    }
    ui->caret = ui->anchor = at;
}

static void use_clipboard(const Typing *typing, SDL_Keycode key) {
    Ui *ui = typing->ui;
    size_t from = MIN(ui->caret, ui->anchor), to = MAX(ui->caret, ui->anchor);
    if (key == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        replace(typing, pasted);
        SDL_free(pasted);
    } else if (from < to) {
        char chosen[MAX_FIELD_BYTES];
        snprintf(chosen, sizeof chosen, "%.*s", (int)(to - from), typing->text + from);
        SDL_SetClipboardText(chosen);
        if (key == SDLK_x)
            replace(typing, "");
    }
}

// Returns false if the key is not one that moves the caret.
static bool move_caret(const Typing *typing, SDL_Keycode key, bool selecting) {
    Ui *ui = typing->ui;
    bool collapses = !selecting && ui->caret != ui->anchor;
    if (key == SDLK_LEFT)
        ui->caret = collapses ? MIN(ui->caret, ui->anchor) : utf8_previous(typing->text, ui->caret);
    else if (key == SDLK_RIGHT)
        ui->caret = collapses ? MAX(ui->caret, ui->anchor) : utf8_next(typing->text, ui->caret);
    else if (key == SDLK_HOME || key == SDLK_END)
        ui->caret = key == SDLK_HOME ? 0 : strlen(typing->text);
    else
        return false;
    if (!selecting)
        ui->anchor = ui->caret;
    return true;
}

static bool take_input(const Typing *typing, const Input *input) {
    Ui *ui = typing->ui;
    SDL_Keycode key = input->kind == INPUT_KEY ? input->key : SDLK_UNKNOWN;
    if (input->kind == INPUT_TEXT) {
        replace(typing, input->text);
    } else if (key == SDLK_BACKSPACE || key == SDLK_DELETE) {
        if (ui->caret == ui->anchor)
            move_caret(typing, key == SDLK_DELETE ? SDLK_RIGHT : SDLK_LEFT, true);
        replace(typing, "");
    } else if (input->control && key == SDLK_a) {
        ui->anchor = 0;
        ui->caret = strlen(typing->text);
    } else if (input->control && (key == SDLK_c || key == SDLK_x || key == SDLK_v)) {
        use_clipboard(typing, key);
    } else {
        return move_caret(typing, key, input->shift);
    }
    return true;
}

static void edit(const Typing *typing, Touch touch, Box inner) {
    Ui *ui = typing->ui;
    size_t length = strlen(typing->text);
    if (ui->edited != touch.id || MAX(ui->caret, ui->anchor) > length) {
        ui->edited = touch.id;
        ui->anchor = 0;
        ui->caret = length;
        ui->text_scroll = 0;
    }
    if (touch.pressed || (touch.held && ui->input.kind == INPUT_MOVE))
        ui->caret = x_to_offset(typing, ui->pointer.x - inner.x + ui->text_scroll);
    if (touch.pressed && !ui->input.shift)
        ui->anchor = ui->caret;
    if (take_input(typing, &ui->input))
        ui->input.kind = INPUT_NONE;

    float caret = offset_to_x(typing, ui->caret);
    float overflow = fmaxf(offset_to_x(typing, strlen(typing->text)) - inner.width, 0);
    ui->text_scroll = CLAMP(fminf(ui->text_scroll, overflow), caret - inner.width, caret);
}

static void draw_text(const Typing *typing, Box inner, bool focused) {
    Ui *ui = typing->ui;
    Box clip = canvas_narrow(&ui->canvas, box_inset(inner, -2, 0));
    Box line = {inner.x - (focused ? ui->text_scroll : 0), inner.y, 1e5F, inner.height};
    if (focused) {
        float caret = offset_to_x(typing, ui->caret), anchor = offset_to_x(typing, ui->anchor);
        Box mark = {line.x + fminf(caret, anchor), line.y, fabsf(caret - anchor), line.height};
        canvas_fill(&ui->canvas, mark, colour_faded(FOCUS_BLUE, 0.25F));
        mark = (Box){line.x + caret, line.y, 1, line.height};
        canvas_fill(&ui->canvas, mark, INK);
        SDL_Rect pixels = canvas_pixels(&ui->canvas, mark);
        if (!ui->canvas.dry)
            SDL_SetTextInputRect(&pixels); // Where an input method shows its candidates.
    }
    lettering_line(&ui->canvas, line, typing->style, typing->text);
    canvas_clip(&ui->canvas, clip);
}

bool ui_field(Ui *ui, Box *flow, TextField field, char *text, size_t capacity) {
    ui_heading(ui, flow, field.label);
    flow->y -= 2;
    Box box = cut_top(flow, 42), inner = box_inset(box, 13, 10);
    cut_top(flow, 12);
    if (field.first && !ui->focus[ui->layer]) {
        ui_focus(ui, ui_id(ui, field.label));
        ui->edited = 0;
    }
    Touch touch = ui_control(ui, box, (Control){field.label, .value = text});
    Typing typing = {
        ui, text, capacity, field.most, {16, field.code, INK, .spacing = field.code ? 0.15F : 0}};
    if (touch.focused)
        edit(&typing, touch, inner);
    if (touch.hovered)
        ui->cursor = SDL_SYSTEM_CURSOR_IBEAM;

    canvas_plate(&ui->canvas, box,
                 touch.focused ? (Plate){10, PURE_WHITE, FOCUS_BLUE, 2}
                               : (Plate){10, PURE_WHITE, colour_faded(SEPIA, 0.6F)});
    if (!text[0] && field.placeholder)
        lettering_line(&ui->canvas, inner, (Style){16, .colour = colour_faded(SOFT_INK, 0.7F)},
                       field.placeholder);
    draw_text(&typing, inner, touch.focused);
    return touch.focused && !ui->input.repeat && ui_take_key(ui, SDLK_RETURN);
}
