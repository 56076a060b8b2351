#include "desktop/ui/frames.h"

#include <assert.h>

#include "core/sentences.h"

#define WHEEL_POINTS 60.0F
#define TITLE_HEIGHT 56.0F

Card card_begin(Ui *ui, const char *name, Box room, float place, float padding, Plate plate) {
    Card card = {.id = ui_id(ui, name), .padding = padding};
    float height = ui_recall(ui, card.id);
    card.box = (Box){room.x, roundf(room.y + place * (room.height - height)), room.width, height};
    card.flow = box_inset(card.box, padding, padding);
    canvas_plate(&ui->canvas, card.box, plate);
    ui_block(ui, card.box);
    return card;
}

void card_end(Ui *ui, const Card *card) {
    ui_keep(ui, card->id, card->flow.y + card->padding - card->box.y);
}

Scroll scroll_begin(Ui *ui, const char *name, Box box, Point padding) {
    Scroll scroll = {
        .box = box, .id = ui_id(ui, name), .padding = padding, .first_placed = ui->placed_count};
    scroll.offset = ui_recall(ui, scroll.id);
    scroll.outer_clip = canvas_narrow(&ui->canvas, box);
    scroll.flow = box_inset(box, padding.x, padding.y);
    scroll.flow.y -= scroll.offset;
    return scroll;
}

// The offset that brings the control with the focus into view, if the keyboard has just moved to
// it.
static float follow_focus(const Ui *ui, const Scroll *scroll, float offset) {
    for (int i = scroll->first_placed; ui->focus_moved && i < ui->placed_count; i++) {
        if (ui->placed[i].id != ui->focus[ui->layer])
            continue;
        Box wanted = box_inset(ui->focus_box, 0, -36);
        float above = wanted.y - scroll->box.y, below = above + wanted.height - scroll->box.height;
        return offset + (above < 0 ? above : fmaxf(below, 0));
    }
    return offset;
}

// Returns the offset, which dragging the bar changes.
static float scroll_bar(Ui *ui, const Scroll *scroll, float height, float offset) {
    Box track = scroll->box;
    track = box_inset(cut_right(&track, 12), 0, 6);
    float length = fmaxf(track.height * scroll->box.height / height, 24);
    float per_point = (height - scroll->box.height) / fmaxf(track.height - length, 1);
    Box thumb = {track.x + 3, track.y + scroll->offset / per_point, 6, roundf(length)};
    ControlId outer = ui->scope;
    ui->scope = scroll->id;
    Touch touch = ui_control(ui, track, (Control){"Scroll", .passive = true});
    ui->scope = outer;
    canvas_plate(&ui->canvas, thumb,
                 (Plate){3, touch.hovered || touch.held ? colour_faded(SEPIA, 0.6F) : LINE});

    float along = ui->pointer.y - thumb.y; // Where the thumb was taken hold of.
    if (touch.pressed)
        ui_keep(ui, touch.id, along >= 0 && along <= length ? along : length / 2);
    return touch.held ? (ui->pointer.y - ui_recall(ui, touch.id) - track.y) * per_point : offset;
}

float scroll_end(Ui *ui, const Scroll *scroll) {
    float height = scroll->flow.y + scroll->padding.y + scroll->offset - scroll->box.y;
    float most = fmaxf(height - scroll->box.height, 0);
    float offset = follow_focus(ui, scroll, scroll->offset);
    if (ui_is_live(ui) && ui->input.kind == INPUT_WHEEL && box_holds(scroll->box, ui->pointer))
        offset -= ui->input.wheel.y * WHEEL_POINTS;
    if (ui->layer > 0) // Beside the map, these keys belong to the controls.
        offset += (float)(ui_take_key(ui, SDLK_PAGEDOWN) - ui_take_key(ui, SDLK_PAGEUP)) *
                  scroll->box.height;
    if (most > 0.5F)
        offset = scroll_bar(ui, scroll, height, offset);
    ui_keep(ui, scroll->id, roundf(CLAMP(offset, 0, most)));
    canvas_clip(&ui->canvas, scroll->outer_clip);
    return height;
}

