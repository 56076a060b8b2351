// Entries in boxes within boxes, which are as small as the crowd is dense.
//
// A grid is quicker to make, but a pile-up lies in one of its cells. That only slows a step, which
// can be abandoned. Edits and measures cannot, and so they search a pile-up in one of these.
#pragma once

#include "sim/grid.h"

enum { DIMENSIONS = 3, LEAF_ENTRIES = 16 }; // A leaf has more entries only if they are all alike.

// Some entries, and the smallest box that holds them.
typedef struct {
    float low[DIMENSIONS], high[DIMENSIONS];
    Run run;
    int least; // Of their indexes.
    int parent;
    int halves; // The first of its two children, which has an odd number, or 0 for a leaf.
} Node;

// Borrows the entries, and owns the nodes, which it keeps for the next use. Starts as {0}.
typedef struct {
    GridEntry *entries;
    Node *nodes; // The root comes first.
    int count, capacity;
} Tree;

// Shuffles the entries. Each level halves a side, which a float allows some 160 times at most.
void tree_build(Tree *tree, GridEntry *entries, int count);
void tree_free(Tree *tree);

static inline float spot_along(const GridEntry *entry, int axis) {
    return axis == 0 ? entry->x : axis == 1 ? entry->y : entry->z;
}

// The part of a leaf that holds each of its different entries.
static inline Run tree_leaf_run(const Node *leaf) {
    return (Run){leaf->run.first, MIN(leaf->run.end, leaf->run.first + LEAF_ENTRIES)};
}
