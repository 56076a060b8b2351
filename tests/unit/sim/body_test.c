// Walkers are solid on model 2. `_i` is the seed.
#include "scenes.h"
#include "support/test.h"
#include "watch.h"

static const Point centre = {256, 256};

static World plain(int seed, Biome biome) {
    World world = flat_world(seed, 512, biome, EDGE_BOUNCE);
    set_model(&world, 2);
    return world;
}

START_TEST(two_that_overlap_each_give_way_whatever_their_grip) {
    World world = plain(1, BIOME_ICE);
    freeze(&world, SPECIES_SHEEP);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    add_still(&world, SPECIES_SHEEP, 105, 100);
    run_ticks(&world, 1);
    float moved = 0.35F * (9 - 5); // They are firm to 0.375 of the sum of their sizes.
    ck_assert_float_eq_tol(world.animals.x[0], 100 - moved, 1e-4);
    ck_assert_float_eq_tol(world.animals.x[1], 105 + moved, 1e-4);
    world_free(&world);
}
END_TEST

START_TEST(the_smaller_gives_way_more_and_the_bodiless_not_at_all) {
    World world = plain(1, BIOME_GRASS);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        freeze(&world, species);
    set_param(&world, SPECIES_FLAMINGO, PARAM_BODY, 0);
    set_param(&world, SPECIES_PENGUIN, PARAM_COMFORT_ZONE, 2); // It is felt all the same.
    int penguin = add_still(&world, SPECIES_PENGUIN, 100, 100);
    int elephant = add_still(&world, SPECIES_ELEPHANT, 108, 100);
    int flamingo = add_still(&world, SPECIES_FLAMINGO, 108, 103);
    run_ticks(&world, 1);
    ck_assert_float_eq_tol(world.animals.x[penguin], 100 - 0.7 * 2.5 * 20 / 28, 1e-4);
    ck_assert_float_eq_tol(world.animals.x[elephant], 108 + 0.7 * 2.5 * 8 / 28, 1e-4);
    ck_assert_float_eq(world.animals.y[elephant], 100);
    ck_assert_float_eq(distance_to(&world, flamingo, (Point){108, 103}), 0);
    world_free(&world);
}
END_TEST

// With no wish to keep apart, all from one spot, and drawn to it.
START_TEST(a_crush_does_not_overlap) {
    World world = plain(_i, _i % 2 ? BIOME_ICE : BIOME_GRASS);
    set_param(&world, SPECIES_SHEEP, PARAM_SEPARATION, 0);
    add_group(&world, SPECIES_SHEEP, 200, centre, 0);
    set_waypoint(&world, SPECIES_SHEEP, centre);
    ck_assert_double_lt(watch_world(&world, 30, 50).overlapping, 0.005);
    world_free(&world);
}
END_TEST

START_TEST(a_frightened_herd_in_a_corner_does_not_overlap) {
    World world = plain(_i, BIOME_GRASS);
    set_param(&world, SPECIES_SHEEP, PARAM_WALL_RANGE, 0); // So that they stay there.
    set_param(&world, SPECIES_SHEEP, PARAM_PATIENCE, 0);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 600);
    freeze(&world, SPECIES_FOX);
    add_group(&world, SPECIES_SHEEP, 30, (Point){25, 25}, 25);
    add_still(&world, SPECIES_FOX, 60, 60);
    ck_assert_double_lt(watch_world(&world, 30, 50).overlapping, 0.005);
    world_free(&world);
}
END_TEST

static bool body_is_in_an_obstacle(const World *world, int i) {
    float body = world_body_radius(world, world->animals.species[i]);
    for (int n = 0; n < world->obstacles.count; n++) {
        const Obstacle *it = &world->obstacles.items[n];
        if (distance_to(world, i, it->at) < obstacle_info[it->kind].radius + body)
            return true;
    }
    return false;
}

