#include "sim/spawn.h"

#include "sim/clearance.h"
#include "sim/inheritance.h"

enum { TRIES = 16 }; // Random places, before one is moved to where it may be.

// Where walkers may stand. Owns the obstacle index.
typedef struct {
    const World *world;
    ObstacleIndex obstacle_index;
    bool has_refuge;
    Point refuge;
    Point asked, answer; // The last search, which those of one width on one spot share.
    float asked_body;
} Placing;

static Placing placing_in(const World *world) {
    Placing placing = {world, .asked = {NAN, NAN}};
    obstacle_index_build(&placing.obstacle_index, world);
    return placing;
}

static Point find_open_ground(Placing *placing, Point point, float body) {
    if (clearance_search(&placing->obstacle_index, body, &point) ||
        (body > 0 && clearance_search(&placing->obstacle_index, 0, &point)))
        return point;
    if (!placing->has_refuge)
        placing->has_refuge = clearance_refuge(placing->world, NULL, &placing->refuge);
    bool reaches = placing->has_refuge &&
                   !fence_between(&placing->obstacle_index.fences, point, placing->refuge);
    return reaches ? placing->refuge : point;
}

static Point open_ground_near(Placing *placing, Point point, float body) {
    if (point.x != placing->asked.x || point.y != placing->asked.y || body != placing->asked_body)
        placing->answer = find_open_ground(placing, point, body);
    placing->asked = point;
    placing->asked_body = body;
    return placing->answer;
}

void spawn_make_way(World *world, const Obstacle *obstacle) {
    Animals *animals = &world->animals;
    Placing placing = {0}; // Made only once it is needed: mostly, nobody has to move.
    for (int i = 0; i < animals->count; i++) {
        Point at = {animals->x[i], animals->y[i]};
        float body = world_body_radius(world, animals->species[i]);
        if ((obstacle && !clearance_is_inside(space_of(world), obstacle, at, body)) ||
            !species_is(world_species(world, animals->species[i]), TRAIT_WALKS))
            continue;
        if (!placing.world)
            placing = placing_in(world);
        at = open_ground_near(&placing, at, body);
        animals->x[i] = at.x;
        animals->y[i] = at.y;
    }
    obstacle_index_free(&placing.obstacle_index);
}

void spawn_free_the_trapped(World *world) {
    Animals *animals = &world->animals;
    Placing placing = placing_in(world);
    for (int i = 0; i < animals->count; i++) {
        Point at = {animals->x[i], animals->y[i]};
        if (!species_is(world_species(world, animals->species[i]), TRAIT_WALKS) ||
            obstacle_index_is_open(&placing.obstacle_index, at, 0))
            continue;
        at = open_ground_near(&placing, at, world_body_radius(world, animals->species[i]));
        animals->x[i] = at.x;
        animals->y[i] = at.y;
    }
    obstacle_index_free(&placing.obstacle_index);
}

float spawn_radius(const World *world, Species species, int64_t count) {
    return world->settings.params[species][PARAM_COMFORT_ZONE] * sqrtf((float)count / (float)M_PI);
}

static float disc_radius(const World *world, const Command *edit, Species species) {
    if (!isnan(edit->radius))
        return edit->radius;
    return spawn_count(edit) == 1 ? 0 : spawn_radius(world, species, spawn_count(edit));
}

// Evenly over the part of a disc that is in the world, or over all of it if the world wraps.
static Point draw_in_disc(Space space, Point centre, float radius, Random *random) {
    Aabb box = aabb_grown(aabb_at(centre), radius);
    if (!space.wraps)
        box = (Aabb){MAX(box.left, 0), MAX(box.top, 0), MIN(box.right, space.size),
                     MIN(box.bottom, space.size)};
    for (int i = 0; i < TRIES; i++) {
        Point at;
        at.x = random_between(random, box.left, box.right);
        at.y = random_between(random, box.top, box.bottom);
        if (squared(at.x - centre.x) + squared(at.y - centre.y) <= squared(radius))
            return space_admit(space, at);
    }
    return space_admit(space, centre);
}

static Point draw_place(Placing *placing, const Command *edit, Species species, Random *random) {
    Space space = space_of(placing->world);
    bool scatters = edit->kind == CMD_SCATTER;
    if (scatters)
        space.wraps = false; // So that a disc larger than the world is cut to it.
    Point centre = scatters ? (Point){0} : (Point){edit->x, edit->y};
    float radius = scatters ? 2 * space.size : disc_radius(placing->world, edit, species);

    Point at = draw_in_disc(space, centre, radius, random);
    if (!species_is(world_species(placing->world, species), TRAIT_WALKS))
        return at;
    float body = world_body_radius(placing->world, species);
    for (int i = 0;
         i < TRIES && radius > 0 && !obstacle_index_is_open(&placing->obstacle_index, at, body);
         i++)
        at = draw_in_disc(space, centre, radius, random);
    // A group lands on the side of every fence where it was put, closer together if it must.
    Point start = space_admit(space, centre);
    for (int i = 0; !scatters && fence_between(&placing->obstacle_index.fences, start, at); i++) {
        radius *= 0.8F;
        at = i < 2 * TRIES ? draw_in_disc(space, centre, radius, random) : start;
    }
    return open_ground_near(placing, at, body);
}

static void set_going(World *world, int i, const Command *edit, Point heading) {
    float top_speed = world_gene(world, i, GENE_MAX_VELOCITY);
    float speed = MIN(world_gene(world, i, GENE_CRUISING_SPEED) / 2, top_speed);
    Point velocity = {heading.x * speed, heading.y * speed};
    if (edit->kind == CMD_SPAWN && !(isnan(edit->vx) && isnan(edit->vy))) {
        velocity = (Point){isnan(edit->vx) ? 0 : edit->vx, isnan(edit->vy) ? 0 : edit->vy};
        double asked = sqrt((double)velocity.x * velocity.x + (double)velocity.y * velocity.y);
        if (asked > 0)
            heading = (Point){(float)(velocity.x / asked), (float)(velocity.y / asked)};
        if (asked > top_speed)
            velocity = (Point){heading.x * top_speed, heading.y * top_speed};
    }
    world->animals.vx[i] = velocity.x;
    world->animals.vy[i] = velocity.y;
    world->animals.heading_x[i] = heading.x;
    world->animals.heading_y[i] = heading.y;
}

void spawn_animals(World *world, const Command *edit) {
    Animals *animals = &world->animals;
    Placing placing = placing_in(world);
    Species species = settings_find_species(&world->settings, edit->species);
    int first = animals->count;
    animals_resize(animals, first + (int)spawn_count(edit));
    for (int i = first; i < animals->count; i++) {
        animals->id[i] = animals->herd[i] = ++world->last_animal;
        animals->species[i] = (uint8_t)species;
        animals->owner[i] = command_owner(edit);
        world_enrol(world, i);
        inheritance_draw(world, i);

        Random random = {maths_hash(world->seed, animals->random_key[i])};
        set_going(world, i, edit, maths_direction(random_unit(&random)));
        if (species_is(world_species(world, species), TRAIT_FLIES))
            animals->z[i] = random_between(&random, FLIGHT_FLOOR, FLIGHT_CEILING);
        Point at = draw_place(&placing, edit, species, &random);
        animals->x[i] = at.x;
        animals->y[i] = at.y;
    }
    obstacle_index_free(&placing.obstacle_index);
}
