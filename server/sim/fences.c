#include "sim/fences.h"

enum { SAMPLES = 64, BISECTIONS = 8 }; // For finding where a length goes under a stroke.

// Narrows the shares of a line that lie within the world along one axis.
static void clip(float from, float to, float size, float *first, float *last) {
    if (from == to) {
        *last = from >= 0 && from <= size ? *last : -1;
        return;
    }
    float low = from / (from - to), high = (from - size) / (from - to);
    *first = MAX(*first, MIN(low, high));
    *last = MIN(*last, MAX(low, high));
}

static Point point_in_world(Point from, Point to, float share, float size) {
    Point point = point_between(from, to, share);
    return (Point){CLAMP(point.x, 0, size) + 0.0F, CLAMP(point.y, 0, size) + 0.0F}; // Never -0.
}

// Appends equal lengths along the part of a line that is in the world.
static void add_stretch(Point from, Point to, float size, int64_t owner, Buffer *lengths) {
    float first = 0, last = 1;
    clip(from.x, to.x, size, &first, &last);
    clip(from.y, to.y, size, &first, &last);
    Fence whole = {point_in_world(from, to, first, size), point_in_world(from, to, last, size)};
    if (first >= last || fence_length(&whole) < SHORTEST_FENCE * 0.75F)
        return;
    float count = ceilf(fence_length(&whole) / LONGEST_FENCE);
    for (int i = 0; i < (int)count; i++) {
        Fence fence = {point_in_world(whole.from, whole.to, (float)i / count, size),
                       point_in_world(whole.from, whole.to, (float)(i + 1) / count, size), owner};
        buffer_put(lengths, &fence, sizeof fence);
    }
}

// A corner that is too near the last is passed over, so that it leaves no gap.
static Buffer lengths_along(int world_size, Path path, int64_t owner) {
    Buffer lengths = {0};
    for (int i = 1, last = 0; i < path.count; i++) {
        if (fence_length(&(Fence){path.points[last], path.points[i]}) < SHORTEST_FENCE)
            continue;
        add_stretch(path.points[last], path.points[i], (float)world_size, owner, &lengths);
        last = i;
    }
    return lengths;
}

float fences_length_along(int world_size, Path path) {
    Buffer lengths = lengths_along(world_size, path, 0);
    float sum = 0;
    for (size_t i = 0; i < lengths.size / sizeof(Fence); i++)
        sum += fence_length((const Fence *)lengths.data + i);
    buffer_free(&lengths);
    return sum;
}

bool fences_check(const World *world, const Command *edit, Error *err) {
    Buffer lengths = lengths_along(world->ground.size, edit->path, 0);
    int count = (int)(lengths.size / sizeof(Fence));
    int room = MAX_FENCES - features_count(&world->features, FEATURE_FENCES);
    buffer_free(&lengths);
    if (count == 0)
        return FAIL(err, ERROR_INVALID,
                    "\"points\" must lead from one place to another, within the world.");
    return count <= room ||
           FAIL(err, ERROR_FULL,
                "That fence has %d lengths. A world holds %d, and this one has room for %d more.",
                count, MAX_FENCES, room);
}

void fences_build(World *world, const Command *edit) {
    Buffer lengths = lengths_along(world->ground.size, edit->path, command_owner(edit));
    features_change(&world->features, FEATURE_FENCES, NULL, &lengths);
}

static float sample_share(int sample) {
    return (float)sample / (SAMPLES - 1);
}

// A bit for each of its samples that is under the stroke.
static uint64_t covered_samples(const Fence *fence, const Stroke *stroke) {
    Point middle = point_between(fence->from, fence->to, 0.5F);
    uint64_t covered = 0;
    for (int i = 0; i < MAX(stroke->path.count - 1, 1) && covered != UINT64_MAX; i++) {
        Path leg = {stroke->path.points + i, MIN(stroke->path.count, 2)};
        if (!stroke_covers(&(Stroke){stroke->shape, stroke->size + LONGEST_FENCE + 2, leg}, middle))
            continue;
        for (int sample = 0; sample < SAMPLES; sample++)
            covered |=
                (uint64_t)stroke_covers(&(Stroke){stroke->shape, stroke->size, leg},
                                        point_between(fence->from, fence->to, sample_share(sample)))
                << sample;
    }
    return covered;
}

// Where the fence meets the stroke's rim, between a sample that is kept and the next, which is not.
static Point find_rim(const Fence *fence, const Stroke *stroke, int kept, int cut) {
    float outside = sample_share(kept), inside = sample_share(cut);
    for (int i = 0; i < BISECTIONS && cut >= 0 && cut < SAMPLES; i++) {
        float half = (outside + inside) / 2;
        if (stroke_covers(stroke, point_between(fence->from, fence->to, half)))
            inside = half;
        else
            outside = half;
    }
    return point_between(fence->from, fence->to, outside);
}

static void add_remnants(const Fence *fence, const Stroke *stroke, uint64_t covered, Buffer *out) {
    for (int first = 0, end = 0; first < SAMPLES; first = ++end) {
        while (end < SAMPLES && !(covered >> end & 1))
            end++;
        if (end == first)
            continue;
        Fence remnant = {find_rim(fence, stroke, first, first - 1),
                         find_rim(fence, stroke, end - 1, end), fence->owner};
        if (fence_length(&remnant) >= SHORTEST_FENCE)
            buffer_put(out, &remnant, sizeof remnant);
    }
}

// In a world that has all the lengths it can hold, one that is cut in two loses a part.
void fences_cut(Features *features, const Stroke *stroke) {
    Aabb near = aabb_grown(stroke_bounds(stroke), LONGEST_FENCE);
    Buffer gone = {0}, remnants = {0};
    int count = features_count(features, FEATURE_FENCES);
    for (int i = 0; i < count; i++) {
        const Fence *fence = features_fence(features, i);
        uint64_t covered = aabb_holds(near, fence->from) ? covered_samples(fence, stroke) : 0;
        if (!covered)
            continue;
        buffer_put(&gone, fence, sizeof *fence);
        add_remnants(fence, stroke, covered, &remnants);
        remnants.size =
            MIN(remnants.size, gone.size + (size_t)(MAX_FENCES - count) * sizeof *fence);
    }
    features_change(features, FEATURE_FENCES, &gone, &remnants);
}

static void cut_gate(Features *features, const Command *edit) {
    fences_cut(features, &(Stroke){SHAPE_CIRCLE, edit->width, {&(Point){edit->x, edit->y}, 1}});
}

bool fences_check_gate(const World *world, const Command *edit, Error *err) {
    Features trial = features_share(&world->features);
    cut_gate(&trial, edit);
    bool cuts = !features_same(&trial, &world->features);
    features_free(&trial);
    return cuts || FAIL(err, ERROR_NOT_FOUND, "There is no fence there to cut a gate in.");
}

void fences_cut_gate(World *world, const Command *edit) {
    cut_gate(&world->features, edit);
}
