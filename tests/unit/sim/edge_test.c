// Edges and obstacles: what happens to an animal that meets one.
#include "scenes.h"
#include "support/test.h"

static const Point outwards[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

// One flamingo `gap` from side `side` of a 256 world, walking out, and at `slant` along it.
static World heading_out(Edge edge, int side, float gap, float slant) {
    World world = flat_world(1, 256, BIOME_GRASS, edge);
    Point out = outwards[side];
    add_animal(&world, SPECIES_FLAMINGO,
               (Point){128 + out.x * (128 - gap), 128 + out.y * (128 - gap)},
               (Point){10 * out.x - slant * out.y, 10 * out.y + slant * out.x});
    return world;
}

static float outward(int side, float x, float y) {
    return outwards[side].x * x + outwards[side].y * y;
}

static float gap_of(const World *world, int side) {
    return 128 - outward(side, world->animals.x[0] - 128, world->animals.y[0] - 128);
}

static float speed_out(const World *world, int side) {
    return outward(side, world->animals.vx[0], world->animals.vy[0]);
}

static float speed_along(const World *world, int side) {
    return outward(side, world->animals.vy[0], -world->animals.vx[0]);
}

START_TEST(bounce_mirrors_the_motion) {
    World world = heading_out(EDGE_BOUNCE, _i, 0.1F, 5);
    run_ticks(&world, 1);
    ck_assert_float_eq_tol(gap_of(&world, _i), 10.0F / 30 - 0.1F, 0.02F);
    ck_assert_float_eq_tol(speed_out(&world, _i), -10, 0.5F);
    ck_assert_float_eq_tol(speed_along(&world, _i), 5, 0.5F);
    ck_assert_float_lt(outward(_i, world.animals.heading_x[0], world.animals.heading_y[0]), 0);
    world_free(&world);
}
END_TEST

START_TEST(wrap_comes_back_on_the_other_side) {
    World world = heading_out(EDGE_WRAP, _i, 0.1F, 5);
    run_ticks(&world, 1);
    ck_assert_float_eq_tol(gap_of(&world, _i), 256 + 0.1F - 10.0F / 30, 0.02F);
    ck_assert_float_eq_tol(speed_out(&world, _i), 10, 0.5F);
    world_free(&world);
}
END_TEST

START_TEST(follow_slides_along_the_edge) {
    World world = heading_out(EDGE_FOLLOW, _i, 1, 5);
    run_seconds(&world, 4);
    ck_assert_float_lt(gap_of(&world, _i), 0.01F);
    ck_assert_float_gt(speed_along(&world, _i), 8);
    world_free(&world);
}
END_TEST

START_TEST(follow_gets_going_from_head_on_and_turns_corners) {
    World world = heading_out(EDGE_FOLLOW, _i, 1, 0);
    run_seconds(&world, 22);
    ck_assert_float_gt(gap_of(&world, _i), 30);
    ck_assert_float_lt(speed_out(&world, _i), -8);
    world_free(&world);
}
END_TEST

START_TEST(void_takes_those_who_cross) {
    World world = heading_out(EDGE_VOID, _i, 0.5F, 0);
    Point start = position_of(&world, 0);
    for (int i = 1; i <= 2; i++)
        add_animal(&world, SPECIES_FLAMINGO,
                   (Point){start.x - outwards[_i].x * 15 * (float)i,
                           start.y - outwards[_i].y * 15 * (float)i},
                   (Point){0});
    run_ticks(&world, 1);
    ck_assert_int_eq(herd_size_of(&world, 0), 3);
    run_ticks(&world, 1);
    ck_assert_int_eq(world.animals.count, 2);
    ck_assert_uint_eq(world.animals.herd[0], 2);
    ck_assert_uint_eq(world.animals.herd[1], 2);
    world_free(&world);
}
END_TEST

START_TEST(repel_turns_an_animal_before_the_edge) {
    World world = heading_out(EDGE_REPEL, _i % 4, 110, _i < 4 ? 0 : 2);
    float closest = INFINITY;
    for (int tick = 0; tick < 20 * TICKS_PER_SECOND; tick++) {
        run_ticks(&world, 1);
        closest = fminf(closest, gap_of(&world, _i % 4));
    }
    ck_assert_float_gt(closest, 20);
    ck_assert_float_lt(closest, 100);
    ck_assert_float_gt(gap_of(&world, _i % 4), closest + 15);
    world_free(&world);
}
END_TEST

static float repulsion_at(float x) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_REPEL);
    add_animal(&world, SPECIES_SHEEP, (Point){x, 256}, (Point){0});
    float force = inspect(&world, 0).terrain.x;
    world_free(&world);
    return force;
}

START_TEST(repel_starts_at_100_and_grows) {
    ck_assert_float_eq(repulsion_at(100), 0);
    ck_assert_float_gt(repulsion_at(99), 0);
    ck_assert_float_eq_tol(repulsion_at(0), 4 * repulsion_at(50), 0.01F);
    ck_assert_float_eq_tol(repulsion_at(462), -repulsion_at(50), 0.01F);
}
END_TEST

