#include "sim/traps.h"

#include "sim/habitat.h"
#include "sim/spawn.h"

// In pixels.
enum {
    HEADWAY = 30,       // From its anchor, beyond which a walker is getting somewhere...
    DETOUR_HEADWAY = 3, // ...and on a detour, which may be a slow climb.
    HAUNT = 150, // From the centre of its haunt, within which it may be going round in circles.
    SHORTEST_DETOUR = 40,
    LONGEST_DETOUR = 240, // They grow the longer it stays in one haunt.
};

enum { HAUNT_PATIENCE = 8 }; // Times its patience, for which it will stay in one haunt.
enum { DRAW_DETOUR = 1 };    // Keeps these random numbers apart from those of births.

#define TURN_SECONDS ((float)TURN_TICKS / TICKS_PER_SECOND)

static bool is_near(const World *world, int i, Point point, float range) {
    Point at = {world->animals.x[i], world->animals.y[i]};
    return space_distance_squared(space_of(world), at, point) < squared(range);
}

// It is content to stand anywhere in the crowd that its species makes round a waypoint.
static bool has_arrived(const StepContext *step, int i) {
    const World *world = step->world;
    Species species = world->animals.species[i];
    const Point *goal = step_context_goal(step, i);
    return goal &&
           is_near(world, i, *goal,
                   HEADWAY + spawn_radius(world, species, step->populations[species].count));
}

// Those of one herd that give up within one spell of patience draw the same detour, as otherwise
// each hold-up would scatter it. It is long if they are bored, and short from ground that they
// like.
static Point draw_detour(const World *world, int i, float patience, float boredom, float liking) {
    const Animals *animals = &world->animals;
    uint32_t random_key = animals->random_key[animals_find(animals, animals->herd[i])];
    int64_t spell = world->tick / (1 + (int)(patience * TICKS_PER_SECOND));
    Random random = {
        maths_hash(maths_hash(maths_hash(world->seed, random_key), (uint64_t)spell), DRAW_DETOUR)};
    Point way = maths_direction(random_unit(&random));
    float chance = squared(random_unit(&random)), share = liking > 0 ? 0 : MAX(chance, boredom);
    float length = SHORTEST_DETOUR + (LONGEST_DETOUR - SHORTEST_DETOUR) * share;
    return (Point){way.x * length, way.y * length};
}

// It is used up by walking, whichever way that leads.
static Point detour_left(const Animals *animals, int i) {
    Point detour = {animals->detour_x[i], animals->detour_y[i]};
    if (detour.x == 0 && detour.y == 0)
        return detour;
    float share =
        1 - animals_speed(animals, i) * TURN_SECONDS / sqrtf(squared(detour.x) + squared(detour.y));
    return share > 0.01F ? (Point){detour.x * share, detour.y * share} : (Point){0};
}

// Where a walker last was getting somewhere, and the seconds since.
typedef struct {
    float *x, *y, *waited;
} Anchor;

// Whether it has now been within `range` of the anchor for too long. If so, or if it has left that
// range, the anchor moves to where it is.
static bool has_lingered(const World *world, int i, Anchor anchor, float range, float seconds) {
    bool is_still_near = is_near(world, i, (Point){*anchor.x, *anchor.y}, range);
    *anchor.waited += TURN_SECONDS;
    if (is_still_near && *anchor.waited < seconds)
        return false;
    *anchor.x = world->animals.x[i];
    *anchor.y = world->animals.y[i];
    *anchor.waited = 0;
    return is_still_near;
}

static Point next_detour(const StepContext *step, World *world, int i, float patience) {
    Animals *animals = &world->animals;
    Point detour = detour_left(animals, i), at = {animals->x[i], animals->y[i]};
    bool detours = detour.x != 0 || detour.y != 0;
    bool stalls = has_lingered(
        world, i, (Anchor){&animals->anchor_x[i], &animals->anchor_y[i], &animals->waited[i]},
        detours ? DETOUR_HEADWAY : HEADWAY, patience);
    bool circles = has_lingered(
        world, i, (Anchor){&animals->haunt_x[i], &animals->haunt_y[i], &animals->stayed[i]}, HAUNT,
        HAUNT_PATIENCE * patience);
    float boredom = circles ? 1 : MIN(animals->stayed[i] / (HAUNT_PATIENCE * patience), 1);
    float liking = habitat_liking_at(world, animals->species[i], at);
    bool gives_up = stalls || (circles && !detours && liking <= 0);
    if (liking <= SHUNNED && (animals->better_x[i] != 0 || animals->better_y[i] != 0))
        return (Point){0}; // It can see the way out.
    return gives_up && !has_arrived(step, i) ? draw_detour(world, i, patience, boredom, liking)
                                             : detour;
}

static float next_swim(float swim, Current current, float swimming) {
    if (current == CURRENT_NONE || swimming == 0)
        return 0;
    return current == CURRENT_FOUGHT ? MIN(swim + swimming / 100 * TURN_SECONDS, 1) : swim;
}

void traps_take_turn(const StepContext *step, World *world, int i, Current current) {
    Animals *animals = &world->animals;
    const float *params = world->settings.params[animals->species[i]];
    float patience = params[PARAM_PATIENCE];
    Point detour = patience > 0 && !step_context_orders(step, i).aim
                       ? next_detour(step, world, i, patience)
                       : (Point){0};
    Point better = habitat_find_better(
        world, i, step->biomes, detour.x != 0 || detour.y != 0 || step_context_goal(step, i));
    animals->detour_x[i] = detour.x;
    animals->detour_y[i] = detour.y;
    animals->better_x[i] = better.x;
    animals->better_y[i] = better.y;
    animals->swim[i] = next_swim(animals->swim[i], current, params[PARAM_SWIMMING]);
}
