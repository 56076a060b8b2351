#include "desktop/ui/ui.h"

#include <xxhash.h>

#include "common/memory.h"
#include "common/text.h"

#define TIP_SECONDS 0.6
#define TIP_WIDTH 280.0F

void ui_free(Ui *ui) {
    canvas_free(&ui->canvas);
    typing_free(&ui->typing);
    free(ui->placed);
    json_decref(ui->description);
}

static ControlId control_under(const Ui *ui, Point point) {
    for (int i = ui->placed_count - 1; i >= 0 && ui->placed[i].layer == ui->top_layer; i--)
        if (box_holds(ui->placed[i].seen, point))
            return ui->placed[i].id;
    return 0;
}

static void move_focus(Ui *ui, int direction) {
    int count = ui->placed_count, from = direction > 0 ? -1 : count;
    for (int i = 0; i < count; i++)
        if (ui->placed[i].id && ui->placed[i].id == ui->focus[ui->top_layer])
            from = i;
    for (int step = 1; step <= count; step++) {
        const Placed *next = &ui->placed[wrap_index(from + step * direction, count)];
        if (next->layer == ui->top_layer && !next->passive) {
            ui->focus[ui->top_layer] = next->id;
            break;
        }
    }
    ui->focus_shown = ui->focus_moved = true;
}

void ui_begin(Ui *ui, const Input *input, bool draw) {
    ui->input = *input;
    if (input->kind == INPUT_MOVE || input->kind == INPUT_PRESS || input->kind == INPUT_RELEASE)
        ui->pointer = input->at;
    ControlId hot = control_under(ui, ui->pointer);
    if (hot != ui->hot)
        ui->tip_due = ui->now + TIP_SECONDS;
    if (input->kind >= INPUT_PRESS)
        ui->tip_due = INFINITY;
    ui->hot = hot;
    if (input->kind == INPUT_PRESS) {
        ui->focus_shown = false;
        ui->active = input->button == SDL_BUTTON_LEFT ? hot : ui->active;
    }
    ui->focus_moved = false;
    if (input->kind == INPUT_KEY && input->key == SDLK_TAB) {
        move_focus(ui, input->shift ? -1 : 1);
        ui->input.kind = INPUT_NONE;
    }

    ui->placed_count = ui->layer = 0;
    ui->scope = 0;
    ui->unsettled = false;
    ui->tip[0] = '\0';
    ui->cursor = SDL_SYSTEM_CURSOR_ARROW;
    ui->canvas.dry = !draw;
    canvas_clip(&ui->canvas, ui->window);
    if (ui->description && draw)
        json_object_update_new(ui->description,
                               json_pack("{s[] s[] s[]}", "controls", "texts", "shortened"));
    ui->canvas.shortened = draw ? json_object_get(ui->description, "shortened") : NULL;
}

static void draw_tip(Ui *ui) {
    Style style = {13, .colour = PURE_WHITE};
    float width = fminf(ceilf(typeset_width(&ui->canvas, style, ui->tip)), TIP_WIDTH);
    Box box = {ui->pointer.x - 8, ui->pointer.y + 22, width + 18,
               typeset_height(&ui->canvas, width, style, ui->tip) + 10};
    box.x = CLAMP(box.x, 4, ui->window.width - box.width - 4);
    if (box.y + box.height > ui->window.height - 4)
        box.y = ui->pointer.y - box.height - 22;
    canvas_plate(&ui->canvas, box, (Plate){8, INK});
    box = box_inset(box, 9, 5);
    ui_text(ui, &box, style, ui->tip);
}

void ui_end(Ui *ui) {
    if ((ui->input.kind == INPUT_RELEASE && ui->input.button == SDL_BUTTON_LEFT) ||
        ui->input.kind == INPUT_BLUR)
        ui->active = 0;
    ui->unsettled |= ui->top_layer != ui->layer;
    ui->top_layer = ui->layer;
    for (int layer = ui->layer + 1; layer < MAX_LAYERS; layer++)
        ui->focus[layer] = 0;
    ui->unsettled |= control_under(ui, ui->pointer) != ui->hot;
    if (ui->tip[0] && ui->now >= ui->tip_due)
        draw_tip(ui);
}

ControlId ui_id(const Ui *ui, const char *name) {
    return XXH3_64bits_withSeed(name, strlen(name), ui->scope);
}

// The list, if this pass is being described.
static json_t *described(const Ui *ui, const char *list) {
    return ui->canvas.dry ? NULL : json_object_get(ui->description, list);
}

