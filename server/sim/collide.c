#include "sim/collide.h"

#include "sim/clearance.h"

// An animal's motion along x or along y.
typedef struct {
    float *position, *velocity, *heading;
} Axis;

static void bounce(Space space, Axis across) {
    float inward = *across.position < 0 ? 1 : -1;
    float mirrored = (inward > 0 ? 0 : 2 * space.size) - *across.position;
    *across.position = space_clamp(space, mirrored);
    *across.velocity = copysignf(*across.velocity, inward);
    *across.heading = copysignf(*across.heading, inward);
}

// One that meets the edge head on takes the longer way along it, and so gets round corners.
static void slide(Space space, Axis across, Axis along) {
    *across.position = space_clamp(space, *across.position);
    *across.velocity = *across.heading = 0;
    float way = *along.velocity != 0 ? *along.velocity : space.size / 2 - *along.position;
    *along.heading = copysignf(1, way);
}

Fate collide_with_edge(const World *world, Outcome *moved) {
    Space space = space_of(world);
    if (world->settings.edge == EDGE_VOID)
        return FATE_FALLS;
    if (space.wraps) {
        Point at = space_admit(space, (Point){moved->x, moved->y});
        moved->x = at.x;
        moved->y = at.y;
        return FATE_LIVES;
    }
    Axis axes[] = {{&moved->x, &moved->vx, &moved->heading_x},
                   {&moved->y, &moved->vy, &moved->heading_y}};
    for (int i = 0; i < 2; i++) {
        if (space_spans(space, *axes[i].position))
            continue;
        if (world->settings.edge == EDGE_FOLLOW)
            slide(space, axes[i], axes[1 - i]);
        else
            bounce(space, axes[i]); // Also for those that a repelling edge could not stop.
    }
    return FATE_LIVES;
}

// For one that is wedged, as a gap that is too narrow for it may look open. Gives its velocity.
static Point turn_round(Outcome *moved) {
    moved->heading_x = -moved->heading_x;
    moved->heading_y = -moved->heading_y;
    return (Point){-moved->vx / 2, -moved->vy / 2};
}

static void end_at(Outcome *moved, Point at, Point velocity) {
    moved->x = at.x;
    moved->y = at.y;
    moved->vx = velocity.x;
    moved->vy = velocity.y;
}

void collide_with_obstacles(const StepContext *step, float body, Point from, Outcome *moved) {
    const ObstacleIndex *obstacle_index = &step->obstacle_index;
    Point at = {moved->x, moved->y}, velocity = {moved->vx, moved->vy};
    bool clear = clearance_push_out(obstacle_index, body, &at, &velocity);
    // Only an edit can leave a body where it does not fit. It squeezes on until it does.
    if (!clear && body > 0 && !obstacle_index_is_open(obstacle_index, from, body))
        clear = clearance_push_out(obstacle_index, 0, &at, &velocity);
    if (!clear) {
        // It is wedged, and stays where it was, which is nearly always open ground.
        at = from;
        velocity = body > 0 ? turn_round(moved) : (Point){0};
        if (!clearance_search(obstacle_index, 0, &at))
            clearance_refuge(step->world, NULL, &at);
    }
    end_at(moved, at, velocity);
}

void collide_with_fences(const StepContext *step, float body, Point from, Outcome *moved) {
    const ObstacleIndex *index = &step->obstacle_index;
    Point at = {moved->x, moved->y}, velocity = {moved->vx, moved->vy};
    bool clear = clearance_push_off_fences(index, body, from, &at, &velocity);
    // As among obstacles, one that an edit has left with no room squeezes on.
    if (!clear && fence_contact(&index->fences, from, from, body + CLEARANCE, &(FenceContact){0}))
        clear = clearance_push_off_fences(index, 0, from, &at, &velocity);
    end_at(moved, clear ? at : from, clear ? velocity : turn_round(moved));
}
