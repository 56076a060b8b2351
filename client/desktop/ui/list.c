#include "desktop/ui/list.h"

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
