#include "desktop/map/contacts.h"

#include "common/memory.h"
#include "desktop/draw/legend.h"
#include "desktop/map/marks.h"

enum { MOST_ARROWS = 300 }; // The latest.

// In points. An arrow stops short of the animal's middle.
#define HEAD 9.0F
#define GAP 5.0F
#define SHORT 24.0F // Under this length, both shrink.
#define FIRST_RING 28.0F

// Triangles, since hundreds of long smooth lines would be too slow. `rim` thickens it all round.
static void draw_arrow(Canvas *canvas, Point from, Point to, float rim, Colour colour) {
    float length = distance_between(from, to) / canvas->density;
    if (length < 1)
        return;
    float size = fminf(length / SHORT, 1), gap = GAP * size, head = HEAD * size;
    Point unit = {(from.x - to.x) / length, (from.y - to.y) / length};
    float neck = gap + head + rim, shaft = 0.8F + rim, barb = head / 2 + 2 * rim;
    const Point corners[] = {{gap - 2 * rim, 0},  {neck, barb},         {neck, -barb},
                             {neck - rim, shaft}, {neck - rim, -shaft}, {length, shaft},
                             {length, -shaft}};
    static const int triangles[] = {0, 1, 2, 3, 4, 5, 4, 5, 6};
    SDL_Vertex vertices[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        vertices[i] =
            (SDL_Vertex){{to.x + unit.x * corners[i].x - unit.y * corners[i].y,
                          to.y + unit.y * corners[i].x + unit.x * corners[i].y},
                         {colour >> 16 & 255, colour >> 8 & 255, colour & 255, colour >> 24}};
    SDL_RenderGeometry(canvas->renderer, NULL, vertices, COUNT_OF(vertices), triangles,
                       COUNT_OF(triangles));
}

static void draw_contact(Canvas *canvas, const View *view, const Session *session, Point from,
                         Point to, float rim, Colour colour) {
    draw_arrow(canvas, view_place(view, marks_seen_from(session, to, from)), view_place(view, to),
               rim, colour);
}

// One that has gone is where it fell sick.
static Point place_of(const Session *session, const Case *it) {
    const Pose *pose = motion_find(&session->motion, it->animal);
    return pose ? pose->at : (Point){it->x, it->y};
}

// The first of all has a ring.
static void draw_chain(Canvas *canvas, const View *view, const Session *session,
                       const Features *features, const Case *last) {
    for (int links = 0; links < MOST_ARROWS && last->source; links++) {
        const Case *it = features_find_case(features, last->source);
        if (!it)
            break;
        draw_contact(canvas, view, session, place_of(session, it), place_of(session, last), 1.4F,
                     INK);
        draw_contact(canvas, view, session, place_of(session, it), place_of(session, last), 0.3F,
                     legend_colour("contacts", "chain"));
        last = it;
    }
    float side = FIRST_RING * view->density;
    if (!last->source)
        canvas_cached_form(
            canvas, form_ellipse(box_about((Point){0}, side, side)),
            marks_outline(1.3F * view->density, legend_colour("contacts", "arrow"), 1),
            view_pixel(view, place_of(session, last)), 1);
}

bool contacts_show_chain(Session *session) {
    const Scene *scene = mirror_scene(&session->mirror);
    const Case *chosen = features_find_case(&scene->features, session->selection.id);
    return scene->settings.disease.on && chosen && chosen->source;
}

void contacts_draw(Canvas *canvas, const View *view, Session *session) {
    const Scene *scene = mirror_scene(&session->mirror);
    if (!scene->settings.disease.on)
        return;
    const Case *chosen = features_find_case(&scene->features, session->selection.id);
    int count =
        session->traces.shows_contacts ? features_count(&scene->features, FEATURE_CASES) : 0;
    Colour colour = chosen ? colour_faded(INK, 0.33F) : legend_colour("contacts", "arrow");
    for (int i = MAX(count - MOST_ARROWS, 0); i < count; i++) {
        const Case *it = features_case(&scene->features, i);
        const Pose *from = motion_find(&session->motion, it->source),
                   *to = motion_find(&session->motion, it->animal);
        if (from && to && to->health == HEALTH_SICK)
            draw_contact(canvas, view, session, from->at, to->at, 0, colour);
    }
    if (chosen)
        draw_chain(canvas, view, session, &scene->features, chosen);
}
