// A world's fences, sorted so that it is quick to tell whether one lies between two points.
#pragma once

#include "sim/grid.h"
#include "sim/world.h"

// Holds a reference to the list, and owns the grid. Starts as {0}.
typedef struct {
    Blob *fences;
    Grid grid;    // Of their middles, with half their lengths as the radii.
    float widest; // Of those radii.
} FenceIndex;

// It costs nothing while the world has the fences that it had.
void fence_index_update(FenceIndex *index, const World *world);
void fence_index_free(FenceIndex *index);

static inline const Fence *fence_index_at(const FenceIndex *index, const GridEntry *entry) {
    return (const Fence *)index->fences->data + entry->index;
}

// Whether the shortest way from one point to another crosses a fence. Every point is on one side of
// a length or the other, even one that lies on it, and lengths overlap a little where they join. So
// there is no way out of a closed fence that this misses.
bool fence_between(const FenceIndex *index, Point from, Point to);

// The same, but never for a species that flies.
static inline bool fence_stops(const FenceIndex *index, const SpeciesInfo *species, Point from,
                               Point to) {
    return species_is(species, TRAIT_WALKS) && fence_between(index, from, to);
}

// Where a body meets a fence.
typedef struct {
    Point at;  // On the fence. It may be across the seam.
    Point out; // The unit vector from there to the side that the body belongs on.
} FenceContact;

// For a body of this radius, after a short move: a fence that it has crossed, or else the one that
// it is deepest in. Returns false if it is clear of them all.
bool fence_contact(const FenceIndex *index, Point from, Point to, float radius, FenceContact *out);
