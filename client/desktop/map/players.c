#include "desktop/map/players.h"

#include "desktop/map/marks.h"

#define ARRIVED 5.0F // Terrain pixels from its aim, within which an animal needs no mark.
#define DOT_GAP 9.0F // Points, along the way there.

enum { MOST_DOTS = 300 };

static void draw_ring(Canvas *canvas, const View *view, const Pose *pose, float size,
                      uint32_t colour, float line) {
    canvas_cached_form(
        canvas, marks_ring(view, pose->species, size),
        (Ink){.fill = 0xff000000U | colour, .line = WHITE, .line_width = line * view->density},
        view_pixel(view, pose->at), 1);
}

// The player's animal, if it is in the picture and may be seen; or else NULL.
static const Pose *find_shown(const Session *session, const Veil *veil, const Player *player) {
    const Pose *pose = player->animal ? motion_find(&session->motion, player->animal) : NULL;
    return pose && veil_opacity(veil, pose->at, pose) > 0 ? pose : NULL;
}

static void draw_mark(Canvas *canvas, const View *view, const Steering *steering) {
    const Pose *pose = steering_pose(steering);
    Point aim = steering->hand.aim;
    if (!pose || !steering->hand.aimed || distance_between(aim, pose->at) < ARRIVED)
        return;
    float unit = view->density,
          gaps = distance_between(aim, pose->at) * view->scale / (DOT_GAP * unit);
    Ink dot = {.fill = SUN, .rim = INK, .rim_width = 1.4F * unit};
    for (int i = 1; (float)i < gaps && i < MOST_DOTS; i++)
        canvas_cached_form(canvas, form_ellipse(box_about((Point){0}, 4 * unit, 4 * unit)), dot,
                           view_pixel(view, point_between(aim, pose->at, (float)i / gaps)), 1);
    canvas_cached_form(canvas, form_ellipse(box_about((Point){0}, 18 * unit, 18 * unit)),
                       marks_outline(1.4F * unit, SUN, 1), view_pixel(view, aim), 1);
}

void players_draw_under(Canvas *canvas, const View *view, Session *session, const Veil *veil) {
    Mirror *mirror = &session->mirror;
    uint32_t own = game_colour(mirror, 0, mirror->member);
    for (int i = 0; mirror->ownership.shown && i < session->motion.count; i++) {
        const Pose *pose = &session->motion.poses[i];
        if (mirror_owns(mirror, pose->id) && veil_opacity(veil, pose->at, pose) > 0)
            draw_ring(canvas, view, pose, 1, own, 1.2F);
    }
    const Features *features = &mirror_scene(mirror)->features;
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(features, i);
        const Pose *pose = find_shown(session, veil, player);
        if (pose)
            draw_ring(canvas, view, pose, 1.2F, game_colour(mirror, player->team, player->member),
                      2);
    }
    draw_mark(canvas, view, &session->steering);
}

// `down` is in points.
static void draw_name(Canvas *canvas, const Session *session, int64_t member, Point at,
                      float down) {
    const Person *person = classroom_person(&session->mirror.classroom, member);
    at = camera_to_view(&session->camera, at);
    if (person)
        marks_draw_caption(canvas, (Point){at.x, at.y + down}, person->name, 1);
}

void players_draw_names(Canvas *canvas, const View *view, Session *session, const Veil *veil) {
    const Features *features = &mirror_scene(&session->mirror)->features;
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++) {
        const Pose *pose = find_shown(session, veil, features_player(features, i));
        if (pose && pose != steering_pose(&session->steering))
            draw_name(canvas, session, features_player(features, i)->member,
                      marks_above(view, pose), -8);
    }
    for (int i = 0; i < features_count(features, FEATURE_WAYPOINTS); i++) {
        const OwnWaypoint *it = features_waypoint(features, i);
        if (tables_find_species(view->tables, it->species) >= 0)
            draw_name(canvas, session, it->owner, it->at, 12);
    }
}
