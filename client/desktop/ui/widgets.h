// The small controls that every panel is made of. One that takes a `flow` takes the room that it
// needs off the top of that box.
#pragma once

#include "core/notices.h"
#include "desktop/ui/ui.h"

#define CONTROL_HEIGHT 36.0F
#define SLIDER_HEIGHT 22.0F
#define KNOB_SIZE 18.0F
#define DISABLED_OPACITY 0.38F

#define HELP_STYLE ((Style){13, false, SOFT_INK})
#define BODY_STYLE ((Style){15, false, INK})
#define BOLD_STYLE(size) ((Style){size, true, INK})
#define NAME_STYLE(size) ((Style){size, true, INK, .foreign = true})

static inline Style centred(Style style) {
    style.align = ALIGN_MIDDLE;
    return style;
}

typedef enum {
    LOOK_PLAIN,
    LOOK_WIDE, // Its label is at the left.
    LOOK_BARE, // Only an icon, with the label as its tip.
    LOOK_MAIN,
    LOOK_DANGER,
} Look;

typedef struct {
    const char *label, *icon;
    Look look;
    const char *name; // If the label alone does not say which it is.
    bool on, disabled;
    bool round;         // A circle, with only its icon.
    int size;           // Of its lettering: 14 by default.
    Colour ink;         // If not the look's own.
    Plate plate;        // Likewise.
    const char *reason; // Why it is not allowed, unless this is NULL or empty.
} Button;

bool ui_button(Ui *ui, Box box, Button button);

// Each takes room for the button, and a gap, off one end of a row.
bool ui_button_left(Ui *ui, Box *row, Button button);
bool ui_button_right(Ui *ui, Box *row, Button button);
float ui_button_width(Ui *ui, const Button *button);

// One of so many equal parts of a row, with gaps between them.
Box ui_cell(Box row, int index, int count);

// The same in a grid, asked for in order. Each `row` takes its room, and a gap, off the flow.
Box ui_grid_cell(Box *flow, Box *row, int index, int columns, float height);

typedef struct {
    const char *label, *help, *art;
    float art_size;
    int count; // Shown in a badge, unless 0.
    bool on;
    const char *reason; // As a button's, but it still takes clicks.
    const char *name;   // If the label alone does not say which it is.
} TileLook;

bool ui_tile(Ui *ui, Box box, TileLook tile);

typedef struct {
    const char *label, *help, *icon;
    const char *art; // Shown in place of the label.
    bool disabled;
    const char *name; // If the label alone does not say which it is.
    bool deliberate;  // The arrow keys only move to it, as choosing it in passing would do harm.
    Colour swatch;    // Shown in place of the label.
} Option;

// One of a few, side by side. Returns whether the user chose another.
bool ui_choice(Ui *ui, Box box, const char *name, const Option *options, int count, int *chosen);

// The same for many, in rows of this height.
bool ui_choice_grid(Ui *ui, Box *flow, const char *name, const Option *options, int count,
                    int columns, float height, int *chosen);

bool ui_checkbox(Ui *ui, Box box, const char *label, bool *checked);

// A heading that folds and unfolds what follows it. Returns `*open`.
bool ui_disclosure(Ui *ui, Box *flow, Style style, const char *label, bool *open);

// Returns whether the user flipped it. `help` may be empty.
bool ui_switch(Ui *ui, Box *flow, const char *label, const char *help, bool on);

typedef struct {
    const char *label, *unit;
    double min, max, step;
    const char *text; // How the value reads, if not as a number and a unit.
    bool disabled;
} Range;

// Each returns whether the user changed the value.
// The label and the value, above a track. `spare` is left free at the right of the first line.
bool ui_slider(Ui *ui, Box *flow, Range range, double *value, float spare);

// Only the workings of a slider, for a caller who draws it. The arrow keys move it by `stride`.
bool ui_drag(Ui *ui, Box box, Range range, double stride, double *value, Touch *touch);
void ui_knob(Ui *ui, Point at, Touch touch);

void ui_heading(Ui *ui, Box *flow, const char *title);
void ui_badge(Ui *ui, Box *row, const char *text); // At the row's right.

// Help that has room for two lines at least, so that nothing moves when it changes.
void ui_about(Ui *ui, Box *flow, const char *text);

// Each shows nothing if there is no text. A reason says why the controls by it are not allowed.
void ui_reason(Ui *ui, Box *flow, const char *text);
void ui_message(Ui *ui, Box *flow, Level level, const char *text);

// Text that opens in a browser.
void ui_link(Ui *ui, Box *flow, Style style, const char *text, const char *url);

typedef struct {
    const char *label, *placeholder;
    int most;   // Characters.
    bool first; // It takes the focus if nothing has it.
    bool code;  // Bold, and spaced out.
} TextField;

// Edits UTF-8 in a buffer of `capacity` bytes. Returns whether Enter was pressed in it.
bool ui_field(Ui *ui, Box *flow, TextField field, char *text, size_t capacity);

// The same for paragraphs. It grows with them.
void ui_text_area(Ui *ui, Box *flow, TextField field, char *text, size_t capacity);

// What those two share: the heading, the empty box and the focus; and the caret.
Touch text_field_begin(Ui *ui, Box *flow, TextField field, float height, char *text,
                       size_t capacity, Box *out);
void text_caret(Ui *ui, Box box);

// A user's text, which may be long and have line breaks, or be NULL.
void ui_paragraphs(Ui *ui, Box *flow, Style style, const char *text);
