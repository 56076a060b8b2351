// The step agrees with a plain all-pairs model on random worlds. `_i` is the seed.
#include "reference.h"

#include "common/memory.h"
#include "scenes.h"
#include "sim/fence_index.h"
#include "sim/space.h"
#include "support/test.h"

static const struct {
    Param param;
    float low, high;
} varied[] = {
    {PARAM_HERD_SIZE, 1, 30},       {PARAM_VIEW_ANGLE, 20, 180},   {PARAM_DRAG_FACTOR, 0, 100},
    {PARAM_MAX_VELOCITY, 10, 100},  {PARAM_CRUISING_SPEED, 2, 40}, {PARAM_MAX_ACCELERATION, 5, 100},
    {PARAM_COMFORT_ZONE, 5, 60},    {PARAM_DANGER_ZONE, 1, 15},    {PARAM_FLOCKMATE_RANGE, 20, 200},
    {PARAM_OBSTACLE_RANGE, 1, 200}, {PARAM_SEPARATION, 0, 3},      {PARAM_ALIGNMENT, 0, 3},
    {PARAM_COHESION, 0, 3},
};

enum { SEEDS_OF_A_MODEL = 24, FOOD_WEBS = 8, FENCED = 10, WITH_GENES = 12 };

// With so little patience, many are soon on a detour.
static void vary_the_second_model(World *world, Random *random) {
    set_model(world, 2);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        if (!species_is(usual(species), TRAIT_WALKS))
            continue;
        set_param(world, species, PARAM_PATIENCE, (float)random_below(random, 3));
        set_param(world, species, PARAM_BODY, random_between(random, 0, 1));
        set_param(world, species, PARAM_WALL_RANGE, random_between(random, 0, 100));
        set_param(world, species, PARAM_GROUND_RANGE, random_between(random, 0, 50));
        for (Habitat habitat = 0; habitat < HABITAT_FOOD; habitat++) {
            Biome biome = random_below(random, BIOME_COUNT);
            set_habitat(
                world, species, biome, habitat,
                random_between(random, habitat_info[habitat].min, habitat_info[habitat].max / 2));
        }
    }
}

// Half of them wrap. Each has a group astride the corner, where both seams cross.
static World random_world(int seed) {
    Random random = {seed};
    int size = 256 + (int)random_below(&random, 600);
    World world = hilly_world(seed, size,
                              seed % 2   ? EDGE_WRAP
                              : seed % 4 ? EDGE_REPEL
                                         : EDGE_BOUNCE);
    if (seed >= SEEDS_OF_A_MODEL)
        vary_the_second_model(&world, &random);
    populate(&world, 150);
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){2, 70});
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        add_group(&world, species, species == SPECIES_FOX ? 1 : 8, (Point){0, 0}, 60);
        if (random_below(&random, 2))
            set_waypoint(&world, species, (Point){random_between(&random, 0, (float)size), 9});
        for (size_t i = 0; i < COUNT_OF(varied); i++) {
            float value = floorf(random_between(&random, varied[i].low, varied[i].high));
            if (random_below(&random, 2) && species_has_param(usual(species), varied[i].param))
                set_param(&world, species, varied[i].param, value);
        }
    }
    if (seed % 3 == 0)
        add_players(&world, 6, &random);
    return world;
}

static World food_web_world(int seed) {
    World world = hilly_world(seed, 300 + 5 * seed, seed % 2 ? EDGE_WRAP : EDGE_BOUNCE);
    set_model(&world, 2);
    populate_food_web(&world, 200, 20);
    for (Species species = 0; species < world.settings.species_count; species++)
        world.settings.params[species][PARAM_HUNGER_THRESHOLD] = species % 4 ? 600 : 0.2F;
    return world;
}

// The ants have had time to lay their trails.
static World fenced_world(int seed) {
    World world = hilly_world(seed, 460, seed % 2 ? EDGE_WRAP : EDGE_BOUNCE);
    set_model(&world, 2);
    add_fences(&world, 60, &(Random){seed});
    add_colony(&world, (Point){5, 5}, 40, (Point){50, 40}, 500);
    add_colony(&world, (Point){90, 60}, 40, (Point){120, 100}, 500);
    run_seconds(&world, 10);
    set_param(&world, SPECIES_ANT, PARAM_NOISE, 0);
    populate(&world, 100);
    return world;
}

// With all the genes, or any few.
static World gene_world(int seed) {
    World world = (seed % 4 ? random_world : seed % 8 ? food_web_world : fenced_world)(seed);
    add_genes(&world, (seed % 3 ? UINT32_MAX : (unsigned)maths_scramble(seed)) % (1U << GENE_COUNT),
              0.25F);
    return world;
}

static void assert_close(Vector actual, Real3 expected, double tolerance, const char *what, int i) {
    double error =
        fabs(actual.x - expected.x) + fabs(actual.y - expected.y) + fabs(actual.z - expected.z);
    if (!(error < tolerance))
        ck_abort_msg("The %s of animal %d is (%g, %g, %g), not (%g, %g, %g)", what, i, actual.x,
                     actual.y, actual.z, expected.x, expected.y, expected.z);
}

