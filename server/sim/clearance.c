#include "sim/clearance.h"

#include "common/memory.h"

enum {
    PUSHES = 4,
    QUICK_TRIES = 8,
    SEARCH_DIRECTIONS = 24,
    REFUGE_SPACING = 16, // Pixels between the places that are tried.
};

// The place that is just over `distance` from a point, along a unit vector.
static Point stand_off(const ObstacleIndex *obstacle_index, Point from, Point out, float distance) {
    float rim = distance + CLEARANCE + 0.01F; // Beyond the reach of rounding.
    return space_admit(obstacle_index->grid.space,
                       (Point){from.x + out.x * rim, from.y + out.y * rim});
}

// A velocity without any part that is against that vector.
static Point slide_along(Point velocity, Point out) {
    float outward = MIN(velocity.x * out.x + velocity.y * out.y, 0);
    return (Point){velocity.x - outward * out.x, velocity.y - outward * out.y};
}

bool clearance_push_out(const ObstacleIndex *obstacle_index, float body, Point *point,
                        Point *velocity) {
    Point at = *point, moving = *velocity;
    for (int push = 0; push <= PUSHES; push++) {
        const GridEntry *blocker = obstacle_index_blocker(obstacle_index, at, body);
        if (!blocker) {
            *point = at;
            *velocity = moving;
            return true;
        }
        Point out = space_offset(obstacle_index->grid.space, (Point){blocker->x, blocker->y}, at);
        float distance = sqrtf(squared(out.x) + squared(out.y));
        if (distance < 1e-3F)
            return false; // Dead centre, where no way is the way out.
        out = (Point){out.x / distance, out.y / distance};
        at =
            stand_off(obstacle_index, (Point){blocker->x, blocker->y}, out, blocker->radius + body);
        moving = slide_along(moving, out);
    }
    return false;
}

bool clearance_push_off_fences(const ObstacleIndex *obstacle_index, float body, Point from,
                               Point *point, Point *velocity) {
    Point at = *point, moving = *velocity;
    for (int push = 0; push <= PUSHES; push++) {
        FenceContact contact;
        if (!fence_contact(&obstacle_index->fences, from, at, body + CLEARANCE, &contact)) {
            if (push > 0 && !obstacle_index_is_open(obstacle_index, at, body))
                return false;
            *point = at;
            *velocity = moving;
            return true;
        }
        at = stand_off(obstacle_index, contact.at, contact.out, body);
        moving = slide_along(moving, contact.out);
    }
    return false;
}

bool clearance_search(const ObstacleIndex *obstacle_index, float body, Point *point) {
    Point pushed = *point;
    if (clearance_push_out(obstacle_index, body, &pushed, &(Point){0}) &&
        !fence_between(&obstacle_index->fences, *point, pushed)) {
        *point = pushed;
        return true;
    }
    // Rings that grow by a fifth. Their spokes turn by the golden ratio, so never line up.
    const Point turn = maths_direction(0.381966);
    Point spoke = {1, 0};
    for (int radius = 2; (float)radius < obstacle_index->grid.space.size;
         radius += 1 + radius / 5) {
        for (int i = 0; i < SEARCH_DIRECTIONS; i++) {
            Point probe = space_admit(
                obstacle_index->grid.space,
                (Point){point->x + spoke.x * (float)radius, point->y + spoke.y * (float)radius});
            if (obstacle_index_is_open(obstacle_index, probe, body) &&
                !fence_between(&obstacle_index->fences, *point, probe)) {
                *point = probe;
                return true;
            }
            spoke =
                (Point){spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
        }
    }
    return false;
}

static Point lattice_point(int column, int row) {
    return (Point){((float)column + 0.5F) * REFUGE_SPACING, ((float)row + 0.5F) * REFUGE_SPACING};
}

static void mark_covered(bool *covered, int side, Space space, const Obstacle *obstacle) {
    float radius = obstacle_info[obstacle->kind].radius;
    int reach = (int)((radius + CLEARANCE) / REFUGE_SPACING + 0.5F);
    int column = (int)obstacle->at.x / REFUGE_SPACING, row = (int)obstacle->at.y / REFUGE_SPACING;
    for (int down = row - reach; down <= row + reach; down++) {
        for (int over = column - reach; over <= column + reach; over++) {
            int x = over < 0 ? over + side : over >= side ? over - side : over;
            int y = down < 0 ? down + side : down >= side ? down - side : down;
            covered[y * side + x] |= clearance_is_inside(space, obstacle, lattice_point(x, y), 0);
        }
    }
}

static bool is_open(Space space, const Obstacles *obstacles, const Obstacle *extra, Point point) {
    for (int i = 0; i < obstacles->count; i++)
        if (clearance_is_inside(space, &obstacles->items[i], point, 0))
            return false;
    return !extra || !clearance_is_inside(space, extra, point, 0);
}

bool clearance_refuge(const World *world, const Obstacle *extra, Point *refuge) {
    Space space = {(float)world->ground.size, .wraps = true};
    // Nearly always, one of the first few will do, and the whole lattice need not be marked.
    for (int column = 0; column < QUICK_TRIES; column++) {
        if (is_open(space, &world->obstacles, extra, lattice_point(column, 0))) {
            *refuge = lattice_point(column, 0);
            return true;
        }
    }
    int side = world->ground.size / REFUGE_SPACING;
    bool *covered = NEW(bool, side *side);
    for (int i = 0; i < world->obstacles.count; i++)
        mark_covered(covered, side, space, &world->obstacles.items[i]);
    if (extra)
        mark_covered(covered, side, space, extra);
    int open = 0;
    while (open < side * side && covered[open])
        open++;
    free(covered);
    if (open == side * side)
        return false;
    *refuge = lattice_point(open % side, open / side);
    return true;
}
