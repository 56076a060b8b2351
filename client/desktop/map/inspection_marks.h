// What the inspector draws on the map, round the selected animal.
#pragma once

#include "core/session.h"
#include "desktop/map/view.h"

// Under the animals: its view cone, and a line to its target.
void inspection_marks_draw_under(Canvas *canvas, const View *view, const Session *session);

// Over them: a labelled arrow for each rule, and with `dots`, one on each neighbour that it sees.
void inspection_marks_draw_over(Canvas *canvas, const View *view, const Session *session,
                                bool dots);
