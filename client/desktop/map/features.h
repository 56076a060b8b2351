// What lies on the ground under the animals: the scent's glow, zones and fences. And the captions
// that count what is in a zone, a nest or a pile.
#pragma once

#include "core/session.h"
#include "desktop/draw/overlay_texture.h"
#include "desktop/map/view.h"

// Owns its texture, and a reference to each list that was painted on it. Starts as {0}.
typedef struct {
    OverlayTexture overlay;
    Features painted;
    double changes;
} FeatureLayer;

void feature_layer_free(FeatureLayer *layer);
void feature_layer_draw(FeatureLayer *layer, Canvas *canvas, const View *view, Session *session);
void feature_captions_draw(Canvas *canvas, const View *view, Session *session);
