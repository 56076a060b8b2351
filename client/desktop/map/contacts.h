// Arrows from each animal that gave the disease to the one that caught it.
#pragma once

#include "core/session.h"
#include "desktop/map/view.h"

void contacts_draw(Canvas *canvas, const View *view, Session *session);

bool contacts_show_chain(Session *session); // Of the selected animal. Dots would bury it.