START_TEST(repel_holds_even_on_ice) {
    World world = flat_world(1, 256, BIOME_ICE, EDGE_REPEL);
    add_animal(&world, SPECIES_SHEEP, (Point){2, 128}, (Point){-18, 0});
    run_seconds(&world, 1);
    ck_assert_float_gt(world.animals.x[0], 10);
    world_free(&world);
}
END_TEST

START_TEST(only_wrap_lets_animals_see_across_the_seam) {
    World world = flat_world(1, 512, BIOME_GRASS, _i);
    add_animal(&world, SPECIES_SHEEP, (Point){5, 5}, (Point){0});
    add_animal(&world, SPECIES_SHEEP, (Point){500, 500}, (Point){0});
    run_ticks(&world, 1);
    ck_assert_int_eq(count_herds(&world), _i == EDGE_WRAP ? 1 : 2);
    world_free(&world);
}
END_TEST

// Fast, blind and without grip, into heaps of obstacles that overlap each other and the edges.
START_TEST(nobody_slides_into_an_obstacle) {
    World world = flat_world(_i, 256, BIOME_ICE, _i % EDGE_COUNT);
    Random random = {_i};
    for (int i = 0; i < 70; i++) {
        float x = random_between(&random, -20, 276), y = random_between(&random, -20, 276);
        add_obstacle(&world, i % OBSTACLE_KIND_COUNT, (Point){CLAMP(x, 0, 256), CLAMP(y, 0, 256)});
    }
    set_param(&world, SPECIES_SHEEP, PARAM_CRUISING_SPEED, MAX_SPEED);
    set_param(&world, SPECIES_SHEEP, PARAM_MAX_ACCELERATION, 300);
    set_param(&world, SPECIES_SHEEP, PARAM_OBSTACLE_RANGE, 0);
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SCATTER, .count = 60));
    for (int tick = 0; tick < 150; tick++) {
        World before = world_copy(&world);
        run_ticks(&world, 1);
        ck_assert(!anyone_inside_an_obstacle(&world));
        for (int i = 0; i < world.animals.count; i++) {
            int was = animals_find(&before.animals, world.animals.id[i]);
            if (distance_to(&world, i, position_of(&before, was)) > 10)
                ck_abort_msg("Animal %d jumped at tick %d", i, tick);
        }
        world_free(&before);
    }
    world_free(&world);
}
END_TEST

START_TEST(a_ring_of_bushes_is_a_pen) {
    World world = flat_world(_i, 256, BIOME_ICE, EDGE_BOUNCE);
    for (int i = 0; i < 24; i++) {
        Point way = maths_direction(i / 24.0);
        add_obstacle(&world, OBSTACLE_BUSH, (Point){128 + 50 * way.x, 128 + 50 * way.y});
    }
    set_param(&world, SPECIES_PENGUIN, PARAM_CRUISING_SPEED, MAX_SPEED);
    add_group(&world, SPECIES_PENGUIN, 40, (Point){128, 128}, 30);
    set_waypoint(&world, SPECIES_PENGUIN, (Point){250, 140});
    run_seconds(&world, 15);
    for (int i = 0; i < world.animals.count; i++)
        ck_assert_float_lt(distance_to(&world, i, (Point){128, 128}), 50);
    world_free(&world);
}
END_TEST

// As a world made from a recorded frame, or by hand, might have it.
START_TEST(a_step_frees_a_walker_that_starts_inside) {
    World world = flat_world(1, 256, BIOME_GRASS, EDGE_BOUNCE);
    for (int i = 0; i < 9; i++)
        add_obstacle(&world, OBSTACLE_BOULDER,
                     (Point){(float)(i % 3) * 15, floorf((float)i / 3) * 15});
    add_animal(&world, SPECIES_SHEEP, (Point){100, 100}, (Point){0});
    world.animals.x[0] = world.animals.y[0] = 15;
    run_ticks(&world, 1);
    ck_assert(!anyone_inside_an_obstacle(&world));
    ck_assert_float_lt(distance_to(&world, 0, (Point){15, 15}), 50);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, bounce_mirrors_the_motion, 0, 4);
    tcase_add_loop_test(tests, wrap_comes_back_on_the_other_side, 0, 4);
    tcase_add_loop_test(tests, follow_slides_along_the_edge, 0, 4);
    tcase_add_loop_test(tests, follow_gets_going_from_head_on_and_turns_corners, 0, 4);
    tcase_add_loop_test(tests, void_takes_those_who_cross, 0, 4);
    tcase_add_loop_test(tests, repel_turns_an_animal_before_the_edge, 0, 8);
    tcase_add_test(tests, repel_starts_at_100_and_grows);
    tcase_add_test(tests, repel_holds_even_on_ice);
    tcase_add_loop_test(tests, only_wrap_lets_animals_see_across_the_seam, 0, EDGE_COUNT);
    tcase_add_loop_test(tests, nobody_slides_into_an_obstacle, 0, 2 * EDGE_COUNT);
    tcase_add_loop_test(tests, a_ring_of_bushes_is_a_pen, 0, 3);
    tcase_add_test(tests, a_step_frees_a_walker_that_starts_inside);
}
