// Draws trails and density, on one film that is painted again only when they change.
#pragma once

#include "core/traces.h"
#include "desktop/draw/film.h"
#include "desktop/map/view.h"

// Within the canvas's clip.
void tracing_draw(Film *film, Canvas *canvas, const View *view, const Traces *traces);
