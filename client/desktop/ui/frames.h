// What holds controls: cards, scrolling areas and dialogs. Each is as tall as what is taken off
// the top of its `flow` between its beginning and its end.
#pragma once

#include "desktop/ui/widgets.h"

#define CARD_PLATE ((Plate){16, PAPER, LINE, .lift = 5})

typedef struct {
    Box flow;
    Box box;
    ControlId id;
    float padding;
} Card;

// The card has the width of `room`, and lies at its top, middle or bottom for a `place` of 0, 0.5
// or 1.
Card card_begin(Ui *ui, const char *name, Box room, float place, float padding, Plate plate);
void card_end(Ui *ui, const Card *card);

typedef struct {
    Box flow;
    Box box, outer_clip;
    ControlId id;
    float offset;
    Point padding;
    int first_placed;
} Scroll;

Scroll scroll_begin(Ui *ui, const char *name, Box box, Point padding);
float scroll_end(Ui *ui, const Scroll *scroll); // Returns the height of the contents, with padding.

// The rest of a card, which scrolls if it would reach below `room`. The second also ends the card.
Scroll card_scroll_begin(Ui *ui, const Card *card, Box room);
void card_scroll_end(Ui *ui, Card *card, const Scroll *scroll);

typedef struct {
    Box flow;
    Box foot;
    Scroll scroll;
    bool closed;
} Dialog;

#define NARROW_DIALOG 400.0F
#define MEDIUM_DIALOG 620.0F
#define BROAD_DIALOG 1000.0F

// Until it is no longer described, nothing that came before it can be used.
Dialog dialog_begin(Ui *ui, const char *title, float width);
// The same, with a `foot` of this height that never scrolls away. Fill that after dialog_end().
Dialog dialog_begin_with_foot(Ui *ui, const char *title, float width, float foot);
bool dialog_end(Ui *ui, Dialog *dialog); // Returns whether the user closed it.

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
