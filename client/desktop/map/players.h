// What is drawn for those who own and steer: rings, the steering mark, and names.
#pragma once

#include "desktop/map/veil.h"

void players_draw_under(Canvas *canvas, const View *view, Session *session, const Veil *veil);
void players_draw_names(Canvas *canvas, const View *view, Session *session, const Veil *veil);
