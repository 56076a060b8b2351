#include "desktop/ui/widgets.h"

#include "common/assert.h"
#include "core/translation.h"

#define ICON_SIZE 20.0F
#define ICON_GAP 7.0F

// A key that has worked a control must not also work whatever that control opens.
static bool take_click(Ui *ui, Touch touch) {
    if (touch.clicked && ui->input.kind == INPUT_KEY)
        ui->input.kind = INPUT_NONE;
    return touch.clicked;
}

// What is in use has a dark outline as well as a colour.
static Plate plate_for(Touch touch, bool on, float radius) {
    return on ? (Plate){radius, PALE_SUN, INK, 1.5F}
              : (Plate){radius, touch.hovered ? WELL : WHITE, LINE};
}

static Style button_style(const Button *button) {
    Colour ink = button->look >= LOOK_MAIN ? PURE_WHITE : INK;
    ink = colour_faded(button->ink ? button->ink : ink,
                       button->disabled && button->look < LOOK_MAIN ? DISABLED_OPACITY : 1);
    return (Style){button->size ? button->size : 14, true, ink};
}

static Plate button_plate(const Button *button, Touch touch, Box box) {
    Plate plate = plate_for(touch, button->on, button->round ? box.height / 2 : 10);
    if (button->plate.fill)
        plate = button->plate;
    else if (button->look == LOOK_MAIN)
        plate = (Plate){plate.radius, touch.hovered ? DEEP_GREEN : GREEN};
    else if (button->look == LOOK_DANGER)
        plate = (Plate){plate.radius, touch.hovered ? DEEP_RED : RED};
    else if (button->look == LOOK_BARE && !button->on)
        plate = (Plate){plate.radius, touch.hovered ? colour_faded(LINE, 0.4F) : 0};
    if (button->disabled) {
        plate.fill = colour_faded(plate.fill, DISABLED_OPACITY);
        plate.border = colour_faded(plate.border, DISABLED_OPACITY);
    }
    return plate;
}

static float content_width(Ui *ui, const Button *button) {
    return ceilf(typeset_width(&ui->canvas, button_style(button), button->label)) +
           (button->icon ? ICON_SIZE + ICON_GAP : 0);
}

float ui_button_width(Ui *ui, const Button *button) {
    return button->look == LOOK_BARE
               ? CONTROL_HEIGHT
               : content_width(ui, button) + (button->size && button->size < 14 ? 16 : 26);
}

bool ui_button(Ui *ui, Box box, Button button) {
    bool bare = button.look == LOOK_BARE || button.round;
    bool refused = button.reason && button.reason[0];
    button.disabled |= refused;
    Touch touch = ui_control(ui, box,
                             (Control){button.name ? button.name : button.label,
                                       refused ? button.reason
                                       : bare  ? button.label
                                               : NULL,
                                       .on = button.on, .disabled = button.disabled});
    Plate plate = button_plate(&button, touch, box);
    Style style = button_style(&button);
    canvas_plate(&ui->canvas, box, plate);
    ui_focus_ring(ui, touch, box, plate.radius);
    if (bare) {
        canvas_icon(&ui->canvas, button.icon, box, fminf(ICON_SIZE, box.height - 10), style.colour);
        return take_click(ui, touch);
    }
    float margin = button.look == LOOK_WIDE ? 13 : (box.width - content_width(ui, &button)) / 2;
    Box content = box_inset(box, fmaxf(margin, 4), 0);
    if (button.icon) {
        canvas_icon(&ui->canvas, button.icon, cut_left(&content, ICON_SIZE), ICON_SIZE,
                    style.colour);
        cut_left(&content, ICON_GAP);
    }
    typeset_line(&ui->canvas, content, style, button.label);
    return take_click(ui, touch);
}

static bool button_in_row(Ui *ui, Box *row, Button button, Box (*cut)(Box *, float)) {
    Box box = cut(row, ui_button_width(ui, &button));
    cut(row, button.look == LOOK_BARE ? 3 : 6);
    return ui_button(ui, box_about(box_middle(box), box.width, fminf(box.height, CONTROL_HEIGHT)),
                     button);
}

bool ui_button_left(Ui *ui, Box *row, Button button) {
    return button_in_row(ui, row, button, cut_left);
}

bool ui_button_right(Ui *ui, Box *row, Button button) {
    return button_in_row(ui, row, button, cut_right);
}

Box ui_cell(Box row, int index, int count) {
    float stride = (row.width + 6) / (float)count;
    return (Box){roundf(row.x + (float)index * stride), row.y, floorf(stride - 6), row.height};
}

Box ui_grid_cell(Box *flow, Box *row, int index, int columns, float height) {
    if (index % columns == 0) {
        *row = cut_top(flow, height);
        cut_top(flow, 6);
    }
    return ui_cell(*row, index % columns, columns);
}

