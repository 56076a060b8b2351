#include "desktop/map/map.h"

#include "common/clock.h"
#include "common/memory.h"
#include "desktop/map/contacts.h"
#include "desktop/map/inspection_marks.h"
#include "desktop/map/marks.h"
#include "desktop/map/players.h"
#include "desktop/map/traces.h"

#define PAINT_SECONDS 0.008  // In each frame.
#define STREAK_SPACING 24.0F // Points, at the least.
#define STREAK_SECONDS 1.6
#define FLOW_PER_SLOPE 60.0F // As in the model, in pixels a second.
#define FASTEST_FLOW 15.0F
#define BAR_PIXELS 32.0F // Of ground, for each bar of the border.
#define LEAST_BAR 24.0F  // Points.

enum { OVERVIEW_SIDE = 256, STREAK_DIRECTIONS = 32 };

void map_free(Map *map) {
    ground_cache_free(&map->cache);
    ground_cache_free(&map->former);
    ground_cache_free(&map->overview);
    feature_layer_free(&map->features);
    overlay_texture_free(&map->traces);
    figures_free(&map->figures);
    map->unfinished = false;
}

static void draw_ground(Map *map, Canvas *canvas, const View *view, const Mirror *mirror) {
    int size = mirror->ground.ground.size;
    if (map->cache.side != view->world.w && !map->former.squares)
        SWAP(map->former, map->cache);
    ground_cache_fit(&map->cache, view->world.w, size, view->density);
    map->unfinished = !ground_cache_paint(&map->cache, canvas, mirror, view->visible,
                                          clock_seconds() + PAINT_SECONDS);
    if (map->unfinished) {
        ground_cache_fit(&map->overview, OVERVIEW_SIDE, size, 0.5F);
        ground_cache_paint(&map->overview, canvas, mirror, view->visible, INFINITY);
        ground_cache_draw(&map->overview, canvas, view);
        ground_cache_draw(&map->former, canvas, view);
    } else {
        ground_cache_free(&map->former);
    }
    ground_cache_draw(&map->cache, canvas, view);
}

static bool flows_at(const Mirror *mirror, Point at) {
    return mirror->tables.biomes[ground_copy_biome(&mirror->ground, at)].slope == SLOPE_FLOWS;
}

// A drop with a blunt head and a fine tail, which reads even in a still picture. Its speed and its
// direction are rounded, so that a few cached textures serve for all.
static void draw_streak(Canvas *canvas, const View *view, const Mirror *mirror, Point home,
                        float age, float size) {
    Point slope = ground_copy_gradient(&mirror->ground, home);
    float steepness = length_of(slope.x, slope.y);
    if (steepness <= STILL_SLOPE)
        return;
    float speed = fminf(steepness * FLOW_PER_SLOPE, FASTEST_FLOW),
          length = (4 + roundf(speed / 2)) * size;
    float angle =
        roundf(atan2f(-slope.y, -slope.x) / TURN * STREAK_DIRECTIONS) * TURN / STREAK_DIRECTIONS;
    float drift = (age - 0.5F) * (float)STREAK_SECONDS * speed / steepness;
    Point head = {home.x - slope.x * drift, home.y - slope.y * drift};
    Point tail = {-cosf(angle) * length, -sinf(angle) * length};
    if (!flows_at(mirror, head) || !flows_at(mirror, (Point){head.x + tail.x, head.y + tail.y}))
        return;
    Form drop = form_drop((Point){0}, (Point){tail.x * view->scale, tail.y * view->scale},
                          fmaxf(0.9F * size * view->scale, view->density));
    canvas_cached_form(canvas, drop, (Ink){.fill = PURE_WHITE}, view_pixel(view, head),
                       0.7F * sinf(TURN / 2 * age));
}

// They depend only on the time shown, so they stop when the world does, and run back in a rewind.
static void draw_streaks(Canvas *canvas, const View *view, const Session *session) {
    float spacing = fmaxf(ceilf(STREAK_SPACING * view->density / view->scale / 4) * 4, 12);
    float size = (float)session->camera.size;
    Box area = box_overlap(box_inset(view->visible, -spacing, -spacing), (Box){0, 0, size, size});
    double cycles = session->motion.tick / TICKS_PER_SECOND / STREAK_SECONDS;
    for (int row = (int)(area.y / spacing); (float)row * spacing < area.y + area.height; row++) {
        for (int column = (int)(area.x / spacing); (float)column * spacing < area.x + area.width;
             column++) {
            double cycle = fmod(cycles, 1e6) + scatter(column, row, 0);
            Point home = {((float)column + scatter(column, row, 2 * (int)cycle + 1)) * spacing,
                          ((float)row + scatter(column, row, 2 * (int)cycle + 2)) * spacing};
            if (flows_at(&session->mirror, home))
                draw_streak(canvas, view, &session->mirror, home, (float)(cycle - (int)cycle),
                            spacing / 20);
        }
    }
}