// How many of 20 are ever beyond a row of bushes that lies between them and their waypoint.
static int through_a_hedge(int seed, Species species, float gap, Biome biome) {
    World world = plain(seed, biome);
    for (int i = 0; (float)i * (16 + gap) <= 512; i++)
        add_obstacle(&world, OBSTACLE_BUSH, (Point){256, (float)i * (16 + gap)});
    add_obstacle(&world, OBSTACLE_BUSH, (Point){256, 512});
    add_group(&world, species, 20, (Point){150, 256}, 70);
    set_waypoint(&world, species, (Point){480, 256});
    Stepper *stepper = stepper_new(1, PATH_BEST);
    bool through[20] = {0};
    int count = 0;
    for (int second = 0; second < 120; second++) {
        run_with(stepper, &world, TICKS_PER_SECOND);
        for (int i = 0; i < world.animals.count; i++) {
            ck_assert(!body_is_in_an_obstacle(&world, i));
            count += !through[i] && world.animals.x[i] > 256;
            through[i] |= world.animals.x[i] > 256;
        }
    }
    stepper_free(stepper);
    world_free(&world);
    return count;
}

START_TEST(a_row_of_bushes_stops_whatever_is_too_wide_for_the_gaps) {
    ck_assert_int_eq(through_a_hedge(_i, SPECIES_ELEPHANT, 18, BIOME_GRASS), 0);
    ck_assert_int_ge(through_a_hedge(_i, SPECIES_SHEEP, 18, BIOME_GRASS), 10);
    ck_assert_int_eq(through_a_hedge(_i, SPECIES_SHEEP, 11, BIOME_GRASS), 0);
    ck_assert_int_eq(through_a_hedge(_i, SPECIES_SHEEP, 11, BIOME_ICE), 0);
    ck_assert_int_gt(through_a_hedge(_i, SPECIES_PENGUIN, 11, BIOME_GRASS), 0);
    ck_assert_int_eq(through_a_hedge(_i, SPECIES_FOX, 8, BIOME_ICE), 0);
}
END_TEST

START_TEST(a_herd_files_through_a_narrow_gate) {
    World world = plain(_i, BIOME_GRASS);
    for (int y = 17; y <= 256; y += 14) {
        add_obstacle(&world, OBSTACLE_BUSH, (Point){256, 256 - (float)y});
        add_obstacle(&world, OBSTACLE_BUSH, (Point){256, 256 + (float)y});
    }
    add_group(&world, SPECIES_SHEEP, 12, (Point){120, 256}, 30);
    set_waypoint(&world, SPECIES_SHEEP, (Point){420, 256});
    run_seconds(&world, 400);
    int through = 0;
    for (int i = 0; i < 12; i++)
        through += world.animals.x[i] > 256;
    ck_assert_int_ge(through, 11);
    world_free(&world);
}
END_TEST

START_TEST(new_animals_and_new_obstacles_leave_room_for_bodies) {
    World world = plain(_i, BIOME_GRASS);
    add_group(&world, SPECIES_ELEPHANT, 10, centre, 30);
    add_obstacle(&world, OBSTACLE_BOULDER, centre);
    add_group(&world, SPECIES_SHEEP, 20, centre, 25);
    for (int i = 0; i < world.animals.count; i++)
        ck_assert(!body_is_in_an_obstacle(&world, i));
    world_free(&world);
}
END_TEST

// The update can find an elephant between trees that it does not fit between.
START_TEST(a_body_that_does_not_fit_squeezes_out) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            add_obstacle(&world, OBSTACLE_TREE,
                         (Point){223 + 22 * (float)column, 223 + 22 * (float)row});
    add_group(&world, SPECIES_ELEPHANT, 1, centre, 2);
    set_model(&world, 2);
    for (int tick = 0; tick < 120 * TICKS_PER_SECOND && body_is_in_an_obstacle(&world, 0); tick++) {
        Point before = position_of(&world, 0);
        run_ticks(&world, 1);
        ck_assert_float_lt(distance_to(&world, 0, before), 25);
        ck_assert(!anyone_inside_an_obstacle(&world));
    }
    ck_assert(!body_is_in_an_obstacle(&world, 0));
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, two_that_overlap_each_give_way_whatever_their_grip);
    tcase_add_test(tests, the_smaller_gives_way_more_and_the_bodiless_not_at_all);
    tcase_add_loop_test(tests, a_crush_does_not_overlap, 1, 3);
    tcase_add_loop_test(tests, a_frightened_herd_in_a_corner_does_not_overlap, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, a_row_of_bushes_stops_whatever_is_too_wide_for_the_gaps, 1,
                        LONG_SEEDS + 1);
    tcase_add_loop_test(tests, a_herd_files_through_a_narrow_gate, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, new_animals_and_new_obstacles_leave_room_for_bodies, 1, 6);
    tcase_add_loop_test(tests, a_body_that_does_not_fit_squeezes_out, 1, 6);
}