// Fades what has been drawn in the box, on a panel.
static void veil(Ui *ui, Box box, float radius) {
    canvas_plate(&ui->canvas, box, (Plate){radius, colour_faded(PAPER, 1 - DISABLED_OPACITY)});
}

bool ui_tile(Ui *ui, Box box, TileLook tile) {
    Canvas *canvas = &ui->canvas;
    bool refused = tile.reason && tile.reason[0];
    Label count = label_count(tile.count);
    Touch touch =
        ui_control(ui, box,
                   (Control){tile.name ? tile.name : tile.label, refused ? tile.reason : tile.help,
                             tile.count > 0 ? count.text : NULL, .on = tile.on, .disabled = refused,
                             .explains = true});
    canvas_plate(canvas, box, plate_for(touch, tile.on, 12));
    ui_focus_ring(ui, touch, box, 12);
    Box content = box_inset(box, 2, 3);
    Style style = centred(BOLD_STYLE(tile.art_size < 30 ? 12 : 13));
    typeset_line(canvas, cut_bottom(&content, line_height(style)), style, tile.label);
    cut_top(&content, 2);
    canvas_art(canvas, tile.art, content, tile.art_size);
    if (refused)
        veil(ui, box, 12);
    if (tile.count > 0) {
        style = (Style){12, true, PURE_WHITE, ALIGN_MIDDLE};
        float width = fmaxf(typeset_width(canvas, style, count.text) + 12, 22);
        Box badge = {box.x + box.width + 3 - width, box.y - 5, width, 18};
        canvas_plate(canvas, badge, (Plate){9, INK});
        typeset_line(canvas, badge, style, count.text);
    }
    return take_click(ui, touch);
}

static const char *option_name(const Option *option) {
    return option->name ? option->name : option->label;
}

static float option_width(Ui *ui, const Option *option) {
    if (option->art || option->swatch)
        return 32;
    return typeset_width(&ui->canvas, BOLD_STYLE(13), option->label) + (option->icon ? 20 : 0);
}

static void draw_option(Ui *ui, Box box, const Option *option) {
    Box content = box_about(box_middle(box), option_width(ui, option), box.height);
    if (option->icon) {
        canvas_icon(&ui->canvas, option->icon, cut_left(&content, 16), 16, INK);
        cut_left(&content, 4);
    }
    if (option->art)
        canvas_art(&ui->canvas, option->art, content, box.height > 44 ? box.height - 6 : 32);
    else if (option->swatch)
        canvas_plate(&ui->canvas, box_about(box_middle(box), 22, 22),
                     (Plate){11, option->swatch, INK, 1.5F});
    else
        typeset_line(&ui->canvas, content, BOLD_STYLE(13), option->label);
}

static bool choose_among(Ui *ui, const char *name, const Option *options, const Box *cells,
                         int count, int *chosen) {
    ControlId outer = ui->scope;
    ui->scope = ui_id(ui, name);
    int before = *chosen, entry = before >= 0 && before < count ? before : 0;
    for (int i = 0; i < count; i++) {
        const Option *option = &options[i];
        Box cell = cells[i];
        Touch touch = ui_control(
            ui, cell,
            (Control){option_name(option),
                      option->art || option->swatch ? option->label : option->help,
                      .on = i == before, .disabled = option->disabled, .passive = i != entry});
        if (i == before || touch.hovered)
            canvas_plate(&ui->canvas, cell,
                         i == before ? (Plate){9, PALE_SUN, INK} : (Plate){9, PAPER});
        ui_focus_ring(ui, touch, box_inset(cell, 1, 1), 9);
        draw_option(ui, cell, option);
        if (option->disabled)
            veil(ui, cell, 9);
        int step = touch.focused && !option->disabled
                       ? ui_take_key(ui, SDLK_RIGHT) - ui_take_key(ui, SDLK_LEFT)
                       : 0;
        if (take_click(ui, touch) || step) {
            int next = wrap_index(i + step, count);
            ui_focus(ui, ui_id(ui, option_name(&options[next])));
            ui->focus_shown |= step != 0;
            if (!step || !options[next].deliberate)
                *chosen = next;
        }
    }
    ui->scope = outer;
    return *chosen != before;
}

enum { MAX_OPTIONS = 64 };

bool ui_choice(Ui *ui, Box box, const char *name, const Option *options, int count, int *chosen) {
    ASSERT(count <= MAX_OPTIONS);
    canvas_plate(&ui->canvas, box, (Plate){12, WELL});
    box = box_inset(box, 3, 3);
    float spare = box.width;
    for (int i = 0; i < count; i++)
        spare -= option_width(ui, &options[i]);
    Box cells[MAX_OPTIONS];
    for (int i = 0; i < count; i++)
        cells[i] = cut_left(&box, option_width(ui, &options[i]) + spare / (float)count);
    return choose_among(ui, name, options, cells, count, chosen);
}

