#include "core/selection.h"

#include "core/session.h"

#define LIFT                                                                                       \
    0.6F // A walker's picture stands on its position, and its middle is this many sizes up.

#define FOLLOW_ZOOM 3.0F

void selection_toggle_following(Session *session) {
    Selection *selection = &session->selection;
    selection->following = !selection->following && selection->id;
    if (selection->following && session->camera.level == 0)
        while (camera_zoom(&session->camera) < FOLLOW_ZOOM)
            camera_zoom_by(&session->camera, 1);
}

uint32_t selection_near(const Session *session, Point at, float slack) {
    uint32_t nearest = 0;
    for (int i = 0; i < session->motion.count; i++) {
        const Pose *pose = &session->motion.poses[i];
        float size = session->mirror.catalogue.species[pose->species].size;
        float lift = species_is(pose->species, TRAIT_FLIES) ? 0 : LIFT * size;
        float gap = distance_between((Point){pose->at.x, pose->at.y - lift}, at) - 0.7F * size;
        if (gap < slack) {
            slack = gap;
            nearest = pose->id;
        }
    }
    return nearest;
}

void selection_next(Selection *selection, const Motion *motion) {
    int next = 0;
    while (next < motion->count && motion->poses[next].id <= selection->id)
        next++;
    selection_set(selection, motion->count > 0 ? motion->poses[next % motion->count].id : 0);
}
