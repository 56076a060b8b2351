// Fences: how they are built and cut, and that nothing on foot gets through. `_i` is the seed.
#include "common/memory.h"
#include "scenes.h"
#include "support/test.h"

#define SQUARE_PEN "{'cmd':'fence','points':[[100,100],[200,100],[200,200],[100,200],[100,100]]}"

static World meadow(uint64_t seed) {
    World world = flat_world(seed, 512, BIOME_GRASS, EDGE_BOUNCE);
    set_model(&world, 2);
    return world;
}

static float total_length(const World *world) {
    float sum = 0;
    for (int i = 0; i < features_count(&world->features, FEATURE_FENCES); i++)
        sum += fence_length(features_fence(&world->features, i));
    return sum;
}

static bool walks(const World *world, int i) {
    return species_is(world_species(world, world->animals.species[i]), TRAIT_WALKS);
}

// A star with sharp corners, inwards and outwards.
static Zone random_pen(Point middle, Random *random) {
    Zone pen = {.count = 3 + (int)random_below(random, 12)};
    for (int i = 0; i < pen.count; i++) {
        Point way = maths_direction((i + 0.8 * random_unit(random)) / pen.count);
        float radius = random_between(random, 12, 110);
        pen.corners[i] = (Point){middle.x + way.x * radius, middle.y + way.y * radius};
    }
    return pen;
}

// Fast and strong, on ice or in a torrent, and pressed against the fence by a waypoint and a fox.
static World rough_world(int seed, Random *random) {
    static const Biome biomes[] = {BIOME_GRASS, BIOME_ICE, BIOME_WATER};
    World world = sloping_world(seed, 256, biomes[seed % 3], 0.3F);
    set_model(&world, 1 + (seed % 5 > 0));
    world.settings.edge = seed % 2 ? EDGE_WRAP : (Edge)random_below(random, EDGE_COUNT);
    set_foraging(&world, true, 5);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        static const Param raised[] = {PARAM_MAX_VELOCITY, PARAM_CRUISING_SPEED,
                                       PARAM_MAX_ACCELERATION, PARAM_BIRTH_RATE, PARAM_CROWD_LIMIT};
        for (size_t i = 0; i < COUNT_OF(raised); i++)
            if (random_below(random, 3))
                set_param(&world, species, raised[i], param_info[raised[i]].max);
        if (random_below(random, 2))
            set_waypoint(&world, species, (Point){random_between(random, 0, 256), 128});
        if (species_is(usual(species), TRAIT_WALKS) && random_below(random, 2))
            set_param(&world, species, PARAM_OBSTACLE_RANGE, param_info[PARAM_OBSTACLE_RANGE].min);
    }
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    return world;
}

// Exactly, and with no help from the code under test.
static bool is_inside(const Zone *pen, Point at) {
    bool inside = false;
    for (int i = 0; i < pen->count; i++) {
        Point a = pen->corners[i], b = pen->corners[(i + 1) % pen->count];
        inside ^= (a.y > at.y) != (b.y > at.y) &&
                  at.x < a.x + ((double)b.x - a.x) * ((double)at.y - a.y) / ((double)b.y - a.y);
    }
    return inside;
}

static void expect_none_to_cross(World *world, const Zone *pen, int ticks) {
    Stepper *stepper = stepper_new(1, PATH_BEST);
    for (int tick = 0; tick < ticks; tick++) {
        World before = world_copy(world);
        run_with(stepper, world, 1);
        for (int i = 0; i < world->animals.count; i++) {
            int old = animals_find(&before.animals, world->animals.id[i]);
            if (old >= 0 && walks(world, i) &&
                is_inside(pen, position_of(&before, old)) != is_inside(pen, position_of(world, i)))
                ck_abort_msg("At tick %d, animal %u went from (%g, %g) to (%g, %g)", tick,
                             world->animals.id[i], before.animals.x[old], before.animals.y[old],
                             world->animals.x[i], world->animals.y[i]);
        }
        world_free(&before);
    }
    stepper_free(stepper);
}