bool ui_choice_grid(Ui *ui, Box *flow, const char *name, const Option *options, int count,
                    int columns, float height, int *chosen) {
    ASSERT(count <= MAX_OPTIONS);
    Box box = cut_top(flow, (float)divide_up(count, columns) * height + 6), cells[MAX_OPTIONS];
    canvas_plate(&ui->canvas, box, (Plate){12, WELL});
    box = box_inset(box, 3, 3);
    float width = box.width / (float)columns;
    for (int i = 0; i < count; i++) {
        int row = i / columns, column = i % columns;
        cells[i] = (Box){box.x + (float)column * width, box.y + (float)row * height, width, height};
    }
    return choose_among(ui, name, options, cells, count, chosen);
}

bool ui_checkbox(Ui *ui, Box box, const char *label, bool *checked) {
    Touch touch = ui_control(ui, box, (Control){label, .on = *checked});
    Box mark = box_about(box_middle(cut_left(&box, 20)), 20, 20);
    canvas_plate(&ui->canvas, mark, (Plate){5, PURE_WHITE, SOFT_INK});
    if (*checked)
        canvas_plate(&ui->canvas, box_inset(mark, 4, 4), (Plate){3, GREEN});
    ui_focus_ring(ui, touch, mark, 5);
    cut_left(&box, 8);
    typeset_line(&ui->canvas, box, BODY_STYLE, label);
    *checked ^= touch.clicked;
    return take_click(ui, touch);
}

bool ui_disclosure(Ui *ui, Box *flow, Style style, const char *label, bool *open) {
    Box row = cut_top(flow, 28);
    Touch touch = ui_control(ui, row, (Control){label, .on = *open});
    *open ^= take_click(ui, touch);
    ui_focus_ring(ui, touch, row, 4);
    canvas_wedge(&ui->canvas, cut_left(&row, 12), *open ? 0.25F : 0, INK);
    cut_left(&row, 5);
    typeset_line(&ui->canvas, row, style, label);
    return *open;
}

bool ui_switch(Ui *ui, Box *flow, const char *label, const char *help, bool on) {
    float width = flow->width - 52;
    float height = 18 + typeset_height(&ui->canvas, width, HELP_STYLE, help);
    Box box = cut_top(flow, fmaxf(height + 8, CONTROL_HEIGHT));
    Touch touch = ui_control(ui, box, (Control){label, .on = on});
    Box words = {box.x, roundf(box_middle(box).y - height / 2), width};
    typeset_line(&ui->canvas, cut_top(&words, 18), BOLD_STYLE(14), label);
    typeset_wrapped(&ui->canvas, words, HELP_STYLE, help);
    Box track = box_about(box_middle(cut_right(&box, 42)), 42, 24);
    canvas_plate(&ui->canvas, track, on ? (Plate){12, GREEN} : (Plate){12, WELL, SOFT_INK, 2});
    canvas_plate(&ui->canvas, (Box){track.x + (on ? 22 : 4), track.y + 4, 16, 16},
                 (Plate){8, on ? PURE_WHITE : SOFT_INK});
    ui_focus_ring(ui, touch, track, 12);
    return take_click(ui, touch);
}

static Label range_text(const Range *range, double value) {
    return range->text ? label("%s", range->text) : label_value(value, range->unit);
}

// In strides.
static double take_slider_key(Ui *ui) {
    static const struct {
        SDL_Keycode key;
        double move;
    } keys[] = {{SDLK_LEFT, -1},      {SDLK_DOWN, -1},   {SDLK_RIGHT, 1},    {SDLK_UP, 1},
                {SDLK_PAGEDOWN, -10}, {SDLK_PAGEUP, 10}, {SDLK_HOME, -1e12}, {SDLK_END, 1e12}};
    for (size_t i = 0; i < SDL_arraysize(keys); i++)
        if (ui_take_key(ui, keys[i].key))
            return keys[i].move;
    return 0;
}

bool ui_drag(Ui *ui, Box box, Range range, double stride, double *value, Touch *touch) {
    *touch = ui_control(ui, box,
                        (Control){range.label, .value = range_text(&range, *value).text,
                                  .disabled = range.disabled});
    double move = touch->focused && !range.disabled ? take_slider_key(ui) : 0,
           wanted = *value + move * stride;
    if (touch->pressed || (touch->held && ui->input.kind == INPUT_MOVE)) {
        double share = (ui->pointer.x - box.x - KNOB_SIZE / 2) / (box.width - KNOB_SIZE);
        wanted = range.min + share * (range.max - range.min);
    } else if (move == 0) {
        return false;
    }
    wanted = CLAMP(round(wanted / range.step) * range.step, range.min, range.max);
    bool changed = fabs(wanted - *value) > range.step / 100;
    *value = wanted;
    return changed;
}

