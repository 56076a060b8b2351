#include "desktop/map/marks.h"

#include "common/memory.h"
#include "desktop/draw/typeset.h"

#define FADE_SECONDS 0.6

enum { EXAMPLES = 3 }; // Animals that each overlay is drawn round.

Ink marks_outline(float density, Colour colour, float opacity) {
    return (Ink){.rim = colour_faded(INK, opacity),
                 .rim_width = 3.6F * density,
                 .line = colour_faded(colour, opacity),
                 .line_width = 1.8F * density};
}

static Form brush_form(const View *view, const Brush *brush, Point from, Point to) {
    return form_stroke(view_place(view, from), view_place(view, to),
                       (float)brush->size * view->scale, brush->shape == SHAPE_SQUARE);
}

static Colour stroke_colour(const Session *session, Tool tool) {
    if (tool.kind != TOOL_BIOME)
        return colour_faded(WHITE, 0.25F);
    const BiomeInfo *biome = &session->mirror.tables.biomes[tool.word];
    return 0xd0000000 | (((biome->dark & 0xfefefe) >> 1) + ((biome->light & 0xfefefe) >> 1));
}

void marks_draw_strokes(Canvas *canvas, const View *view, const Session *session) {
    for (const Stroke *it = session->tool_input.strokes;
         it < session->tool_input.strokes + session->tool_input.count; it++) {
        Form *forms = NEW(Form, it->count);
        int count = 0;
        // Points that are close together add nothing that could be seen.
        float least = (float)it->brush.size / 8;
        for (int from = 0, to = 0; to < it->count; to++) {
            if (to < it->count - 1 && distance_between(it->points[from], it->points[to]) < least)
                continue;
            forms[count++] = brush_form(view, &it->brush, it->points[from], it->points[to]);
            from = to;
        }
        canvas_forms(canvas, forms, count, (Ink){.fill = stroke_colour(session, it->brush.tool)});
        free(forms);
    }
}

void marks_draw_brush(Canvas *canvas, const View *view, Brush brush, Point at) {
    Form form = brush_form(view, &brush, at, at);
    canvas_forms(canvas, &form, 1, marks_outline(view->density, WHITE, 1));
}

void marks_draw_sketch(Canvas *canvas, const View *view, const Sketch *sketch, const Point *next) {
    Point points[MAX_ZONE_CORNERS + 1] = {0};
    Form forms[MAX_ZONE_CORNERS];
    int count = sketch->count + (next != NULL);
    for (int i = 0; i < count; i++) {
        points[i] = view_place(view, i < sketch->count ? sketch->points[i] : *next);
        if (i > 0)
            forms[i - 1] = form_stroke(points[i - 1], points[i], 0, false);
    }
    if (count == 0)
        return;
    Ink ink = marks_outline(view->density, SUN, 1);
    canvas_forms(canvas, forms, count - 1, ink);
    Form ring = form_ellipse(box_about((Point){0}, 10 * view->density, 10 * view->density));
    for (int end = 0; end < 2; end++) {
        Point at = points[end ? count - 1 : 0];
        canvas_cached_form(canvas, ring, ink, (SDL_Point){(int)at.x, (int)at.y}, 1);
    }
}

void marks_draw_hover(Canvas *canvas, const View *view, const PlacedFigure *placed) {
    const Sprite *sprite = placed->sprite;
    Box box = {(float)(placed->at.x + sprite->offset.x) / view->density,
               (float)(placed->at.y + sprite->offset.y) / view->density,
               (float)sprite->source.w / view->density, (float)sprite->source.h / view->density};
    canvas_plate(canvas, box_inset(box, -4, -4), (Plate){8, 0, INK, 3});
    canvas_plate(canvas, box_inset(box, -3, -3), (Plate){7, 0, WHITE, 1.5F});
}

