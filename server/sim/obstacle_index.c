#include "sim/obstacle_index.h"

enum {
    PILE = 256,     // Obstacles in one cell.
    LIKELIEST = 16, // How many of those in a point's own cell are tried before any search.
};

static bool has_a_pile(const Grid *grid) {
    for (int cell = 0; grid->count >= PILE && cell < grid->rows * grid->columns; cell++)
        if (grid->starts[cell + 1] - grid->starts[cell] >= PILE)
            return true;
    return false;
}

void obstacle_index_build(ObstacleIndex *obstacle_index, const World *world) {
    fence_index_update(&obstacle_index->fences, world);
    Grid *grid = &obstacle_index->grid;
    GridEntry *entries = grid_begin(grid, space_of(world), world->obstacles.count);
    for (int i = 0; i < world->obstacles.count; i++) {
        const Obstacle *obstacle = &world->obstacles.items[i];
        entries[i] = (GridEntry){obstacle->at.x, obstacle->at.y,
                                 .radius = obstacle_info[obstacle->kind].radius, .index = i};
    }
    grid_sort(grid, 16, 48);
    obstacle_index->tree.count = 0;
    if (!has_a_pile(grid))
        return;
    for (int i = 0; i < grid->count; i++) // The grid is done with these.
        entries[i].index = grid->slots[i];
    tree_build(&obstacle_index->tree, entries, grid->count);
}

void obstacle_index_free(ObstacleIndex *obstacle_index) {
    grid_free(&obstacle_index->grid);
    tree_free(&obstacle_index->tree);
    fence_index_free(&obstacle_index->fences);
}

float obstacle_index_widest_radius(void) {
    float widest = 0;
    for (ObstacleKind kind = 0; kind < OBSTACLE_KIND_COUNT; kind++)
        widest = MAX(widest, obstacle_info[kind].radius);
    return widest;
}

typedef struct {
    Point at;
    float radius;
} Body;

static bool blocks(const Grid *grid, const GridEntry *obstacle, Body body) {
    return obstacle_index_covers(grid->space, (Point){obstacle->x, obstacle->y},
                                 obstacle->radius + body.radius, body.at);
}

// These three give the first slot whose obstacle blocks the body, or else the grid's count.
static int first_in_run(const Grid *grid, Run run, Body body) {
    for (int slot = run.first; slot < run.end; slot++)
        if (blocks(grid, &grid->entries[slot], body))
            return slot;
    return grid->count;
}

static int first_in_area(const Grid *grid, const Area *area, Body body) {
    int first = grid->count;
    for (int row = area->first_row; row <= area->last_row && first == grid->count; row++)
        first = first_in_run(grid, grid_run(grid, area, row), body);
    return first;
}

// NOLINTNEXTLINE(misc-no-recursion): a tree's depth is bounded.
static int first_under(const ObstacleIndex *obstacle_index, const Node *node, Body body,
                       Point shift, int first) {
    Point at = {body.at.x + shift.x, body.at.y + shift.y};
    float square = squared(at.x - CLAMP(at.x, node->low[0], node->high[0])) +
                   squared(at.y - CLAMP(at.y, node->low[1], node->high[1]));
    if (node->least >= first ||
        square > squared(node->high[2] + body.radius + CLEARANCE + 0.002F)) // For rounding.
        return first;
    if (node->halves) {
        const Node *halves = &obstacle_index->tree.nodes[node->halves];
        int earlier = halves[1].least < halves[0].least;
        first = first_under(obstacle_index, &halves[earlier], body, shift, first);
        return first_under(obstacle_index, &halves[!earlier], body, shift, first);
    }
    if (blocks(&obstacle_index->grid, &obstacle_index->grid.entries[node->least], body))
        return node->least;
    Run run = tree_leaf_run(node);
    for (const GridEntry *it = obstacle_index->tree.entries + run.first;
         it < obstacle_index->tree.entries + run.end; it++)
        if (it->index < first && blocks(&obstacle_index->grid, it, body))
            first = it->index;
    return first;
}

const GridEntry *obstacle_index_blocker(const ObstacleIndex *obstacle_index, Point point,
                                        float radius) {
    const Grid *grid = &obstacle_index->grid;
    Body body = {point, radius};
    Areas areas;
    grid_search(grid, aabb_at(point), obstacle_index_widest_radius() + radius + CLEARANCE, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        int slot = obstacle_index->tree.count > 0
                       ? first_under(obstacle_index, obstacle_index->tree.nodes, body, area->shift,
                                     grid->count)
                       : first_in_area(grid, area, body);
        if (slot < grid->count)
            return &grid->entries[slot];
    }
    return NULL;
}

bool obstacle_index_is_open(const ObstacleIndex *obstacle_index, Point point, float radius) {
    const Grid *grid = &obstacle_index->grid;
    const int *cell =
        grid->starts + grid_row(grid, point.y) * grid->columns + grid_column(grid, point.x);
    Run likeliest = {cell[0], MIN(cell[1], cell[0] + LIKELIEST)};
    return first_in_run(grid, likeliest, (Body){point, radius}) == grid->count &&
           !obstacle_index_blocker(obstacle_index, point, radius);
}
