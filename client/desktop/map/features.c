#include "desktop/map/features.h"

#include "common/memory.h"
#include "core/blend.h"
#include "core/translation.h"
#include "desktop/draw/legend.h"
#include "desktop/map/marks.h"

#define RAIL 2.2F            // Its width, in terrain pixels.
#define POST 1.9F            // Its radius.
#define LEAST_CAPTIONED 0.6F // Points to a terrain pixel, for a site to have a caption.

static const struct {
    const char *name;
    float opacity;
} scents[SCENT_KINDS] = {[SCENT_HOME] = {"home", 0.55F}, [SCENT_FOOD] = {"food", 0.9F}};

void feature_layer_free(FeatureLayer *layer) {
    overlay_texture_free(&layer->overlay);
    features_free(&layer->painted);
}

// The opacity of each of the glow's cells, in rows. The caller frees them.
static uint8_t *glow_opacities(const Features *features, int along, ScentKind kind) {
    uint8_t *cells = NEW(uint8_t, along *along *GLOW_SIDE *GLOW_SIDE);
    for (int n = 0; n < features_count(features, FEATURE_GLOW); n++) {
        const GlowTile *tile = features_glow(features, n);
        int left = (int)tile->number % along * GLOW_SIDE,
            top = (int)tile->number / along * GLOW_SIDE;
        for (int i = 0; top < along * GLOW_SIDE && i < GLOW_SIDE * GLOW_SIDE; i++) {
            float share =
                (float)((tile->levels[i] >> GLOW_BITS * kind) % GLOW_LEVELS) / (GLOW_LEVELS - 1);
            cells[(top + i / GLOW_SIDE) * along * GLOW_SIDE + left + i % GLOW_SIDE] =
                (uint8_t)(255 * scents[kind].opacity * share * share);
        }
    }
    return cells;
}

static void paint_glow(SDL_Surface *surface, const View *view, const Features *features, int size,
                       ScentKind kind) {
    uint8_t *opacities = glow_opacities(features, glow_tiles_along(size), kind);
    Cells cells = {opacities, glow_tiles_along(size) * GLOW_SIDE,
                   (float)glow_cell(size) * view->scale};
    Colour colour = legend_colour("scents", scents[kind].name) & 0xffffff;
    float *blended = NEW(float, surface->w);
    for (int y = 0; y < surface->h; y++) {
        Colour *row = surface_row(surface, y);
        if (blend_row(cells, -view->world.x, y - view->world.y, surface->w, blended))
            for (int x = 0; x < surface->w; x++)
                row[x] = colour_over((Colour)blended[x] << 24 | colour, row[x]);
    }
    free(blended);
    free(opacities);
}

// Along each row, every crossing of the outline goes in or out.
static void fill_zone(SDL_Surface *surface, const Point *corners, int count, Colour colour) {
    bool *crossings = NEW(bool, surface->w + 1);
    for (int y = 0; y < surface->h; y++) {
        float down = (float)y + 0.5F;
        bool any = false, inside = false;
        for (const Point *a = corners + count - 1, *b = corners; b < corners + count; a = b++) {
            if ((a->y > down) == (b->y > down))
                continue;
            float x = mix(a->x, b->x, (down - a->y) / (b->y - a->y));
            crossings[(int)CLAMP(x + 0.5F, 0, (float)surface->w)] ^= true;
            any = true;
        }
        for (int x = 0; any && x < surface->w; crossings[x++] = false)
            if ((inside ^= crossings[x]))
                surface_row(surface, y)[x] = colour_over(colour, surface_row(surface, y)[x]);
    }
    free(crossings);
}

static void paint_zone(SDL_Surface *surface, const View *view, const Zone *zone) {
    Colour colour = legend_colour("features", "zone");
    Point corners[MAX_ZONE_CORNERS];
    for (int i = 0; i < zone->count; i++)
        corners[i] = view_place(view, zone->corners[i]);
    fill_zone(surface, corners, zone->count, colour_faded(colour, 0.22F));
    for (int i = 0; i < zone->count; i++)
        surface_line(surface, corners[i], corners[(i + 1) % zone->count], 1.3F * view->density,
                     legend_colour("features", "boundary"));
}

