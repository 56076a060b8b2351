#include "sim/tree.h"

#include <limits.h>

#include "common/memory.h"

static void add_node(Tree *tree, Run run, int parent) {
    Node node = {
        {INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, run, INT_MAX, parent};
    for (int i = run.first; i < run.end; i++) {
        node.least = MIN(node.least, tree->entries[i].index);
        for (int axis = 0; axis < DIMENSIONS; axis++) {
            node.low[axis] = MIN(node.low[axis], spot_along(&tree->entries[i], axis));
            node.high[axis] = MAX(node.high[axis], spot_along(&tree->entries[i], axis));
        }
    }
    RESERVE(tree->nodes, tree->capacity, tree->count + 1);
    tree->nodes[tree->count++] = node;
}

// Cuts across the middle of the longest side.
static void divide(Tree *tree, int number) {
    Node node = tree->nodes[number];
    int axis = 0;
    for (int other = 1; other < DIMENSIONS; other++)
        if (node.high[other] - node.low[other] > node.high[axis] - node.low[axis])
            axis = other;
    if (node.run.end - node.run.first <= LEAF_ENTRIES || node.low[axis] == node.high[axis])
        return;
    double middle = ((double)node.low[axis] + node.high[axis]) / 2; // Strictly between them.
    int cut = node.run.first;
    for (int i = cut; i < node.run.end; i++) { // With no branch, which would be a toss-up.
        bool below = spot_along(&tree->entries[i], axis) < middle;
        SWAP(tree->entries[i], tree->entries[cut]);
        cut += below;
    }
    tree->nodes[number].halves = tree->count;
    add_node(tree, (Run){node.run.first, cut}, number);
    add_node(tree, (Run){cut, node.run.end}, number);
}

void tree_build(Tree *tree, GridEntry *entries, int count) {
    tree->entries = entries;
    tree->count = 0;
    add_node(tree, (Run){0, count}, 0);
    for (int number = 0; number < tree->count; number++)
        divide(tree, number);
}

void tree_free(Tree *tree) {
    free(tree->nodes);
    *tree = (Tree){0};
}