void marks_draw_crosshair(Canvas *canvas, const View *view, Point at) {
    static const Point arms[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float near = 5 * view->density, far = 14 * view->density;
    for (const Point *arm = arms; arm < arms + COUNT_OF(arms); arm++)
        canvas_cached_form(canvas,
                           form_stroke((Point){arm->x * near, arm->y * near},
                                       (Point){arm->x * far, arm->y * far}, 0, false),
                           marks_outline(view->density, SUN, 1), view_pixel(view, at), 1);
}

static float figure_width(const View *view, Species species) {
    return view->tables->species[species].picture_width * symbol_growth(view->scale, view->density);
}

Form marks_ring(const View *view, Species species, float size) {
    float width = size * 1.1F * figure_width(view, species) * view->scale;
    bool above = look_info[view->tables->species[species].info.look].above;
    return form_ellipse(box_about((Point){0}, width, above ? width : width / 2));
}

Point marks_above(const View *view, const Pose *pose) {
    const SpeciesInfo *info = &view->tables->species[pose->species].info;
    float share = species_is(info, TRAIT_FLIES) || look_info[info->look].above ? 0.6F : 0.9F;
    return (Point){pose->at.x, pose->at.y - share * figure_width(view, pose->species)};
}

void marks_draw_selection(Canvas *canvas, const View *view, const Motion *motion,
                          const Pose *chosen) {
    for (const Pose *pose = motion->poses; pose < motion->poses + motion->count; pose++)
        if (pose->herd == chosen->herd && pose->species == chosen->species)
            canvas_cached_form(canvas, marks_ring(view, pose->species, 0.85F),
                               (Ink){.fill = colour_faded(SUN, 0.56F)}, view_pixel(view, pose->at),
                               1);
    canvas_cached_form(canvas, marks_ring(view, chosen->species, 1.2F),
                       marks_outline(1.4F * view->density, SUN, 1), view_pixel(view, chosen->at),
                       1);
}

void marks_draw_arrow(Canvas *canvas, const View *view, const Pose *chosen) {
    Ink ink = marks_outline(1.2F * view->density, SUN, 1);
    ink.fill = SUN;
    canvas_cached_form(canvas, form_fan((Point){0}, 11 * view->density, -TURN / 4, TURN / 12), ink,
                       view_pixel(view, marks_above(view, chosen)), 1);
}

// The next of a few animals: one to a herd, clear of the view's edges if possible, and much the
// same from frame to frame. NULL if there are no more.
static const Pose *find_example(const Session *session, const View *view, Species species,
                                const Pose **others, int count) {
    float size = (float)session->camera.size, least = INFINITY;
    Box seen = box_overlap(view->visible, (Box){0, 0, size, size});
    Box middle = box_inset(seen, seen.height / 8, seen.height / 8);
    const Pose *best = NULL;
    for (int i = 0; i < session->motion.count; i++) {
        const Pose *pose = &session->motion.poses[i];
        bool suits = pose->species == species && box_holds(seen, pose->at);
        for (int other = 0; other < count; other++)
            suits &= others[other]->herd != pose->herd;
        float rank = scatter((int)pose->id, 0, 0) - (float)box_holds(middle, pose->at);
        if (suits && rank < least) {
            least = rank;
            best = pose;
        }
    }
    return best;
}

void marks_draw_caption(Canvas *canvas, Point middle, const char *text, float opacity) {
    Style style = {14, true, colour_faded(WHITE, opacity), ALIGN_MIDDLE};
    Box box = box_about((Point){roundf(middle.x), roundf(middle.y)},
                        ceilf(typeset_width(canvas, style, text) / 2) * 2 + 14, 20);
    canvas_plate(canvas, box, (Plate){10, colour_faded(INK, 0.85F * opacity)});
    typeset_line(canvas, box, style, text);
}

// `line` counts the captions that are above the same animal already.
static void draw_overlay(Canvas *canvas, const View *view, Session *session, Species species,
                         Param param, int line) {
    const ParamInfo *info = &session->mirror.tables.params[param];
    const float *values = mirror_scene(&session->mirror)->settings.params[species];
    bool cone = strcmp(info->overlay, "cone") == 0;
    float radius = CLAMP(values[cone ? PARAM_FLOCKMATE_RANGE : param], 0, MAX_WORLD_SIZE);
    float opacity =
        (float)fmin((session->overlays[species][param] - session->sender.now) / FADE_SECONDS, 1);
    Ink ink = marks_outline(view->density, SUN, opacity);
    ink.fill = colour_faded(SUN, 0.28F * opacity);

    const Pose *examples[EXAMPLES];
    int count = 0;
    for (const Pose *pose;
         count < EXAMPLES && (pose = find_example(session, view, species, examples, count));) {
        examples[count++] = pose;
        Form fan = form_fan(view_place(view, pose->at), radius * view->scale, pose->heading,
                            TURN * (cone ? values[param] / 360 : 0.5F));
        canvas_forms(canvas, &fan, 1, ink);
    }
    if (count == 0)
        return;
    Point top = view_place(view, (Point){examples[0]->at.x, examples[0]->at.y - fmaxf(radius, 20)});
    marks_draw_caption(
        canvas, (Point){top.x / view->density, top.y / view->density - 14 - 22 * (float)line},
        label("%s %s", info->word.label, label_value(values[param], info->unit).text).text,
        opacity);
}

void marks_draw_overlays(Canvas *canvas, const View *view, Session *session) {
    for (Species species = 0; species < view->tables->world_species_count; species++)
        for (int param = 0, line = 0; param < PARAM_COUNT; param++)
            if (session->overlays[species][param] > session->sender.now &&
                session->mirror.tables.params[param].overlay)
                draw_overlay(canvas, view, session, species, param, line++);
}

Point marks_seen_from(const Session *session, Point from, Point other) {
    float size = (float)session->camera.size;
    if (frame_decoder_scene(session->mirror.decoder)->settings.edge != EDGE_WRAP)
        return other;
    return (Point){from.x + remainderf(other.x - from.x, size),
                   from.y + remainderf(other.y - from.y, size)};
}