// The posts hide the rails' ends.
static void paint_fences(SDL_Surface *surface, const View *view, const Features *features) {
    int count = features_count(features, FEATURE_FENCES);
    float unit = view->scale * symbol_growth(view->scale, view->density);
    float rim = fminf(2 * view->density, 1.6F * unit), post = 2 * POST * unit + rim / 2;
    Colour rail = legend_colour("features", "rail");
    for (int pale = 0; pale < 2; pale++)
        for (int i = 0; i < count; i++)
            surface_line(surface, view_place(view, features_fence(features, i)->from),
                         view_place(view, features_fence(features, i)->to),
                         RAIL * unit + (pale ? 0 : rim), pale ? rail : INK);
    Ink ink = {.fill = legend_colour("features", "post"), .line = INK, .line_width = rim / 2};
    for (int i = 0; i < 2 * count; i++) {
        const Fence *fence = features_fence(features, i / 2);
        Form top =
            form_ellipse(box_about(view_place(view, i % 2 ? fence->to : fence->from), post, post));
        form_paint(&top, &ink, surface, (SDL_Point){0});
    }
}

void feature_layer_draw(FeatureLayer *layer, Canvas *canvas, const View *view, Session *session) {
    Features lying = mirror_scene(&session->mirror)->features;
    lying.lists[FEATURE_SITES] = NULL; // Those are figures.
    SDL_Rect area = canvas_pixels(canvas, canvas->clip);
    if (features_same(&lying, &(Features){0}) || SDL_RectEmpty(&area))
        return;
    layer->changes += !features_same(&lying, &layer->painted);
    features_set(&layer->painted, &lying);
    View on_layer = view_within(*view, area);
    int hidden = lying.lists[FEATURE_GLOW] ? session->traces.hidden_scents : ~0;
    SDL_Surface *surface =
        OVERLAY_TEXTURE_REPAINT(&layer->overlay, canvas, area, layer->changes, hidden,
                                on_layer.world.x, on_layer.world.y, view->scale);
    for (ScentKind kind = 0; surface && kind < SCENT_KINDS; kind++)
        if (!(hidden & 1 << kind))
            paint_glow(surface, &on_layer, &lying, session->camera.size, kind);
    for (int i = 0; surface && i < features_count(&lying, FEATURE_ZONES); i++)
        paint_zone(surface, &on_layer, features_zone(&lying, i));
    if (surface)
        paint_fences(surface, &on_layer, &lying);
    overlay_texture_draw(&layer->overlay, canvas, area);
}

// Such as "Pen: 12". Among the herds' sample it is an estimate. In a game, it is only of
// the species that is scored.
static Label zone_caption(const Zone *zone, Aabb bounds, const Session *session) {
    const Motion *motion = &session->motion;
    const json_t *game = game_plan(&session->game);
    Species scored = tables_find_species(&session->mirror.tables, message_text(game, "species"));
    int inside = 0, stood_for = 0;
    for (int i = 0; i < motion->count; i++) {
        bool holds = (!game || motion->poses[i].species == scored) &&
                     zone_holds(zone, bounds, motion->poses[i].at);
        inside += holds;
        stood_for += holds ? motion->poses[i].weight : 0;
    }
    Label count = label_count(stood_for);
    return inside < stood_for ? SAY("map.zone_estimate", "name", translate_name("zone", zone->name),
                                    "count", count.text)
                              : SAY("map.zone_count", "name", translate_name("zone", zone->name),
                                    "count", count.text);
}

// It is `drop` points below a place in the world.
static void draw_caption(Canvas *canvas, const View *view, Point at, float drop, Label text) {
    Point place = view_place(view, at);
    marks_draw_caption(canvas, (Point){place.x / view->density, place.y / view->density + drop},
                       text.text, 1);
}

void feature_captions_draw(Canvas *canvas, const View *view, Session *session) {
    const Features *features = &mirror_scene(&session->mirror)->features;
    float point = view->density / view->scale; // In terrain pixels.
    for (int i = 0; i < features_count(features, FEATURE_ZONES); i++) {
        const Zone *zone = features_zone(features, i);
        Aabb bounds = zone_bounds(zone);
        Box seen =
            box_overlap(view->visible, (Box){bounds.left, bounds.top, bounds.right - bounds.left,
                                             bounds.bottom - bounds.top});
        Point top = {box_middle(seen).x, fmaxf(seen.y, fmaxf(view->visible.y, 0) + 26 * point)};
        if (seen.width > 0 && seen.height > 0)
            draw_caption(canvas, view, top, -14,
                         game_hides(&session->game)
                             ? label("%s", translate_name("zone", zone->name))
                             : zone_caption(zone, bounds, session));
    }
    for (int i = 0; 1 / point >= LEAST_CAPTIONED && i < features_count(features, FEATURE_SITES);
         i++) {
        const Site *site = features_site(features, i);
        float radius = (float)site_width(site->kind, site->loads) *
                       symbol_growth(view->scale, view->density) / 2;
        if (box_holds(view->visible, site->at))
            draw_caption(canvas, view, site->at, radius / point + 9,
                         label("%.0f", (double)site->loads));
    }
}
