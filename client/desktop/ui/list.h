// The rows of a list in a dialog: an icon, two lines of words, and buttons.
#pragma once

#include "desktop/ui/widgets.h"

// It is a scope for its buttons. They are taken off its `room`, and list_row_end() puts the words
// in what is left.
typedef struct {
    Box room;
    ControlId outer;
} ListRow;

ListRow list_row_begin(Ui *ui, Box *flow, const char *icon, const char *key);
void list_row_end(Ui *ui, ListRow *row, const char *title, const char *help);

// Takes room off a row's right for a button with this label, unless NULL, and so many icons. They
// are then laid from the left, which is how the Tab key should meet them.
Box list_row_buttons(Ui *ui, Box *row, const char *wide, int icons);
