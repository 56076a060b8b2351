#include "core/sketch.h"

#define SNAP 12.0F        // Points.
#define LEAST_STRIDE 8.0F // Between a freehand line's corners, in terrain pixels and in points.

static Point nearest_on(const Fence *fence, Point at) {
    float along = share_along_line(fence->from, fence->to, at);
    return point_between(fence->from, fence->to, CLAMP(along, 0, 1));
}

const Fence *fence_near(const Features *features, Point at, float reach) {
    const Fence *nearest = NULL;
    for (int i = 0; i < features_count(features, FEATURE_FENCES); i++) {
        float distance = distance_between(nearest_on(features_fence(features, i), at), at);
        nearest = distance <= reach ? features_fence(features, i) : nearest;
        reach = fminf(reach, distance);
    }
    return nearest;
}

static const Point *post_near(const Features *features, Point at, float reach) {
    const Point *nearest = NULL;
    for (int i = 0; i < 2 * features_count(features, FEATURE_FENCES); i++) {
        const Fence *fence = features_fence(features, i / 2);
        const Point *post = i % 2 ? &fence->to : &fence->from;
        nearest = distance_between(*post, at) <= reach ? post : nearest;
        reach = fminf(reach, distance_between(*post, at));
    }
    return nearest;
}

static float reach_of(const Sketch *sketch) {
    return SNAP / camera_scale(sketch->camera);
}

static bool closes(const Sketch *sketch, Point at) {
    return sketch->count > 2 && distance_between(at, sketch->points[0]) <= reach_of(sketch);
}

static float snap_to_edge(float at, float reach, float size) {
    return at < reach ? 0 : at > size - reach ? size : at;
}

Point sketch_snapped(const Sketch *sketch, Point at) {
    const Features *features = &mirror_scene(sketch->mirror)->features;
    float reach = reach_of(sketch), size = (float)sketch->camera->size;
    if (closes(sketch, at))
        return sketch->points[0];
    const Point *post = post_near(features, at, reach);
    const Fence *fence = fence_near(features, at, reach);
    if (post || fence)
        return post ? *post : nearest_on(fence, at);
    return (Point){snap_to_edge(at.x, reach, size), snap_to_edge(at.y, reach, size)};
}

// A very long line keeps every other corner.
static void add(Sketch *sketch, Point corner) {
    if (sketch->count == MAX_ZONE_CORNERS)
        for (sketch->count = 0; sketch->count < MAX_ZONE_CORNERS / 2; sketch->count++)
            sketch->points[sketch->count] = sketch->points[2 * sketch->count];
    sketch->points[sketch->count++] = corner;
}

static float distance_from_last(const Sketch *sketch, Point at) {
    return distance_between(at, sketch->points[sketch->count - 1]);
}

bool sketch_press(Sketch *sketch, Point at) {
    Point corner = sketch_snapped(sketch, at);
    bool closed = closes(sketch, at);
    if (!closed && sketch->count > 0 && distance_from_last(sketch, corner) < reach_of(sketch) / 2)
        return true;
    sketch->held = true;
    sketch->began = sketch->count == 0;
    sketch->held_at = at;
    add(sketch, corner);
    return closed;
}

// A click that wobbles is not yet a line.
void sketch_drag(Sketch *sketch, Point to) {
    if (!sketch->held)
        return;
    float size = (float)sketch->camera->size;
    float least = LEAST_STRIDE / fminf(camera_scale(sketch->camera), 1) +
                  (sketch->count == 1 || !sketch->began ? reach_of(sketch) : 0);
    sketch->held_at = (Point){CLAMP(to.x, 0, size), CLAMP(to.y, 0, size)};
    if (distance_from_last(sketch, sketch->held_at) >= least)
        add(sketch, sketch->held_at);
}

bool sketch_release(Sketch *sketch) {
    bool drawn = sketch->held && sketch->began && sketch->count > 1;
    sketch->held = false;
    if (drawn)
        add(sketch, sketch_snapped(sketch, sketch->held_at));
    return drawn;
}

void sketch_cut_to(Sketch *sketch, int count) {
    sketch->count = count;
    sketch->held = false;
}
