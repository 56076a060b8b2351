// How much of each thing shows: to an animal's own senses, or while the user's own are picked out.
#pragma once

#include "core/session.h"
#include "desktop/draw/canvas.h"
#include "desktop/map/view.h"

// What the picture is limited to. It borrows its pointers.
typedef struct {
    Mirror *mirror;
    bool is_veiled;
    const Pose *eye; // Whose senses those are. With none, a game hides all but the players.
    float unsensed;  // The opacity of an animal beyond them.
    float others; // That of anything else there, and of others' animals while one's own are shown.
} Veil;

Veil veil_of(Session *session);

// How much shows, from 0 to 1, of an animal or, with NULL, of anything else that stands at a place.
float veil_opacity(const Veil *veil, Point at, const Pose *animal);

void veil_draw(Canvas *canvas, const View *view, const Veil *veil);
