#include "core/camera.h"

#include "common/limits.h"
#include "common/memory.h"

#define BORDER 14.0F // Room round the whole world for the map's border, in points.

Camera camera_new(int world_size) {
    static const float usual[] = {1 / 6.0F, 0.25F, 1 / 3.0F, 0.5F, 0.75F, 1, 1.5F, 2, 3, 4};
    _Static_assert(COUNT_OF(usual) < MAX_ZOOM_LEVELS, "There is also the whole world");
    Camera camera = {
        .size = world_size,
        .view = {0, 0, DEFAULT_WORLD_SIZE, DEFAULT_WORLD_SIZE},
        .centre = {world_size / 2.0F, world_size / 2.0F},
        .levels = {(float)DEFAULT_WORLD_SIZE / world_size},
        .level_count = 1,
    };
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (usual[i] > camera.levels[0] * 1.1F)
            camera.levels[camera.level_count++] = usual[i];
    return camera;
}

static float shorter_side(const Camera *camera) {
    return fmaxf(fminf(camera->view.width, camera->view.height) - 2 * BORDER, 1);
}

float camera_scale(const Camera *camera) {
    return camera_zoom(camera) * shorter_side(camera) / DEFAULT_WORLD_SIZE;
}

Point camera_to_world(const Camera *camera, Point in_view) {
    Point middle = box_middle(camera->view);
    float scale = camera_scale(camera);
    return (Point){camera->centre.x + (in_view.x - middle.x) / scale,
                   camera->centre.y + (in_view.y - middle.y) / scale};
}

Point camera_to_view(const Camera *camera, Point in_world) {
    Point middle = box_middle(camera->view);
    float scale = camera_scale(camera);
    return (Point){middle.x + (in_world.x - camera->centre.x) * scale,
                   middle.y + (in_world.y - camera->centre.y) * scale};
}

Box camera_visible(const Camera *camera) {
    float scale = camera_scale(camera);
    return box_about(camera->centre, camera->view.width / scale, camera->view.height / scale);
}

static void place(Camera *camera, Point centre) {
    float size = (float)camera->size;
    float reach = fminf(camera_view_of(camera).span, size) / 2;
    camera->centre =
        (Point){CLAMP(centre.x, reach, size - reach), CLAMP(centre.y, reach, size - reach)};
}

void camera_adopt(Camera *camera, CameraView camera_view) {
    float zoom = DEFAULT_WORLD_SIZE / fmaxf(camera_view.span, 1);
    camera->level = 0;
    while (camera->level + 1 < camera->level_count &&
           camera_zoom(camera) * camera->levels[camera->level + 1] < zoom * zoom)
        camera->level++;
    place(camera, camera_view.centre);
}

void camera_zoom_about(Camera *camera, int steps, Point anchor) {
    Point held = camera_to_world(camera, anchor), centre = camera->centre;
    camera->level = CLAMP(camera->level + steps, 0, camera->level_count - 1);
    Point slipped = camera_to_world(camera, anchor);
    place(camera, (Point){centre.x + held.x - slipped.x, centre.y + held.y - slipped.y});
}

void camera_zoom_by(Camera *camera, int steps) {
    camera_zoom_about(camera, steps, box_middle(camera->view));
}

void camera_show(Camera *camera, Point one, Point other) {
    for (int level = camera->level; level >= 0; level--) {
        if (box_holds(camera_visible(camera), one) && box_holds(camera_visible(camera), other))
            return;
        camera->level = level;
        place(camera, (Point){(one.x + other.x) / 2, (one.y + other.y) / 2});
    }
}

static float confine(const Camera *camera, float wanted, float current, float extent) {
    float size = (float)camera->size;
    float reach = fminf((extent / 2 - BORDER) / camera_scale(camera), size / 2);
    return CLAMP(wanted, fminf(reach, current), fmaxf(size - reach, current));
}

void camera_look_at(Camera *camera, Point in_world) {
    camera->centre.x = confine(camera, in_world.x, camera->centre.x, camera->view.width);
    camera->centre.y = confine(camera, in_world.y, camera->centre.y, camera->view.height);
}

void camera_pan(Camera *camera, float across, float down) {
    float scale = camera_scale(camera);
    camera_look_at(camera,
                   (Point){camera->centre.x - across / scale, camera->centre.y - down / scale});
}
