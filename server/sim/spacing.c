#include "sim/spacing.h"

#include "sim/tree.h"

// The spots of one leaf, which search together, so that the compiler can use vectors.
typedef struct {
    int first; // Among the tree's spots.
    float at[DIMENSIONS][LEAF_SPOTS];
    float best[LEAF_SPOTS]; // Squared, as are all distances here. 0 where there is no spot.
    float ring[DIMENSIONS]; // The way round the world, which is infinite unless it wraps.
} Party;

// Along one axis, from a point to the nearest part of a span.
static inline float gap(float from, float low, float high, float ring) {
    float before = low - from, after = from - high;
    float direct = MAX(before, after), round = ring + MIN(before, after);
    return squared(MIN((direct + fabsf(direct)) / 2, round));
}

// Nothing in the box is nearer, even by rounding.
static inline float distance_to_box(const Party *party, int n, const float *low,
                                    const float *high) {
    return gap(party->at[0][n], low[0], high[0], party->ring[0]) +
           gap(party->at[1][n], low[1], high[1], party->ring[1]) +
           gap(party->at[2][n], low[2], high[2], party->ring[2]);
}

static bool is_worth_a_look(const Party *party, const Node *node) {
    int hopeful = 0;
    for (int n = 0; n < LEAF_SPOTS; n++)
        hopeful += distance_to_box(party, n, node->low, node->high) < party->best[n];
    return hopeful > 0;
}

static void search_leaf(const Tree *tree, Run run, Party *party) {
    for (int i = run.first; i < run.end; i++) {
        float at[] = {tree->spots[i].x, tree->spots[i].y, tree->spots[i].z};
        for (int n = 0; n < LEAF_SPOTS; n++) {
            float distance = distance_to_box(party, n, at, at);
            bool nearer = (distance < party->best[n]) & (party->first + n != i);
            party->best[n] = nearer ? distance : party->best[n];
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is bounded.
static void search_under(const Tree *tree, const Node *node, Party *party) {
    if (!is_worth_a_look(party, node))
        return;
    if (!node->halves) {
        search_leaf(tree, tree_leaf_run(node), party);
        return;
    }
    const Node *halves = &tree->nodes[node->halves];
    int nearer = distance_to_box(party, 0, halves[1].low, halves[1].high) <
                 distance_to_box(party, 0, halves[0].low, halves[0].high);
    search_under(tree, &halves[nearer], party);
    search_under(tree, &halves[!nearer], party);
}

// Looks in the leaf itself, and then in the other half of each box on the way up.
static double sum_in_leaf(const Tree *tree, Space space, int leaf) {
    Run run = tree_leaf_run(&tree->nodes[leaf]);
    float ring = space.wraps ? space.size : INFINITY;
    Party party = {run.first, .ring = {ring, ring, INFINITY}};
    for (int n = 0; n < run.end - run.first; n++) {
        party.best[n] = INFINITY;
        for (int axis = 0; axis < DIMENSIONS; axis++)
            party.at[axis][n] = spot_along(&tree->spots[run.first + n], axis);
    }
    search_leaf(tree, run, &party);
    for (int number = leaf; number > 0; number = tree->nodes[number].parent)
        search_under(tree, &tree->nodes[number % 2 ? number + 1 : number - 1], &party);
    double sum = 0;
    for (int n = 0; n < LEAF_SPOTS; n++)
        sum += sqrtf(party.best[n]);
    return sum;
}

double spacing_mean(Space space, Spot *spots, int count) {
    Tree tree = {0};
    tree_build(&tree, spots, count);
    double sum = 0;
    for (int number = 0; number < tree.count; number++)
        if (!tree.nodes[number].halves)
            sum += sum_in_leaf(&tree, space, number);
    tree_free(&tree);
    return sum / count;
}
