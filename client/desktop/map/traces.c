#include "desktop/map/traces.h"

#include "common/memory.h"
#include "core/blend.h"

#define LONGEST_STRIDE 100.0F // Terrain pixels. A longer one went over the seam of a wrapped world.
#define TRAIL_WIDTH 1.7F      // Points.

enum { MOST_STRIDES = 8000 }; // In all. A crowd's trails are shorter, to be quick and legible.

// From clear, through yellow, to deep red.
static Colour heat(float share) {
    Colour red = (Colour)mix(255, 214, share), green = (Colour)mix(226, 30, share),
           blue = (Colour)mix(80, 60, share);
    return colour_faded(0xff000000 | red << 16 | green << 8 | blue, 0.78F * fminf(3 * share, 1));
}

static void paint_density(SDL_Surface *overlay, const View *view, const Traces *traces) {
    Colour colours[256];
    for (int i = 0; i < 256; i++)
        colours[i] = heat((float)i / 255);
    Cells cells = {traces->density, traces->side, (float)view->world.w / (float)traces->side};
    float *blended = NEW(float, overlay->w);
    for (int y = 0; y < overlay->h; y++) {
        if (!blend_row(cells, -view->world.x, y - view->world.y, overlay->w, blended))
            continue;
        Colour *row = surface_row(overlay, y);
        for (int x = 0; x < overlay->w; x++)
            row[x] = colours[CLAMP((int)blended[x], 0, 255)];
    }
    free(blended);
}

// The pale edge is a wider line under the others, which shows them on ground of their own colour.
static void paint_trails(SDL_Surface *overlay, const View *view, const Traces *traces, bool edge) {
    int most = MIN(MOST_STRIDES / MAX(traces->count, 1), TRAIL_POINTS);
    float width = (edge ? 2 : 1) * TRAIL_WIDTH * view->density;
    for (const Trail *trail = traces->trails; trail < traces->trails + traces->count; trail++) {
        Colour colour =
            edge ? colour_faded(WHITE, 0.7F) : view->tables->species[trail->species].colour;
        for (int i = 1; i < MIN(trail->count, most); i++)
            if (distance_between(trail->points[i - 1], trail->points[i]) < LONGEST_STRIDE)
                surface_line(overlay, view_place(view, trail->points[i - 1]),
                             view_place(view, trail->points[i]), width,
                             colour_faded(colour, 1 - 0.85F * (float)i / (float)most));
    }
}

void tracing_draw(OverlayTexture *overlay, Canvas *canvas, const View *view, const Traces *traces) {
    SDL_Rect area = canvas_pixels(canvas, canvas->clip);
    if (!(traces->had_trails || traces->had_density) || SDL_RectEmpty(&area))
        return;
    View on_overlay = view_within(*view, area);
    SDL_Surface *surface =
        OVERLAY_TEXTURE_REPAINT(overlay, canvas, area, traces->changes, on_overlay.world.x,
                                on_overlay.world.y, view->scale);
    if (surface && traces->had_density)
        paint_density(surface, &on_overlay, traces);
    if (surface && traces->had_trails) {
        paint_trails(surface, &on_overlay, traces, true);
        paint_trails(surface, &on_overlay, traces, false);
    }
    overlay_texture_draw(overlay, canvas, area);
}
