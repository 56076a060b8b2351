#include "desktop/map/inspection_marks.h"

#include "core/callout.h"
#include "desktop/draw/legend.h"
#include "desktop/draw/typeset.h"
#include "desktop/map/marks.h"

// In points.
#define ARROW_START 2.0F
#define SHORTEST_ARROW 22.0F
#define LONGEST_ARROW 110.0F
#define ARROW_HEAD 12.0F
#define MARK_SIZE 9.0F
#define DASH_SPACING 13.0F

#define LEAST_PULL 0.005F
#define TAG_STYLE ((Style){12, true, INK, ALIGN_MIDDLE})

enum { MOST_DASHES = 100 };

// NULL unless there are findings too.
static const Pose *subject_of(const Session *session) {
    uint32_t id = session->selection.id;
    return inspector_of(&session->inspector, id) ? motion_find(&session->motion, id) : NULL;
}

static Point along(Point from, Point direction, float length) {
    return (Point){from.x + direction.x * length, from.y + direction.y * length};
}

static void draw_dashes(Canvas *canvas, Point from, Point to, Colour colour) {
    Form dashes[MOST_DASHES];
    int count =
        (int)CLAMP(distance_between(from, to) / (DASH_SPACING * canvas->density), 1, MOST_DASHES);
    Point stride = {(to.x - from.x) / (float)count, (to.y - from.y) / (float)count};
    for (int i = 0; i < count; i++)
        dashes[i] = form_stroke(along(from, stride, (float)i + 0.5F),
                                along(from, stride, (float)i + 1), 0, false);
    canvas_forms(canvas, dashes, count, marks_outline(1.2F * canvas->density, colour, 1));
}

void inspection_marks_draw_under(Canvas *canvas, const View *view, const Session *session) {
    const Pose *pose = subject_of(session);
    if (!pose)
        return;
    const Inspection *found = &session->inspector.inspection;
    Ink ink = marks_outline(0.7F * view->density, WHITE, 0.8F);
    ink.fill = colour_faded(WHITE, 0.28F);
    // Answers come only a few times a second, and the cone should turn as the animal does.
    Form cone = form_fan(view_place(view, pose->at), found->view_range * view->scale,
                         session->mirror.playhead.paused ? found->heading : pose->heading,
                         TURN * found->view_angle / 360);
    canvas_forms(canvas, &cone, 1, ink);

    const Pose *target = motion_find(&session->motion, found->target);
    if (target)
        draw_dashes(canvas, view_place(view, pose->at),
                    view_place(view, marks_seen_from(session, pose->at, target->at)),
                    legend_colour("rules", "hunt"));
}

// A later kind is the more urgent, and is drawn over an earlier.
static void draw_neighbours(Canvas *canvas, const View *view, const Session *session) {
    const Inspection *found = &session->inspector.inspection;
    Form dot =
        form_ellipse(box_about((Point){0}, MARK_SIZE * view->density, MARK_SIZE * view->density));
    for (const Neighbours *kind = found->neighbours; kind < found->neighbours + found->kind_count;
         kind++) {
        Ink ink = {.fill = legend_colour("neighbours", kind->word.name),
                   .line = INK,
                   .line_width = 1.5F * view->density};
        for (int i = 0; i < kind->listed; i++) {
            const Pose *other = motion_find(&session->motion, kind->ids[i]);
            if (other)
                canvas_cached_form(canvas, dot, ink, view_pixel(view, other->at), 1);
        }
    }
}

// Each is larger where the scent is stronger. They keep their places about the moving animal.
static void draw_probes(Canvas *canvas, const View *view, Point now, const Inspection *found) {
    Ink ink = marks_outline(0.5F * view->density, WHITE, 1);
    ink.fill = legend_colour("scents", found->smell.homing ? "home" : "food");
    for (int i = 0; found->smell.given && i < PROBES; i++) {
        Point probe = found->smell.probes[i];
        float width = (6 + 10 * sqrtf(found->smell.strengths[i])) * view->density;
        Point at = {now.x + probe.x - found->at.x, now.y + probe.y - found->at.y};
        Form dot = form_ellipse(box_about(view_place(view, at), width, width));
        canvas_forms(canvas, &dot, 1, ink);
    }
}

static Point scaled(Point point, float factor) {
    return (Point){point.x * factor, point.y * factor};
}

// The outline comes first, so that it does not cross the neck.
static void draw_arrow(Canvas *canvas, Point from, const Callout *it, Colour colour) {
    float density = canvas->density, back = atan2f(-it->direction.y, -it->direction.x);
    Form parts[] = {
        form_stroke(scaled(along(from, it->direction, ARROW_START), density),
                    scaled(along(it->tip, it->direction, 2 - ARROW_HEAD), density), 3.5F * density,
                    false),
        form_fan(scaled(it->tip, density), ARROW_HEAD * density, back, TURN / 12),
    };
    canvas_forms(canvas, parts, 2, (Ink){.rim = INK, .rim_width = 2.4F * density});
    canvas_forms(canvas, parts, 2, (Ink){.fill = colour});
}

// Most rules are weak for most of the time, so the length goes by the root of the pull.
static void draw_rule_uses(Canvas *canvas, Point from, const Inspection *found) {
    Callout callouts[MAX_RULES];
    const Word *words[MAX_RULES];
    int count = 0;
    for (const RuleUse *rule_use = found->rule_uses;
         rule_use < found->rule_uses + found->rule_use_count; rule_use++) {
        float pull = length_of(rule_use->used.x, rule_use->used.y);
        if (pull < LEAST_PULL)
            continue;
        Point direction = scaled(rule_use->used, 1 / pull);
        float width =
            ceilf(typeset_width(canvas, TAG_STYLE, label("%s", rule_use->word.label).text));
        words[count] = &rule_use->word;
        callouts[count++] = (Callout){
            along(from, direction, mix(SHORTEST_ARROW, LONGEST_ARROW, sqrtf(fminf(pull, 1)))),
            direction,
            {.width = fminf(width, 120) + 12, .height = 18}};
    }
    callouts_place(callouts, count, box_about(from, 36, 44), box_inset(canvas->clip, 6, 6));
    for (int i = 0; i < count; i++) {
        Form leader = form_stroke(scaled(callouts[i].tip, canvas->density),
                                  scaled(box_middle(callouts[i].box), canvas->density),
                                  1.2F * canvas->density, false);
        canvas_forms(canvas, &leader, 1, (Ink){.fill = INK});
    }
    for (int i = 0; i < count; i++)
        draw_arrow(canvas, from, &callouts[i], legend_colour("rules", words[i]->name));
    for (int i = 0; i < count; i++) {
        canvas_plate(canvas, callouts[i].box,
                     (Plate){5, legend_colour("rules", words[i]->name), INK});
        typeset_line(canvas, callouts[i].box, TAG_STYLE, label("%s", words[i]->label).text);
    }
}

void inspection_marks_draw_over(Canvas *canvas, const View *view, const Session *session,
                                bool dots) {
    const Pose *pose = subject_of(session);
    if (!pose)
        return;
    if (dots)
        draw_neighbours(canvas, view, session);
    draw_probes(canvas, view, pose->at, &session->inspector.inspection);
    if (box_holds(view->visible, pose->at))
        draw_rule_uses(canvas, scaled(view_place(view, pose->at), 1 / view->density),
                       &session->inspector.inspection);
}
