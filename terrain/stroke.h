// Finds the pixels under a stroke, each once, with their distances from its path.
#pragma once

#include "common/command.h"
#include "terrain/ground.h"

// The area that a brush sweeps along a path. Borrows the path.
typedef struct {
    Shape shape;
    float size; // The brush's width.
    Path path;
} Stroke;

static inline Stroke stroke_of(const Command *edit) {
    return (Stroke){edit->shape == ABSENT ? SHAPE_CIRCLE : edit->shape, edit->size, edit->path};
}

bool stroke_covers(const Stroke *stroke, Point point);

static inline Aabb stroke_bounds(const Stroke *stroke) {
    return aabb_grown(aabb_around(stroke->path.points, stroke->path.count), stroke->size / 2 + 1);
}

enum { PATCH_SIZE = 8, PATCH_PIXELS = PATCH_SIZE * PATCH_SIZE };

// A small square of pixels, all in one tile. It may reach past the world's edge.
typedef struct {
    int x, y;
    float spread[PATCH_PIXELS]; // (distance from the path / radius)², so covered up to 1. In rows.
} Patch;

typedef void PatchVisitor(void *context, const Patch *patch);

// Half the brush's width, but enough to cover each pixel that the path passes through.
float stroke_radius(const Stroke *stroke);

// Visits each patch of a world that the stroke may cover a part of. Which pixels are covered is
// always exact; how far inside they are is only worked out if `graded`.
void stroke_visit(const Stroke *stroke, int world_size, bool graded, PatchVisitor *visit,
                  void *context);

// As stroke_covers(), given its bounds. Most things are nowhere near, and are spared a look at
// every segment.
static inline bool stroke_covers_within(const Stroke *stroke, Aabb bounds, Point point) {
    return aabb_holds(bounds, point) && stroke_covers(stroke, point);
}