void ui_knob(Ui *ui, Point at, Touch touch) {
    Box knob = box_about((Point){roundf(at.x), roundf(at.y)}, KNOB_SIZE, KNOB_SIZE);
    canvas_plate(&ui->canvas, knob, (Plate){KNOB_SIZE, WHITE, INK, 2});
    ui_focus_ring(ui, touch, knob, KNOB_SIZE);
}

bool ui_slider(Ui *ui, Box *flow, Range range, double *value, float spare) {
    Box top = cut_top(flow, spare > 0 ? 26 : 19), bar = cut_top(flow, SLIDER_HEIGHT);
    Touch touch;
    bool changed = ui_drag(ui, bar, range, range.step, value, &touch);
    cut_right(&top, spare);
    typeset_line(&ui->canvas, top, BOLD_STYLE(14), range.label);
    typeset_line(&ui->canvas, top, (Style){14, true, DEEP_GREEN, ALIGN_RIGHT},
                 range_text(&range, *value).text);

    double share = range.max > range.min ? (*value - range.min) / (range.max - range.min) : 0;
    Box track = box_about(box_middle(bar), bar.width, 6), filled = bar;
    filled.width = KNOB_SIZE / 2 + (float)CLAMP(share, 0, 1) * (bar.width - KNOB_SIZE);
    canvas_plate(&ui->canvas, track, (Plate){3, LINE});
    Box clip = canvas_narrow(&ui->canvas, filled);
    canvas_plate(&ui->canvas, track, (Plate){3, GREEN});
    canvas_clip(&ui->canvas, clip);
    ui_knob(ui, (Point){bar.x + filled.width, box_middle(bar).y}, touch);
    if (range.disabled)
        veil(ui, bar, 0);
    return changed;
}

void ui_heading(Ui *ui, Box *flow, const char *title) {
    Label capitals = language_in_capitals(title);
    ui_line(ui, cut_top(flow, 16), (Style){12, true, SOFT_INK, .spacing = 0.07F}, capitals.text);
    cut_top(flow, 8);
}

void ui_badge(Ui *ui, Box *row, const char *text) {
    Style style = {12, true, DEEP_GREEN, ALIGN_MIDDLE};
    Box box = cut_right(row, typeset_width(&ui->canvas, style, text) + 16);
    box = box_about(box_middle(box), box.width, 20);
    canvas_plate(&ui->canvas, box, (Plate){10, PALE_GREEN});
    ui_line(ui, box, style, text);
    cut_right(row, 6);
}

void ui_about(Ui *ui, Box *flow, const char *text) {
    float least = flow->y + 2 * line_height(HELP_STYLE);
    ui_text(ui, flow, HELP_STYLE, text);
    flow->y = fmaxf(flow->y, least);
}

void ui_reason(Ui *ui, Box *flow, const char *text) {
    if (!text[0])
        return;
    Box words = *flow;
    Box icon = cut_left(&words, 21);
    canvas_icon(&ui->canvas, "lock", (Box){icon.x, icon.y, 15, 18}, 15, BROWN);
    ui_text(ui, &words, (Style){13, true, BROWN}, text);
    flow->y = words.y + 8;
}

void ui_message(Ui *ui, Box *flow, Level level, const char *text) {
    if (!text[0])
        return;
    Label translated = translate_message(text);
    text = language_messages() ? translated.text : text;
    Style style = {13, .colour = level == LEVEL_ERROR ? DEEP_RED : INK};
    float height = typeset_height(&ui->canvas, flow->width - 48, style, text);
    Box box = cut_top(flow, height + 18);
    canvas_plate(&ui->canvas, box, (Plate){10, level == LEVEL_ERROR ? PALE_RED : PALE_SUN});
    box = box_inset(box, 10, 9);
    Box icon = cut_left(&box, 28);
    canvas_icon(&ui->canvas, level == LEVEL_INFO ? "help" : "warning",
                (Box){icon.x, icon.y, 20, 18}, 20, style.colour);
    ui_text(ui, &box, style, text);
    cut_top(flow, 12);
}

void ui_link(Ui *ui, Box *flow, Style style, const char *text, const char *url) {
    style.bold = true;
    style.colour = DEEP_GREEN;
    Box box = *flow;
    box.width = fminf(typeset_width(&ui->canvas, style, text), flow->width);
    box.x += (flow->width - box.width) * (float)style.align / 2;
    ui_text(ui, flow, style, text);
    box.height = flow->y - box.y;
    Touch touch = ui_control(ui, box, (Control){text, url});
    ui_focus_ring(ui, touch, box, 2);
    canvas_fill(&ui->canvas, (Box){box.x, flow->y - 2, box.width, 1}, DEEP_GREEN);
    if (take_click(ui, touch))
        SDL_OpenURL(url);
}
