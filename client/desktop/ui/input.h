// One thing that the user did, in the layout's points.
#pragma once

#include <SDL.h>

#include "core/geometry.h"

typedef enum {
    INPUT_NONE,
    INPUT_MOVE, // The pointer moved, or left the window.
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_KEY,
    INPUT_KEY_UP,
    INPUT_TEXT, // What a key, or an input method, typed.
    INPUT_BLUR, // The window has lost the keyboard.
} InputKind;

typedef struct {
    InputKind kind;
    Point at;    // Of a move, a press or a release.
    int button;  // As SDL numbers them.
    int clicks;  // 2 for a double click.
    Point wheel; // Notches, rightwards and upwards.
    SDL_Keycode key;
    bool repeat, control, shift;
    char text[SDL_TEXTINPUTEVENT_TEXT_SIZE];
} Input;
