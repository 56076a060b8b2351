#include "sim/fence_index.h"

enum { LEG = 64 }; // Pixels. A long way is searched a leg at a time, and mostly ends in the first.

#define OVERLAP 0.01 // Of its length, by which a fence counts as longer at each end.

void fence_index_update(FenceIndex *index, const World *world) {
    Space space = space_of(world);
    Blob *fences = world->features.lists[FEATURE_FENCES];
    if (index->fences == fences && index->grid.space.size == space.size &&
        index->grid.space.wraps == space.wraps)
        return;
    blob_replace(&index->fences, blob_retain(fences));
    int count = features_count(&world->features, FEATURE_FENCES);
    GridEntry *entries = grid_begin(&index->grid, space, count);
    index->widest = 0;
    for (int i = 0; i < count; i++) {
        const Fence *fence = features_fence(&world->features, i);
        Point middle = point_between(fence->from, fence->to, 0.5F);
        entries[i] = (GridEntry){middle.x, middle.y, .radius = fence_length(fence) / 2, .index = i};
        index->widest = MAX(index->widest, entries[i].radius);
    }
    grid_sort(&index->grid, 16, 32);
}

void fence_index_free(FenceIndex *index) {
    blob_replace(&index->fences, NULL);
    grid_free(&index->grid);
}

// In doubles, a point of the world is exactly the same point on either side of the seam.
typedef struct {
    double x, y;
} Exact;

typedef struct {
    Exact from, to;
} Way;

static double unwrapped(Space space, float from, float to) {
    return space.wraps && fabsf(to - from) > space.size / 2
               ? (double)to - copysignf(space.size, to - from)
               : to;
}

static Way way_of(Space space, Point from, Point to) {
    return (Way){{from.x, from.y},
                 {unwrapped(space, from.x, to.x), unwrapped(space, from.y, to.y)}};
}

static Way shifted(Way way, Point shift) {
    return (Way){{way.from.x + shift.x, way.from.y + shift.y},
                 {way.to.x + shift.x, way.to.y + shift.y}};
}

static Point along_way(Way way, double share) {
    return (Point){(float)(way.from.x + (way.to.x - way.from.x) * share),
                   (float)(way.from.y + (way.to.y - way.from.y) * share)};
}

// A point as a fence sees it, in shares of its length: along it from its start, and to its right.
static Exact relative_to(const Fence *fence, Exact point) {
    double x = point.x - fence->from.x, y = point.y - fence->from.y;
    double run = (double)fence->to.x - fence->from.x, rise = (double)fence->to.y - fence->from.y;
    double scale = 1 / (run * run + rise * rise);
    return (Exact){(x * run + y * rise) * scale, (y * run - x * rise) * scale};
}

// For the two ends of a way, as a fence sees them.
static bool crosses(Exact from, Exact to) {
    if ((from.y < 0) == (to.y < 0))
        return false;
    double along = from.x + (to.x - from.x) * from.y / (from.y - to.y);
    return along >= -OVERLAP && along <= 1 + OVERLAP;
}

// Is shown each fence near a box, and the way as it lies beside that fence. Returns true to stop.
typedef bool FenceVisitor(void *context, const Fence *fence, Way way);

static inline bool visit_near(const FenceIndex *index, Aabb box, float reach, Way way,
                              FenceVisitor *visit, void *context) {
    Areas areas;
    grid_search(&index->grid, box, reach + index->widest + 0.5F, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        for (int row = area->first_row; row <= area->last_row; row++) {
            Run run = grid_run(&index->grid, area, row);
            for (int slot = run.first; slot < run.end; slot++) {
                const GridEntry *it = &index->grid.entries[slot];
                if (aabb_holds(aabb_grown(box, reach + it->radius + 0.5F),
                               (Point){it->x - area->shift.x, it->y - area->shift.y}) &&
                    visit(context, fence_index_at(index, it), shifted(way, area->shift)))
                    return true;
            }
        }
    }
    return false;
}

static bool is_crossed(void *context, const Fence *fence, Way way) {
    (void)context;
    return crosses(relative_to(fence, way.from), relative_to(fence, way.to));
}

bool fence_between(const FenceIndex *index, Point from, Point to) {
    if (!index->fences)
        return false;
    Way way = way_of(index->grid.space, from, to);
    int legs = 1 + (int)(fmax(fabs(way.to.x - from.x), fabs(way.to.y - from.y)) / LEG);
    for (int leg = 0; leg < legs; leg++) {
        Aabb box = aabb_including(aabb_at(along_way(way, (double)leg / legs)),
                                  along_way(way, (double)(leg + 1) / legs));
        if (visit_near(index, box, 0, way, is_crossed, NULL))
            return true;
    }
    return false;
}

typedef struct {
    float gap; // Of the deepest contact so far, and at first the body's radius.
    FenceContact contact;
} ContactSearch;

static bool try_contact(void *context, const Fence *fence, Way way) {
    ContactSearch *search = context;
    Exact from = relative_to(fence, way.from), to = relative_to(fence, way.to);
    Point at = point_between(fence->from, fence->to, (float)CLAMP(to.x, 0, 1));
    Point out = {(float)(way.to.x - at.x), (float)(way.to.y - at.y)};
    float gap = sqrtf(squared(out.x) + squared(out.y)), length = gap;
    bool crossed = crosses(from, to);
    if (!crossed && gap >= search->gap)
        return false;
    if (crossed || gap < 1e-3F) {
        out = (Point){fence->from.y - fence->to.y, fence->to.x - fence->from.x};
        length = from.y < 0 ? -fence_length(fence) : fence_length(fence);
    }
    *search = (ContactSearch){crossed ? 0 : gap, {at, {out.x / length, out.y / length}}};
    return crossed;
}

bool fence_contact(const FenceIndex *index, Point from, Point to, float radius, FenceContact *out) {
    Way way = way_of(index->grid.space, from, to);
    ContactSearch search = {radius};
    visit_near(index, aabb_including(aabb_at(from), along_way(way, 1)), radius, way, try_contact,
               &search);
    *out = search.contact;
    return search.gap < radius;
}