static void build(World *world, Zone pen) {
    pen.corners[pen.count] = pen.corners[0];
    apply(world, EDIT(CMD_FENCE, .path = {pen.corners, pen.count + 1}));
}

START_TEST(no_walker_ever_passes_through) {
    Random random = {_i};
    World world = rough_world(_i, &random);
    Zone pen = random_pen((Point){128, 128}, &random);
    build(&world, pen);
    populate(&world, 100);
    add_obstacle(&world, OBSTACLE_BOULDER, pen.corners[0]);
    add_group(&world, SPECIES_SHEEP, 80, (Point){128, 128}, 10);
    add_group(&world, SPECIES_ELEPHANT, 10, (Point){pen.corners[1].x + 0.01F, pen.corners[1].y}, 4);
    add_group(&world, SPECIES_ANT, 20, (Point){pen.corners[2].x, pen.corners[2].y + 0.01F}, 2);
    expect_none_to_cross(&world, &pen, 300);
    world_free(&world);
}

// The pen's side lies on the seam, or a hair from it.
START_TEST(nor_across_a_wrapped_edge) {
    Random random = {_i};
    World world = rough_world(_i, &random);
    world.settings.edge = EDGE_WRAP;
    float near = (float)(_i % 4) * 0.4F, far = 256 - near;
    Zone pen = {.count = 4, .corners = {{near, near}, {90, near}, {90, 90}, {near, 90}}};
    for (int i = 0; _i % 8 >= 4 && i < 4; i++)
        pen.corners[i] = (Point){far + near - pen.corners[i].x, far + near - pen.corners[i].y};
    build(&world, pen);
    populate(&world, 200);
    expect_none_to_cross(&world, &pen, 300);
    world_free(&world);
}

START_TEST(nor_when_spawned_or_born_beside_one) {
    Random random = {_i};
    World world = meadow(_i);
    Zone pen = random_pen((Point){256, 256}, &random);
    build(&world, pen);
    set_foraging(&world, true, MIN_REGROWTH);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, param_info[PARAM_BIRTH_RATE].max);
    set_param(&world, SPECIES_SHEEP, PARAM_CROWD_LIMIT, param_info[PARAM_CROWD_LIMIT].max);
    set_param(&world, SPECIES_SHEEP, PARAM_BREEDING_ENERGY, param_info[PARAM_BREEDING_ENERGY].min);
    bool side = is_inside(&pen, (Point){256, 256});
    add_group(&world, SPECIES_SHEEP, 30, (Point){256, 256}, 150);
    for (int second = 0; second < 12; second++) {
        for (int i = 0; i < world.animals.count; i++)
            if (is_inside(&pen, position_of(&world, i)) != side)
                ck_abort_msg("After %d s, animal %u is on the other side", second,
                             world.animals.id[i]);
        run_seconds(&world, 1);
    }
    ck_assert_uint_gt(world.tallies[SPECIES_SHEEP].births, 0);
    world_free(&world);
}

START_TEST(a_walker_sees_one_coming_and_runs_along_it) {
    World world = meadow(_i);
    apply_json(&world, "{'cmd':'fence','points':[[300,0],[300,512]]}");
    add_animal(&world, SPECIES_SHEEP, (Point){220, 200}, (Point){10, 5});
    float slowest = INFINITY;
    for (int tick = 0; tick < 25 * TICKS_PER_SECOND; tick++) {
        run_ticks(&world, 1);
        if (world.animals.x[0] > 292) // It is about to touch.
            ck_assert_float_lt(world.animals.vx[0], speed_of(&world, 0) / 3);
        slowest = fminf(slowest, speed_of(&world, 0));
    }
    ck_assert_float_gt(slowest, 4);
    ck_assert_float_gt(world.animals.y[0], 270);
    world_free(&world);
}

