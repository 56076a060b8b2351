// The heart of an immediate-mode interface: which control has the pointer, and which the keyboard.
//
// The whole interface is described afresh in each pass, and a pass has one input at most, so no
// click is lost however quickly they come. Only the last pass before a frame is shown draws. What
// lies under the pointer, and how tall each card is, are known from the pass before.
#pragma once

#include <jansson.h>

#include "desktop/draw/typeset.h"
#include "desktop/ui/typing.h"

enum { MAX_LAYERS = 4, MAX_MEMOS = 128, TIP_BYTES = 256 };

typedef uint64_t ControlId;

typedef struct {
    const char *name; // As a user would call it. No two in one scope have the same.
    const char *tip;
    const char *value;
    bool on, disabled;
    bool explains; // Though disabled, it takes clicks, so that the user can be told why.
    bool passive;  // The Tab key passes it by.
} Control;

// What is happening to a control in this pass.
typedef struct {
    ControlId id;
    bool hovered, focused;
    bool pressed, held; // With the left button.
    bool clicked;       // Or worked from the keyboard.
} Touch;

typedef struct {
    ControlId id;
    Box seen;
    int layer;
    bool passive;
} Placed;

// Owns its canvas and its lists. Starts as {0}.
typedef struct {
    Canvas canvas;
    Box window;
    double now;
    Input input; // Whoever uses it up clears it.
    Point pointer;

    ControlId scope; // Mixed into each id, to tell rows and dialogs apart.
    int layer;       // Each dialog starts a new one, and only the topmost can be used.
    int top_layer;
    Placed *placed;
    int placed_count, placed_capacity;
    ControlId hot, active, focus[MAX_LAYERS];
    bool focus_shown; // Whether the keyboard was used more lately than the pointer.
    bool focus_moved;
    Box focus_box;

    struct {
        ControlId id;
        float value;
    } memos[MAX_MEMOS];
    int next_memo;
    bool unsettled; // A size has changed, so another pass is needed.

    ControlId edited; // The text field that the next two are about.
    Typing typing;
    float text_scroll;

    SDL_SystemCursor cursor;
    char tip[TIP_BYTES];
    double tip_due;

    json_t *description; // Unless NULL, a map that each pass fills with "controls", "texts" and
                         // "shortened".
} Ui;

void ui_free(Ui *ui);

void ui_begin(Ui *ui, const Input *input, bool draw);
void ui_end(Ui *ui);

ControlId ui_id(const Ui *ui, const char *name);

// Says that a control is here, over any that came before it.
Touch ui_control(Ui *ui, Box box, Control control);

// Keeps the pointer from whatever is under the box.
void ui_block(Ui *ui, Box box);

// Whether the controls that are now being described can be used.
static inline bool ui_is_live(const Ui *ui) {
    return ui->layer == ui->top_layer;
}

// Uses the input up, if it is this key.
bool ui_take_key(Ui *ui, SDL_Keycode key);

void ui_focus(Ui *ui, ControlId id);

// Draws a ring round a control if it has the focus, and the keyboard is in use.
void ui_focus_ring(Ui *ui, Touch touch, Box box, float radius);

// A number that is kept from pass to pass. It starts as 0.
float ui_recall(Ui *ui, ControlId id);
void ui_keep(Ui *ui, ControlId id, float value);

// Each draws text, and adds it to the description. The second takes its room off the top of `flow`.
void ui_line(Ui *ui, Box box, Style style, const char *text);
void ui_text(Ui *ui, Box *flow, Style style, const char *text);
