#include "sim/spacing.h"

#include "sim/tree.h"

// The entries of one leaf, which search together, so that the compiler can use vectors.
typedef struct {
    int first; // Among the tree's entries.
    float at[DIMENSIONS][LEAF_ENTRIES];
    float best[LEAF_ENTRIES]; // Squared, as are all distances here. 0 where there is no entry.
    float ring[DIMENSIONS];   // The way round the world, which is infinite unless it wraps.
} Subset;

// Along one axis, from a point to the nearest part of a span.
static inline float gap(float from, float low, float high, float ring) {
    float before = low - from, after = from - high;
    float direct = MAX(before, after), round = ring + MIN(before, after);
    return squared(MIN((direct + fabsf(direct)) / 2, round));
}

// Nothing in the box is nearer, even by rounding.
static inline float distance_to_box(const Subset *subset, int n, const float *low,
                                    const float *high) {
    return gap(subset->at[0][n], low[0], high[0], subset->ring[0]) +
           gap(subset->at[1][n], low[1], high[1], subset->ring[1]) +
           gap(subset->at[2][n], low[2], high[2], subset->ring[2]);
}

static bool is_worth_a_look(const Subset *subset, const Node *node) {
    int hopeful = 0;
    for (int n = 0; n < LEAF_ENTRIES; n++)
        hopeful += distance_to_box(subset, n, node->low, node->high) < subset->best[n];
    return hopeful > 0;
}

static void search_leaf(const Tree *tree, Run run, Subset *subset) {
    for (int i = run.first; i < run.end; i++) {
        float at[] = {tree->entries[i].x, tree->entries[i].y, tree->entries[i].z};
        for (int n = 0; n < LEAF_ENTRIES; n++) {
            float distance = distance_to_box(subset, n, at, at);
            bool nearer = (distance < subset->best[n]) & (subset->first + n != i);
            subset->best[n] = nearer ? distance : subset->best[n];
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is bounded.
static void search_under(const Tree *tree, const Node *node, Subset *subset) {
    if (!is_worth_a_look(subset, node))
        return;
    if (!node->halves) {
        search_leaf(tree, tree_leaf_run(node), subset);
        return;
    }
    const Node *halves = &tree->nodes[node->halves];
    int nearer = distance_to_box(subset, 0, halves[1].low, halves[1].high) <
                 distance_to_box(subset, 0, halves[0].low, halves[0].high);
    search_under(tree, &halves[nearer], subset);
    search_under(tree, &halves[!nearer], subset);
}

// Looks in the leaf itself, and then in the other half of each box on the way up.
static double sum_in_leaf(const Tree *tree, Space space, int leaf) {
    Run run = tree_leaf_run(&tree->nodes[leaf]);
    float ring = space.wraps ? space.size : INFINITY;
    Subset subset = {run.first, .ring = {ring, ring, INFINITY}};
    for (int n = 0; n < run.end - run.first; n++) {
        subset.best[n] = INFINITY;
        for (int axis = 0; axis < DIMENSIONS; axis++)
            subset.at[axis][n] = spot_along(&tree->entries[run.first + n], axis);
    }
    search_leaf(tree, run, &subset);
    for (int number = leaf; number > 0; number = tree->nodes[number].parent)
        search_under(tree, &tree->nodes[number % 2 ? number + 1 : number - 1], &subset);
    double sum = 0;
    for (int n = 0; n < LEAF_ENTRIES; n++)
        sum += sqrtf(subset.best[n]);
    return sum;
}

double spacing_mean(Space space, GridEntry *entries, int count) {
    Tree tree = {0};
    tree_build(&tree, entries, count);
    double sum = 0;
    for (int number = 0; number < tree.count; number++)
        if (!tree.nodes[number].halves)
            sum += sum_in_leaf(&tree, space, number);
    tree_free(&tree);
    return sum / count;
}
