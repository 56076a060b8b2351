// The window and its renderer, and SDL's events as the interface takes them.
#pragma once

#include <stdatomic.h>

#include "common/error.h"
#include "desktop/ui/input.h"

typedef struct {
    int width, height; // In points.
    float scale;       // Device pixels to a point, or 0 to go by the screen.
    bool software;     // Draw without the graphics card.
} WindowOptions;

// Owns the window, its renderer and its cursors.
typedef struct {
    SDL_Window *sdl;
    SDL_Renderer *renderer;
    bool accelerated;  // If so, showing a frame should wait for the screen.
    float scale;       // The system's units to a point.
    float usual_scale; // Before it is magnified.
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
    SDL_SystemCursor cursor;
    int modifiers;
    bool repeating; // Whether the last key was a repeat, and so any text that follows.
    atomic_bool woken;
} Window;

// Starts SDL too. Close the window even after a failure.
bool window_open(Window *window, const WindowOptions *options, Error *err);
void window_close(Window *window);

// From any thread: ends a wait for events.
void window_wake(void *window);

// The window's area in points, and its device pixels to a point.
Box window_measure(const Window *window, float *density);

// Makes everything so many times its usual size, as far as that fits the screen.
void window_magnify(Window *window, float times);

double window_frame_seconds(const Window *window);
void window_toggle_full_screen(Window *window);
void window_set_cursor(Window *window, SDL_SystemCursor cursor);

// INPUT_NONE if the event is not one of the user's.
Input window_translate(Window *window, const SDL_Event *event);
