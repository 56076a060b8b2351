#include "sim/thicket.h"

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

void thicket_index(Thicket *thicket, const World *world) {
    Grid *grid = &thicket->grid;
    Spot *spots = grid_begin(grid, space_of(world), world->obstacles.count);
    for (int i = 0; i < world->obstacles.count; i++) {
        const Obstacle *obstacle = &world->obstacles.items[i];
        spots[i] = (Spot){obstacle->at.x, obstacle->at.y,
                          .radius = obstacle_info[obstacle->kind].radius, .index = i};
    }
    grid_sort(grid, 16, 48);
    thicket->tree.count = 0;
    if (!has_a_pile(grid))
        return;
    for (int i = 0; i < grid->count; i++) // The grid is done with these.
        spots[i].index = grid->slots[i];
    tree_build(&thicket->tree, spots, grid->count);
}

void thicket_free(Thicket *thicket) {
    grid_free(&thicket->grid);
    tree_free(&thicket->tree);
}

float thicket_widest_radius(void) {
    float widest = 0;
    for (ObstacleKind kind = 0; kind < OBSTACLE_KIND_COUNT; kind++)
        widest = MAX(widest, obstacle_info[kind].radius);
    return widest;
}

typedef struct {
    Point at;
    float radius;
} Body;

static bool blocks(const Grid *grid, const Spot *obstacle, Body body) {
    return thicket_covers(grid->space, (Point){obstacle->x, obstacle->y},
                          obstacle->radius + body.radius, body.at);
}

// These three give the first slot whose obstacle blocks the body, or else the grid's count.
static int first_in_run(const Grid *grid, Run run, Body body) {
    for (int slot = run.first; slot < run.end; slot++)
        if (blocks(grid, &grid->spots[slot], body))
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
static int first_under(const Thicket *thicket, const Node *node, Body body, Point shift,
                       int first) {
    Point at = {body.at.x + shift.x, body.at.y + shift.y};
    float square = squared(at.x - CLAMP(at.x, node->low[0], node->high[0])) +
                   squared(at.y - CLAMP(at.y, node->low[1], node->high[1]));
    if (node->least >= first ||
        square > squared(node->high[2] + body.radius + CLEARANCE + 0.002F)) // For rounding.
        return first;
    if (node->halves) {
        const Node *halves = &thicket->tree.nodes[node->halves];
        int earlier = halves[1].least < halves[0].least;
        first = first_under(thicket, &halves[earlier], body, shift, first);
        return first_under(thicket, &halves[!earlier], body, shift, first);
    }
    if (blocks(&thicket->grid, &thicket->grid.spots[node->least], body))
        return node->least;
    Run run = tree_leaf_run(node);
    for (const Spot *it = thicket->tree.spots + run.first; it < thicket->tree.spots + run.end; it++)
        if (it->index < first && blocks(&thicket->grid, it, body))
            first = it->index;
    return first;
}

const Spot *thicket_blocker(const Thicket *thicket, Point point, float radius) {
    const Grid *grid = &thicket->grid;
    Body body = {point, radius};
    Areas areas;
    grid_search(grid, box_at(point), thicket_widest_radius() + radius + CLEARANCE, &areas);
    for (const Area *area = areas.items; area < areas.items + areas.count; area++) {
        int slot = thicket->tree.count > 0
                       ? first_under(thicket, thicket->tree.nodes, body, area->shift, grid->count)
                       : first_in_area(grid, area, body);
        if (slot < grid->count)
            return &grid->spots[slot];
    }
    return NULL;
}

bool thicket_is_open(const Thicket *thicket, Point point, float radius) {
    const Grid *grid = &thicket->grid;
    const int *cell =
        grid->starts + grid_row(grid, point.y) * grid->columns + grid_column(grid, point.x);
    Run likeliest = {cell[0], MIN(cell[1], cell[0] + LIKELIEST)};
    return first_in_run(grid, likeliest, (Body){point, radius}) == grid->count &&
           !thicket_blocker(thicket, point, radius);
}
