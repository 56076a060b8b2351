#include "desktop/map/veil.h"

#include "common/senses.h"

Veil veil_of(Session *session) {
    const Pose *pose = steering_pose(&session->steering);
    bool hides = game_hides(&session->game);
    return (Veil){&session->mirror, hides || (pose && session->steering.sees_as_it_sees), pose,
                  hides ? 0 : steering_feel("unsensed"), steering_feel("others")};
}

static Senses senses_of_pose(const Settings *settings, const Pose *pose) {
    return senses_of(settings, pose->species, pose_deviation(pose, GENE_FLOCKMATE_RANGE),
                     pose_deviation(pose, GENE_VIEW_ANGLE));
}

static bool is_sensed(const Veil *veil, Point at, Species species) {
    const Settings *settings = &mirror_scene(veil->mirror)->settings;
    const Pose *eye = veil->eye;
    Point offset = {at.x - eye->at.x, at.y - eye->at.y};
    float size = (float)veil->mirror->ground.ground.size;
    if (settings->edge == EDGE_WRAP)
        offset = (Point){remainderf(offset.x, size), remainderf(offset.y, size)};
    return senses_reach(settings, senses_of_pose(settings, eye),
                        (Point){cosf(eye->heading), sinf(eye->heading)}, species, offset);
}

float veil_opacity(const Veil *veil, Point at, const Pose *animal) {
    const Ownership *ownership = &veil->mirror->ownership;
    if (!veil->is_veiled)
        return animal && ownership->shown && ownership->count > 0 &&
                       !mirror_owns(veil->mirror, animal->id)
                   ? veil->others
                   : 1;
    bool shows = veil->eye ? (animal && animal->id == veil->eye->id) ||
                                 is_sensed(veil, at, animal ? animal->species : -1)
                           : animal && features_find_steerer(&mirror_scene(veil->mirror)->features,
                                                             animal->id);
    return shows ? 1 : animal ? veil->unsensed : veil->others;
}

// Row by row, as the runs of pixels that are outside the animal's field of view.
void veil_draw(Canvas *canvas, const View *view, const Veil *veil) {
    SDL_Rect clip = canvas_pixels(canvas, canvas->clip);
    const Settings *settings = &mirror_scene(veil->mirror)->settings;
    const Pose *eye = veil->eye;
    Point centre = {0}, heading = {0};
    float radius = 0, cosine = -1;
    if (eye) {
        centre = view_place(view, eye->at);
        heading = (Point){cosf(eye->heading), sinf(eye->heading)};
        radius = senses_of_pose(settings, eye).range * view->scale;
        cosine = cosf(senses_of_pose(settings, eye).angle * TURN / 360);
    }
    Buffer runs = {0};
    for (int y = clip.y; y < clip.y + clip.h; y++) {
        float down = (float)y - centre.y, half = sqrtf(fmaxf(squared(radius) - squared(down), 0));
        int from = clip.x, end = clip.x + clip.w;
        for (int x = (int)fmaxf(centre.x - half, (float)from);
             half > 0 && x < end && (float)x < centre.x + half; x++) {
            float across = (float)x - centre.x;
            if (cosine > -1 &&
                across * heading.x + down * heading.y < cosine * length_of(across, down))
                continue;
            buffer_put(&runs, &(SDL_Rect){from, y, x - from, 1}, x > from ? sizeof(SDL_Rect) : 0);
            from = x + 1;
        }
        buffer_put(&runs, &(SDL_Rect){from, y, end - from, 1}, sizeof(SDL_Rect));
    }
    if (runs.size > 0)
        canvas_fill_pixels(canvas, (const SDL_Rect *)runs.data, (int)(runs.size / sizeof(SDL_Rect)),
                           colour_faded(INK, 0.56F));
    buffer_free(&runs);
}