// Four strips round the world, starting `gap` from it, along part of each side.
static void draw_strips(Canvas *canvas, SDL_Rect world, int gap, int width, int from, int length,
                        Colour colour) {
    int near = -gap - width, far = world.w + gap;
    SDL_Rect strips[] = {{world.x + from, world.y + near, length, width},
                         {world.x + from, world.y + far, length, width},
                         {world.x + near, world.y + from, width, length},
                         {world.x + far, world.y + from, width, length}};
    canvas_fill_pixels(canvas, strips, 4, colour);
}

// A paper margin and a chequered line.
static void draw_border(Canvas *canvas, const View *view) {
    int hair = (int)fmaxf(roundf(view->density), 1), band = (int)lroundf(4 * view->density);
    int side = view->world.w, gap = 0;
    const struct {
        int width;
        Colour colour;
    } rings[] = {{2 * hair + band, INK}, {band, WHITE}, {hair, colour_faded(INK, 0.25F)}};
    for (int i = 0; i < 3; gap += rings[i++].width) {
        int outer = gap + rings[i].width;
        draw_strips(canvas, view->world, gap, rings[i].width, -outer, side + 2 * outer,
                    rings[i].colour);
    }
    float bar = BAR_PIXELS * view->scale;
    while (bar < LEAST_BAR * view->density)
        bar *= 2;
    for (int i = 0, from = 0; from < side - 1; from = (int)lroundf(2 * bar * (float)++i))
        draw_strips(canvas, view->world, hair, band, from, MIN((int)lroundf(bar), side - from),
                    WHITE);
}

static void draw_aim(Map *map, Canvas *canvas, const View *view, const Session *session, Aim aim) {
    Point at = camera_to_world(&session->camera, aim.at);
    ToolKind kind = session->toolbox.tool.kind;
    const PlacedFigure *target = figures_at(&map->figures, view, session, at);
    if (target)
        marks_draw_hover(canvas, view, target);
    else if (toolbox_drags(&session->toolbox))
        marks_draw_brush(canvas, view, toolbox_brush(&session->toolbox), at);
    else if (kind == TOOL_GATE)
        marks_draw_brush(canvas, view, toolbox_brush(&session->toolbox),
                         tool_input_gate_at(&session->tool_input, at));
    else if (kind == TOOL_OBSTACLE || kind == TOOL_WAYPOINT || kind == TOOL_NEST ||
             kind == TOOL_FOOD)
        figures_draw_preview(&map->figures, canvas, view, session, at);
    if (aim.by_keyboard)
        marks_draw_crosshair(canvas, view, at);
}

static void draw_sketch(Canvas *canvas, const View *view, const Session *session, Aim aim) {
    const Sketch *sketch = &session->tool_input.sketch;
    Point next = sketch_snapped(sketch, camera_to_world(&session->camera, aim.at));
    marks_draw_sketch(canvas, view, sketch, aim.shown ? &next : NULL);
}

void map_draw(Map *map, Canvas *canvas, Session *session, Aim aim) {
    if (!canvas_shows(canvas, session->camera.view))
        return;
    View view = view_of(&session->camera, &session->mirror.tables, canvas->density);
    float density = canvas->density, side = (float)view.world.w / density;
    Box whole = canvas_narrow(
        canvas, (Box){(float)view.world.x / density, (float)view.world.y / density, side, side});
    draw_ground(map, canvas, &view, &session->mirror);
    draw_streaks(canvas, &view, session);
    feature_layer_draw(&map->features, canvas, &view, session);
    marks_draw_strokes(canvas, &view, session);
    Veil veil = veil_of(session);
    if (veil.is_veiled)
        veil_draw(canvas, &view, &veil);
    else
        tracing_draw(&map->traces, canvas, &view, &session->traces);
    canvas_clip(canvas, whole);

    draw_border(canvas, &view);
    const Pose *own = steering_pose(&session->steering);
    const Pose *chosen =
        own || veil.is_veiled ? NULL : motion_find(&session->motion, session->selection.id);
    if (chosen) {
        inspection_marks_draw_under(canvas, &view, session);
        marks_draw_selection(canvas, &view, &session->motion, chosen);
    }
    players_draw_under(canvas, &view, session, &veil);
    figures_draw(&map->figures, canvas, &view, session);
    map->unfinished |= map->figures.atlas.unfinished;
    feature_captions_draw(canvas, &view, session);
    marks_draw_overlays(canvas, &view, session);
    players_draw_names(canvas, &view, session, &veil);
    if (own || chosen)
        marks_draw_arrow(canvas, &view, own ? own : chosen);
    if (chosen)
        inspection_marks_draw_over(canvas, &view, session, !contacts_show_chain(session));
    if (!veil.is_veiled)
        contacts_draw(canvas, &view, session);
    if (tool_is_sketched(session->toolbox.tool))
        draw_sketch(canvas, &view, session, aim);
    if (aim.shown && !steering_is_in_hand(&session->steering))
        draw_aim(map, canvas, &view, session, aim);
}