static bool collides(const World *world, int i, Point at) {
    Space space = space_of(world);
    bool walks = species_is(world_species(world, world->animals.species[i]), TRAIT_WALKS);
    for (int n = 0; n < world->obstacles.count && walks; n++) {
        const Obstacle *it = &world->obstacles.items[n];
        if (space_distance_squared(space, it->at, at) <
            squared(obstacle_info[it->kind].radius +
                    world_body_radius(world, world->animals.species[i]) + 0.2F))
            return true;
    }
    FenceIndex fences = {0};
    fence_index_update(&fences, world);
    bool touches = walks && fence_contact(&fences, at, at,
                                          world_body_radius(world, world->animals.species[i]) + 1,
                                          &(FenceContact){0});
    fence_index_free(&fences);
    for (int n = 0; n < features_count(&world->features, FEATURE_SITES); n++)
        touches |= space_distance_squared(space, features_site(&world->features, n)->at, at) <
                   squared(SITE_RADIUS + 0.2F);
    if (touches)
        return true;
    return !space.wraps && !space_holds(space, at);
}

// Returns the change of velocity that is due to Cruise's random veer, which the reference lacks.
static double compare_requests(Stepper *stepper, const World *world, int i,
                               const Forecast *forecast) {
    Inspection inspection = stepper_inspect(stepper, world, i);
    ck_assert_int_eq(inspection.flockmates, forecast->flockmates);
    ck_assert_uint_eq(inspection.target,
                      forecast->prey < 0 ? 0 : world->animals.id[forecast->prey]);
    for (Rule rule = 0; rule < RULE_COUNT; rule++)
        assert_close(inspection.asked[rule], forecast->asked[rule],
                     rule == RULE_CRUISE ? 0.02 : 2e-3, rule_info[rule].name, i);
    Vector cruise = inspection.asked[RULE_CRUISE];
    return (fabs(cruise.x - forecast->asked[RULE_CRUISE].x) +
            fabs(cruise.y - forecast->asked[RULE_CRUISE].y)) *
           world->settings.params[world->animals.species[i]][PARAM_MAX_ACCELERATION] /
           TICKS_PER_SECOND;
}

// Returns whether there was anything to compare.
static bool compare_motion(const World *after, uint32_t id, const Forecast *forecast, double veer) {
    const Animals *animals = &after->animals;
    int i = animals_find(animals, id);
    Point expected = {(float)forecast->position.x, (float)forecast->position.y};
    if (i < 0 || collides(after, i, expected))
        return false;
    assert_close((Vector){animals->vx[i], animals->vy[i], animals->vz[i]}, forecast->velocity,
                 0.02 + veer, "velocity", i);
    Point miss = space_offset(space_of(after), expected, position_of(after, i));
    assert_close((Vector){miss.x, miss.y, animals->z[i]}, (Real3){.z = forecast->position.z},
                 1e-3 + veer / TICKS_PER_SECOND, "position", i);
    return true;
}

static void compare_herds(const World *before, const World *after, const Forecast *forecasts) {
    int count = before->animals.count;
    int *herds = NEW(int, count);
    reference_herds(before, forecasts, herds);
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            if ((herds[i] == herds[j]) != (after->animals.herd[i] == after->animals.herd[j]))
                ck_abort_msg("Animals %d and %d are wrongly together or apart", i, j);
    free(herds);
}

START_TEST(the_grid_agrees_with_all_pairs) {
    int later = _i - 2 * SEEDS_OF_A_MODEL;
    World world = (later < 0                    ? random_world
                   : later < FOOD_WEBS          ? food_web_world
                   : later < FOOD_WEBS + FENCED ? fenced_world
                                                : gene_world)(_i);
    Stepper *stepper = stepper_new(1, PATH_BEST);
    int herd_rounds = 0;
    for (int round = 0; round < 4; round++) {
        run_with(stepper, &world, round == 0 ? 1 : 14); // Never to a tick at which herds split.
        World before = world_copy(&world);
        run_with(stepper, &world, 1);
        int count = before.animals.count, compared = 0;
        Forecast *forecasts = NEW(Forecast, count);
        for (int i = 0; i < count; i++) {
            forecasts[i] = reference_forecast(&before, i);
            double veer = compare_requests(stepper, &before, i, &forecasts[i]);
            compared += compare_motion(&world, before.animals.id[i], &forecasts[i], veer);
        }
        ck_assert_int_gt(compared, count * 8 / 10);
        if (world.animals.count == count) {
            compare_herds(&before, &world, forecasts);
            herd_rounds++;
        }
        free(forecasts);
        world_free(&before);
    }
    ck_assert_int_gt(herd_rounds, 0);
    stepper_free(stepper);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_grid_agrees_with_all_pairs, 0,
                        2 * SEEDS_OF_A_MODEL + FOOD_WEBS + FENCED + WITH_GENES);
}
