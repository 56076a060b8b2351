// The desktop client's life: opening, one turn after another, and closing.
#pragma once

#include "desktop/app.h"

// Close the app even after a failure.
bool app_open(App *app, const WindowOptions *options, Error *err);
void app_close(App *app);

// Waits for something to happen, deals with it, and draws a frame if one is due.
void app_turn(App *app);

// Draws a frame now, and shows it.
void app_draw(App *app);
