#include "core/selection.h"

#define FOLLOW_ZOOM 3.0F

static void fix_from(Selection *selection, const AnimalState *animals, int count, int64_t tick) {
    for (int i = 0; selection->id && i < count; i++)
        if (animals[i].id == selection->id)
            selection->fix = (Fix){animals[i], tick};
}

void selection_take_frame(Selection *selection, Mirror *mirror) {
    const Playhead *at = &mirror->playhead;
    const Overview *overview = mirror_overview(mirror);
    const Scene *scene = mirror_scene(mirror);
    if (!selection->fix.seen.id ||
        llabs(at->tick - overview->tick) <= llabs(at->tick - selection->fix.tick))
        fix_from(selection, overview->samples, overview->count, overview->tick);
    fix_from(selection, scene->animals, scene->count, at->tick);
}

bool selection_poll(Selection *selection, Mirror *mirror, const Inspector *inspector) {
    if (!selection->id || mirror_has_all(mirror))
        return false;
    if (inspector->id == selection->id && inspector->trouble.code == ERROR_NOT_FOUND) {
        bool had = selection->fix.seen.id;
        selection->fix = (Fix){0};
        return had;
    }
    const Inspection *found = inspector_of(inspector, selection->id);
    int64_t tick = mirror->playhead.tick;
    if (!found ||
        (selection->fix.seen.id && llabs(tick - found->tick) >= llabs(tick - selection->fix.tick)))
        return false;
    int size = mirror->ground.ground.size;
    selection->fix =
        (Fix){{.id = found->id,
               .at = {scene_quantise(found->at.x, size), scene_quantise(found->at.y, size)},
               .species = (uint8_t)found->species,
               .velocity = {found->velocity.x, found->velocity.y}},
              found->tick};
    return true;
}

void selection_toggle_following(Selection *selection, Camera *camera, bool sampled) {
    selection->following = !selection->following && selection->id;
    if (selection->following && (camera->level == 0 || sampled))
        while (camera_zoom(camera) < FOLLOW_ZOOM)
            camera_zoom_by(camera, 1);
}

void selection_next(Selection *selection, const Motion *motion) {
    int next = 0;
    while (next < motion->count && motion->poses[next].id <= selection->id)
        next++;
    selection_set(selection, motion->count > 0 ? motion->poses[next % motion->count].id : 0);
}