Scroll card_scroll_begin(Ui *ui, const Card *card, Box room) {
    ControlId outer = ui->scope;
    ui->scope = card->id;
    float most = fmaxf(room.y + room.height - card->padding - card->flow.y, 0);
    Box box = {card->box.x, card->flow.y, card->box.width,
               fminf(ui_recall(ui, ui_id(ui, "Height")), most)};
    Scroll scroll = scroll_begin(ui, "Contents", box, (Point){card->padding, 0});
    ui->scope = outer;
    return scroll;
}

void card_scroll_end(Ui *ui, Card *card, const Scroll *scroll) {
    ControlId outer = ui->scope;
    ui->scope = card->id;
    ui_keep(ui, ui_id(ui, "Height"), scroll_end(ui, scroll));
    ui->scope = outer;
    cut_top(&card->flow, scroll->box.height);
    card_end(ui, card);
}

Dialog dialog_begin(Ui *ui, const char *title, float width) {
    return dialog_begin_with_foot(ui, title, width, 0);
}

Dialog dialog_begin_with_foot(Ui *ui, const char *title, float width, float foot) {
    assert(ui->layer + 1 < MAX_LAYERS);
    ui->layer++;
    ui->scope = 0;
    ui->scope = ui_id(ui, title);
    canvas_fill(&ui->canvas, ui->window, colour_faded(INK, 0.45F));
    Box box = box_about(box_middle(ui->window), fminf(width, ui->window.width - 20),
                        fminf(ui_recall(ui, ui->scope), ui->window.height - 20));
    box.x = roundf(box.x);
    box.y = roundf(box.y);
    canvas_plate(&ui->canvas, box, (Plate){20, PAPER, .lift = 16});

    Box top = cut_top(&box, TITLE_HEIGHT);
    top = (Box){top.x + 22, top.y + 14, top.width - 36, CONTROL_HEIGHT};
    Dialog dialog = {
        .closed = ui_button_right(ui, &top, (Button){say("common.close"), "close", LOOK_BARE})};
    ui_line(ui, top, NAME_STYLE(21), title);
    cut_bottom(&box, 16);
    dialog.foot = box_inset(cut_bottom(&box, foot), 22, 0);
    dialog.scroll = scroll_begin(ui, "Contents", box, (Point){22, 6});
    dialog.flow = dialog.scroll.flow;
    return dialog;
}

bool dialog_end(Ui *ui, Dialog *dialog) {
    dialog->scroll.flow = dialog->flow;
    ui_keep(ui, ui->scope,
            TITLE_HEIGHT + scroll_end(ui, &dialog->scroll) + dialog->foot.height + 16);
    return dialog->closed || ui_take_key(ui, SDLK_ESCAPE);
}

#define ROW_HEIGHT 54.0F

ListRow list_row_begin(Ui *ui, Box *flow, const char *icon, const char *key) {
    Box box = cut_top(flow, ROW_HEIGHT);
    cut_top(flow, 6);
    canvas_plate(&ui->canvas, box, (Plate){12, WHITE, LINE});
    ListRow row = {box_inset(box, 11, 8), ui->scope};
    ui->scope = ui_id(ui, key);
    if (icon)
        canvas_icon(&ui->canvas, icon, cut_left(&row.room, 20), 20, INK);
    cut_left(&row.room, icon ? 8 : 4);
    return row;
}

void list_row_end(Ui *ui, ListRow *row, const char *title, const char *help) {
    ui_line(ui, cut_top(&row->room, 20), BOLD_STYLE(15), title);
    ui_line(ui, row->room, HELP_STYLE, help);
    ui->scope = row->outer;
}

Box list_row_buttons(Ui *ui, Box *row, const char *wide, int icons) {
    float width =
        (float)icons * (CONTROL_HEIGHT + 3) + (wide ? ui_button_width(ui, &(Button){wide}) + 6 : 0);
    Box buttons = cut_right(row, width - 3);
    cut_right(row, 6);
    return buttons;
}