START_TEST(nothing_is_eaten_through_one) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE); // Without bodies, they come close.
    if (_i)
        apply_json(&world, "{'cmd':'fence','points':[[300,0],[300,512]]}");
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    freeze(&world, SPECIES_SHEEP);
    freeze(&world, SPECIES_FOX);
    add_still(&world, SPECIES_FOX, 298.5F, 200);
    add_still(&world, SPECIES_SHEEP, 301.5F, 200);
    run_seconds(&world, 2);
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), _i);
    world_free(&world);
}

START_TEST(fliers_pass_over) {
    World world = meadow(1);
    add_group(&world, SPECIES_SWALLOW, 20, (Point){150, 150}, 20);
    World open = world_copy(&world);
    apply_json(&world, SQUARE_PEN);
    run_seconds(&world, 10);
    run_seconds(&open, 10);
    for (int i = 0; i < 20; i++)
        ck_assert(world.animals.x[i] == open.animals.x[i] &&
                  world.animals.y[i] == open.animals.y[i]);
    world_free(&open);
    world_free(&world);
}

static const char *const cuts[] = {"{'cmd':'gate','x':200,'y':150,'width':40}",
                                   "{'cmd':'erase','size':40,'points':[[180,150],[230,150]]}"};

START_TEST(a_gate_is_as_wide_as_what_cut_it_and_lets_them_out) {
    World world = meadow(1);
    apply_json(&world, SQUARE_PEN);
    ck_assert_float_eq_tol(total_length(&world), 400, 0.01);
    apply_json(&world, "%s", cuts[_i]);
    ck_assert_float_eq_tol(total_length(&world), 360, 0.1);
    add_group(&world, SPECIES_SHEEP, 10, (Point){140, 150}, 20);
    set_waypoint(&world, SPECIES_SHEEP, (Point){400, 150});
    run_seconds(&world, 30);
    for (int i = 0; i < 10; i++)
        ck_assert_float_gt(world.animals.x[i], 200);
    world_free(&world);
}

START_TEST(what_cannot_be_built_or_cut_is_refused) {
    World world = meadow(1);
    Error err;
    uint64_t bare = world_hash(&world);
    ck_refused(edit_check(&world, EDIT(CMD_FENCE, .path = PATH({5, 5}, {5, 5})), &err),
               "from one place to another");
    ck_refused(edit_check(&world, EDIT(CMD_FENCE, .path = PATH({-50, 5}, {-5, 50})), &err),
               "within the world");
    ck_refused(edit_check(&world, EDIT(CMD_GATE, .x = 9, .y = 9, .width = 50), &err),
               "no fence there");
    apply(&world, EDIT(CMD_FENCE, .path = PATH({-100, 50}, {100, 50})));
    ck_assert_float_eq_tol(total_length(&world), 100, 0.01);
    apply(&world, EDIT(CMD_GATE, .x = 50, .y = 50, .width = 200));
    ck_assert_uint_eq(world_hash(&world), bare);
    for (int row = 0; row < MAX_FENCES / 16; row++)
        apply(&world, EDIT(CMD_FENCE, .path = PATH({0, (float)row / 4}, {512, (float)row / 4})));
    ck_refused(edit_check(&world, EDIT(CMD_FENCE, .path = PATH({5, 500}, {9, 500})), &err),
               "holds 20000");
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_walker_ever_passes_through, 0, SANITIZED ? 6 : 90);
    tcase_add_loop_test(tests, nor_across_a_wrapped_edge, 0, SANITIZED ? 4 : 24);
    tcase_add_loop_test(tests, nor_when_spawned_or_born_beside_one, 0, SANITIZED ? 2 : 20);
    tcase_add_loop_test(tests, a_walker_sees_one_coming_and_runs_along_it, 0, 4);
    tcase_add_loop_test(tests, nothing_is_eaten_through_one, 0, 2);
    tcase_add_test(tests, fliers_pass_over);
    tcase_add_loop_test(tests, a_gate_is_as_wide_as_what_cut_it_and_lets_them_out, 0, 2);
    tcase_add_test(tests, what_cannot_be_built_or_cut_is_refused);
}
