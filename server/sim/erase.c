#include "sim/erase.h"

#include "common/memory.h"
#include "sim/fences.h"
#include "sim/scent_change.h"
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

// Frees the list.
static void remove_sites(World *world, Buffer *gone) {
    features_change(&world->features, FEATURE_SITES, gone, NULL);
    scent_follow_nests(world);
}

static void erase_under(World *world, const Stroke *stroke, int sites) {
    Aabb bounds = stroke_bounds(stroke);
    const Animals *animals = &world->animals;
    int *covered = NEW(int, animals->count);
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        if (stroke_covers_within(stroke, bounds, (Point){animals->x[i], animals->y[i]}))
            covered[count++] = i;
    remove_animals(world, covered, count);
    free(covered);

    Obstacles *obstacles = &world->obstacles;
    int kept = 0;
    for (int i = 0; i < obstacles->count; i++)
        if (!stroke_covers_within(stroke, bounds, obstacles->items[i].at))
            obstacles->items[kept++] = obstacles->items[i];
    obstacles->count = kept;

    Buffer gone = {0};
    for (int i = 0; i < sites; i++)
        if (stroke_covers_within(stroke, bounds, features_site(&world->features, i)->at))
            buffer_put(&gone, features_site(&world->features, i), sizeof(Site));
    remove_sites(world, &gone);
    scent_rub_out(world, stroke);
}

// Obstacles and sites share their ids. It passes over one that nothing has.
static void erase_named(World *world, int64_t animal, int64_t other, int sites) {
    for (int i = 0; i < world->animals.count; i++)
        if (world->animals.id[i] == animal)
            remove_animals(world, &i, 1);
    for (int i = 0; i < world->obstacles.count; i++)
        if (world->obstacles.items[i].id == other)
            remove_obstacle(&world->obstacles, i);
    Buffer gone = {0};
    for (int i = 0; i < sites; i++)
        if (features_site(&world->features, i)->id == other)
            buffer_put(&gone, features_site(&world->features, i), sizeof(Site));
    remove_sites(world, &gone);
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

// Of the things whose body is at the point or very near it, the one whose centre is nearest.
static void erase_one(World *world, Point point, int sites) {
    const Animals *animals = &world->animals;
    float nearest = INFINITY;
    uint32_t other = 0, animal = 0;
    for (int i = 0; i < world->obstacles.count; i++) {
        const Obstacle *it = &world->obstacles.items[i];
        if (is_better_hit(point, it->at, obstacle_info[it->kind].radius, &nearest))
            other = it->id;
    }
    for (int i = 0; i < sites; i++)
        if (is_better_hit(point, features_site(&world->features, i)->at, SITE_RADIUS, &nearest))
            other = features_site(&world->features, i)->id;
    for (int i = 0; i < animals->count; i++)
        if (is_better_hit(point, (Point){animals->x[i], animals->y[i]},
                          world_species(world, animals->species[i])->size / 2, &nearest))
            animal = animals->id[i];
    erase_named(world, animal, animal ? 0 : other, sites);
}

void erase_apply(World *world, const Command *edit) {
    Stroke stroke = stroke_of(edit);
    int sites = edit->keep_nests ? 0 : features_count(&world->features, FEATURE_SITES); // To try.
    if (edit->animal_id > 0 || edit->obstacle_id > 0) {
        erase_named(world, edit->animal_id, edit->obstacle_id, sites);
    } else if (edit->size > 0) {
        erase_under(world, &stroke, sites);
        if (!edit->keep_fences)
            fences_cut(&world->features, &stroke);
    } else {
        erase_one(world, edit->path.points[0], sites);
    }
    scent_show(world);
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
