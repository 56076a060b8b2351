// Draws trails and density, on one overlay texture that is painted again only when they change.
#pragma once

#include "core/traces.h"
#include "desktop/draw/overlay_texture.h"
#include "desktop/map/view.h"

// Within the canvas's clip.
void tracing_draw(OverlayTexture *overlay, Canvas *canvas, const View *view, const Traces *traces);
