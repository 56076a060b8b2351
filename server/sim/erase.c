#include "sim/erase.h"

#include "common/memory.h"
#include "sim/space.h"

enum { TOLERANCE = 3 }; // Pixels by which a click may miss.

static void remove_animals(World *world, const int *indexes, int count) {
    if (count == 0)
        return;
    for (int i = 0; i < count; i++)
        world_count_death(world, indexes[i], DEATH_ERASED);
    animals_remove(&world->animals, indexes, count);
    world_mend_references(world);
}

static void remove_obstacle(Obstacles *obstacles, int index) {
    column_remove((Column){.item_size = sizeof(Obstacle), .items = obstacles->items},
                  obstacles->count--, &index, 1);
}

static Aabb bounds_of(const Stroke *stroke) {
    Aabb box = aabb_at(stroke->path.points[0]);
    for (int i = 1; i < stroke->path.count; i++)
        box = aabb_including(box, stroke->path.points[i]);
    return aabb_grown(box, stroke->size / 2 + 1);
}

// Most things are nowhere near, and are spared a look at every segment of the stroke.
static bool is_under(const Stroke *stroke, Aabb bounds, Point point) {
    return point.x >= bounds.left && point.x <= bounds.right && point.y >= bounds.top &&
           point.y <= bounds.bottom && stroke_covers(stroke, point);
}

void erase_under(World *world, const Stroke *stroke) {
    Aabb bounds = bounds_of(stroke);
    const Animals *animals = &world->animals;
    int *covered = NEW(int, animals->count);
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        if (is_under(stroke, bounds, (Point){animals->x[i], animals->y[i]}))
            covered[count++] = i;
    remove_animals(world, covered, count);
    free(covered);

    Obstacles *obstacles = &world->obstacles;
    int kept = 0;
    for (int i = 0; i < obstacles->count; i++)
        if (!is_under(stroke, bounds, obstacles->items[i].at))
            obstacles->items[kept++] = obstacles->items[i];
    obstacles->count = kept;
}

// Whether a body is at the point, and no further than the nearest so far, which it then becomes.
// So of things on one spot, the newest goes first.
static bool is_better_hit(Point point, Point centre, float radius, float *nearest) {
    float square = squared(centre.x - point.x) + squared(centre.y - point.y);
    if (square > squared(radius + TOLERANCE) || square > *nearest)
        return false;
    *nearest = square;
    return true;
}

void erase_one(World *world, Point point) {
    const Animals *animals = &world->animals;
    float nearest = INFINITY;
    int obstacle = -1, animal = -1;
    for (int i = 0; i < world->obstacles.count; i++) {
        const Obstacle *it = &world->obstacles.items[i];
        if (is_better_hit(point, it->at, obstacle_info[it->kind].radius, &nearest))
            obstacle = i;
    }
    for (int i = 0; i < animals->count; i++)
        if (is_better_hit(point, (Point){animals->x[i], animals->y[i]},
                          world_species(world, animals->species[i])->size / 2, &nearest))
            animal = i;
    if (animal >= 0)
        remove_animals(world, &animal, 1);
    else if (obstacle >= 0)
        remove_obstacle(&world->obstacles, obstacle);
}

void erase_species(World *world, Species species) {
    int *members = NEW(int, world->animals.count);
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        if (world->animals.species[i] == species)
            members[count++] = i;
    remove_animals(world, members, count);
    free(members);
}

void erase_named(World *world, int64_t animal, int64_t obstacle) {
    for (int i = 0; i < world->animals.count; i++)
        if (world->animals.id[i] == animal)
            remove_animals(world, &i, 1);
    for (int i = 0; i < world->obstacles.count; i++)
        if (world->obstacles.items[i].id == obstacle)
            remove_obstacle(&world->obstacles, i);
}