static void place(Ui *ui, ControlId id, Box box, bool passive) {
    RESERVE(ui->placed, ui->placed_capacity, ui->placed_count + 1);
    ui->placed[ui->placed_count++] =
        (Placed){id, box_overlap(box, ui->canvas.clip), ui->layer, passive};
}

void ui_block(Ui *ui, Box box) {
    place(ui, 0, box, true);
}

static void describe(Ui *ui, Box box, const Control *control, bool focused) {
    SDL_Rect seen = canvas_pixels(&ui->canvas, box_overlap(box, ui->canvas.clip));
    json_array_append_new(described(ui, "controls"),
                          json_pack("{ss s[iiii] sb sb sb ss*}", "name", control->name, "box",
                                    seen.x, seen.y, seen.w, seen.h, "on", control->on, "disabled",
                                    control->disabled, "focused", focused, "value",
                                    control->value));
}

Touch ui_control(Ui *ui, Box box, Control control) {
    Touch touch = {ui_id(ui, control.name)};
    place(ui, touch.id, box, control.passive);
    if (!ui_is_live(ui))
        return touch;

    bool left = ui->input.button == SDL_BUTTON_LEFT, active = ui->active == touch.id;
    touch.pressed = active && left && ui->input.kind == INPUT_PRESS;
    if (touch.pressed)
        ui_focus(ui, touch.id);
    // A disabled control keeps the focus, which a keyboard user would otherwise lose.
    touch.focused = ui->focus[ui->layer] == touch.id;
    touch.hovered = ui->hot == touch.id && (active || !ui->active);
    if (touch.focused)
        ui->focus_box = box;
    if (touch.hovered && control.tip)
        TEXT_COPY(ui->tip, control.tip);
    if (described(ui, "controls"))
        describe(ui, box, &control, touch.focused);
    if (control.disabled && !control.explains)
        return (Touch){touch.id, .focused = touch.focused};

    touch.held = active;
    bool released = active && left && ui->input.kind == INPUT_RELEASE;
    bool keyed = touch.focused && ui->focus_shown && ui->input.kind == INPUT_KEY &&
                 !ui->input.repeat && (ui->input.key == SDLK_RETURN || ui->input.key == SDLK_SPACE);
    touch.clicked = (released && touch.hovered) || keyed;
    if (touch.hovered)
        ui->cursor = control.disabled ? SDL_SYSTEM_CURSOR_NO : SDL_SYSTEM_CURSOR_HAND;
    return touch;
}

bool ui_take_key(Ui *ui, SDL_Keycode key) {
    bool taken = ui_is_live(ui) && ui->input.kind == INPUT_KEY && ui->input.key == key;
    if (taken)
        ui->input.kind = INPUT_NONE;
    return taken;
}

void ui_focus(Ui *ui, ControlId id) {
    ui->focus[ui->layer] = id;
}

void ui_focus_ring(Ui *ui, Touch touch, Box box, float radius) {
    if (touch.focused && ui->focus_shown)
        canvas_plate(&ui->canvas, box_inset(box, -4, -4), (Plate){radius + 4, 0, FOCUS_BLUE, 3});
}

static int find_memo(const Ui *ui, ControlId id) {
    int index = MAX_MEMOS - 1;
    while (index >= 0 && ui->memos[index].id != id)
        index--;
    return index;
}

float ui_recall(Ui *ui, ControlId id) {
    int index = find_memo(ui, id);
    return index < 0 ? 0 : ui->memos[index].value;
}

void ui_keep(Ui *ui, ControlId id, float value) {
    if (fabsf(ui_recall(ui, id) - value) < 0.01F)
        return;
    int index = find_memo(ui, id);
    if (index < 0) // The oldest makes way.
        index = ui->next_memo = (ui->next_memo + 1) % MAX_MEMOS;
    ui->memos[index].id = id;
    ui->memos[index].value = value;
    ui->unsettled = true;
}

static void describe_text(Ui *ui, const char *text) {
    if (described(ui, "texts") && text[0])
        json_array_append_new(described(ui, "texts"), json_string(text));
}

void ui_line(Ui *ui, Box box, Style style, const char *text) {
    typeset_line(&ui->canvas, box, style, text);
    describe_text(ui, text);
}

void ui_text(Ui *ui, Box *flow, Style style, const char *text) {
    cut_top(flow, typeset_wrapped(&ui->canvas, *flow, style, text));
    describe_text(ui, text);
}
