// The world is halved again and again, and each square keeps only the segments that can be the
// nearest to one of its pixels. So the cost follows the area covered, not the path's length.
#include "terrain/stroke.h"

#include "common/memory.h"

enum {
    LEVELS = 11,  // From the whole path, through the largest world, down to a patch.
    CROWD = 12,   // Of more segments than this, a patch well inside the stroke heeds the nearest.
    FAR = 100000, // Points are brought within this many pixels, where floats are still fine.
};
_Static_assert(PATCH_SIZE << (LEVELS - 2) >= MAX_WORLD_SIZE, "Each halving needs a level");

typedef struct {
    Point middle, half; // It runs from middle - half to middle + half.
    float inverse;      // 1 / the length of `half`: squared for a circle, |x| + |y| for a square.
} Segment;

typedef struct {
    const Segment *segment;
    float distance; // From the centre of the square in hand.
} Candidate;

typedef struct {
    Shape shape;
    float radius;
    int world_size, crowd;
    PatchVisitor *visit;
    void *context;
} Search;

float stroke_radius(const Stroke *stroke) {
    return MAX(stroke->size / 2, stroke->shape == SHAPE_SQUARE ? 0.51F : 0.71F);
}

static Point within_reach(Point point) {
    return (Point){CLAMP(point.x, -FAR, FAR), CLAMP(point.y, -FAR, FAR)};
}

// The segment that ends at a point of the path. The first is that point alone.
static Segment segment_at(const Stroke *stroke, int index) {
    Point from = within_reach(stroke->path.points[MAX(index - 1, 0)]);
    Point to = within_reach(stroke->path.points[index]);
    Point half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
    float length = stroke->shape == SHAPE_SQUARE ? fabsf(half.x) + fabsf(half.y)
                                                 : squared(half.x) + squared(half.y);
    return (Segment){{from.x + half.x, from.y + half.y}, half, length > 1e-12F ? 1 / length : 0};
}

// The squared radius of the smallest brush that covers a point on its way along the segment.
static inline float distance_squared(Shape shape, Segment segment, float x, float y) {
    x -= segment.middle.x;
    y -= segment.middle.y;
    Point half = segment.half;
    if (shape == SHAPE_SQUARE) { // A moving square sweeps a box with two corners cut off.
        float across = fabsf(x) - fabsf(half.x), down = fabsf(y) - fabsf(half.y);
        float aside = fabsf(x * half.y - y * half.x) * segment.inverse;
        float box = MAX(across, down);
        return squared(MAX(box, aside));
    }
    float along = (x * half.x + y * half.y) * segment.inverse;
    along = (fabsf(along + 1) - fabsf(along - 1)) / 2; // Clamps to ±1, in a way that vectorises.
    return squared(x - along * half.x) + squared(y - along * half.y);
}

bool stroke_covers(const Stroke *stroke, Point point) {
    float limit = squared(stroke_radius(stroke));
    for (int i = 0; i < stroke->path.count; i++)
        if (distance_squared(stroke->shape, segment_at(stroke, i), point.x, point.y) / limit <= 1)
            return true;
    return false;
}

// Moves the `wanted` nearest candidates to the front.
static void keep_nearest(Candidate *candidates, int count, int wanted) {
    for (int i = 1; i < count; i++) {
        int at = MIN(i, wanted);
        SWAP(candidates[at], candidates[i]);
        for (; at > 0 && candidates[at].distance < candidates[at - 1].distance; at--)
            SWAP(candidates[at], candidates[at - 1]);
    }
}

static inline void approach(Patch *patch, Shape shape, Segment segment) {
    float left = (float)patch->x + 0.5F, top = (float)patch->y + 0.5F;
    for (int i = 0; i < PATCH_PIXELS; i++) {
        int column = i & (PATCH_SIZE - 1), row = i / PATCH_SIZE;
        float distance = distance_squared(shape, segment, left + (float)column, top + (float)row);
        patch->spread[i] = MIN(patch->spread[i], distance);
    }
}

static void visit_patch(const Search *search, int x, int y, const Candidate *near, int count) {
    Patch patch = {x, y};
    for (int i = 0; i < PATCH_PIXELS; i++)
        patch.spread[i] = INFINITY;
    for (int i = 0; i < count; i++) {
        if (search->shape == SHAPE_SQUARE) // Keeps the choice out of the vector loop.
            approach(&patch, SHAPE_SQUARE, *near[i].segment);
        else
            approach(&patch, SHAPE_CIRCLE, *near[i].segment);
    }
    float limit = squared(search->radius);
    for (int i = 0; i < PATCH_PIXELS; i++)
        patch.spread[i] /= limit;
    search->visit(search->context, &patch);
}

// `outer` holds the candidates of the square around this one, and has room after them for ours.
// NOLINTNEXTLINE(misc-no-recursion): at most LEVELS deep.
static void visit_square(const Search *search, int x, int y, int side, Candidate *outer,
                         int outer_count) {
    if (x >= search->world_size || y >= search->world_size)
        return;
    float middle = (float)side / 2, nearest = INFINITY;
    Candidate *near = outer + outer_count;
    for (int i = 0; i < outer_count; i++) {
        const Segment *segment = outer[i].segment;
        float distance =
            sqrtf(distance_squared(search->shape, *segment, (float)x + middle, (float)y + middle));
        near[i] = (Candidate){segment, distance};
        nearest = MIN(nearest, distance);
    }
    float corner = (float)side * 0.71F; // No pixel is this far from the centre.
    float limit = MIN(nearest + corner, search->radius) + corner;
    int count = 0;
    for (int i = 0; i < outer_count; i++)
        if (near[i].distance <= limit)
            near[count++] = near[i];
    if (count == 0)
        return;

    int crowd = search->crowd == 1 || side == PATCH_SIZE ? search->crowd : count;
    if (count > crowd && nearest + corner <= search->radius) {
        keep_nearest(near, count, crowd);
        count = crowd;
    }
    if (side == PATCH_SIZE) {
        visit_patch(search, x, y, near, count);
        return;
    }
    int half = side / 2;
    for (int i = 0; i < 4; i++)
        visit_square(search, x + i % 2 * half, y + i / 2 * half, half, near, count);
}

void stroke_visit(const Stroke *stroke, int world_size, bool graded, PatchVisitor *visit,
                  void *context) {
    Segment *segments = NEW(Segment, stroke->path.count);
    Candidate *candidates = NEW(Candidate, LEVELS * stroke->path.count);
    int count = 0;
    for (int i = 0; i < stroke->path.count; i++) {
        segments[i] = segment_at(stroke, i);
        if (i == 0 || segments[i].inverse > 0) // A pointer at rest adds nothing.
            candidates[count++].segment = &segments[i];
    }
    Search search = {stroke->shape, stroke_radius(stroke), world_size, graded ? CROWD : 1, visit,
                     context};
    int side = PATCH_SIZE;
    while (side < world_size)
        side *= 2;
    visit_square(&search, 0, 0, side, candidates, count);
    free(candidates);
    free(segments);
}
