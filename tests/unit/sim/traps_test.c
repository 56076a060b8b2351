// Nothing holds a walker for ever on model 2. `_i` is the seed.
#include "common/memory.h"
#include "scenes.h"
#include "support/test.h"
#include "watch.h"

static const Point centre = {256, 256};

static int count_in(const World *world, Biome biome) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += biome_under(world, i) == biome;
    return count;
}

static float mean_of(const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i];
    return sum / (float)count;
}

static void flood(World *world, int bands) {
    for (int y = 0; y < world->ground.size; y++)
        for (int x = 0; x < world->ground.size; x++)
            if (ground_band(ground_height(&world->ground, x, y)) < bands)
                ground_set_biome(&world->ground, x, y, BIOME_WATER);
    ground_seal(&world->ground);
}

static void assert_lively(World *world, int settling, int seconds) {
    Findings findings = watch_world(world, settling, seconds);
    ck_assert_double_lt(findings.overlapping, 0.02);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        ck_assert_msg(findings.stuck[species] < 0.1, "%s: %g are stuck", usual(species)->name,
                      findings.stuck[species]);
    ck_assert_double_lt(findings.at_the_edge, 0.15);
    world_free(world);
}

START_TEST(a_river_carries_sheep_off_and_then_lets_them_go) {
    World world = sloping_world(_i, 512, BIOME_GRASS, 0.3F);
    set_model(&world, 2);
    paint(&world, BIOME_WATER, 90, PATH({-50, 256}, {600, 256}));
    add_group(&world, SPECIES_SHEEP, 10, (Point){350, 256}, 20);
    set_waypoint(&world, SPECIES_SHEEP, (Point){450, 256});
    run_seconds(&world, 15);
    ck_assert_float_lt(mean_of(world.animals.x, 10), 350 - 60);
    run_seconds(&world, 30);
    ck_assert_int_eq(count_in(&world, BIOME_WATER), 0);
    world_free(&world);
}
END_TEST

// There the water runs towards the middle of the bed, from both banks.
START_TEST(swimmers_climb_out_at_a_rivers_mouth) {
    World world = landscape_world(_i, "valley");
    flood(&world, 3);
    add_group(&world, SPECIES_SHEEP, 30, (Point){480, 290}, 25);
    ck_assert_int_eq(count_in(&world, BIOME_WATER), 30);
    run_seconds(&world, 70);
    ck_assert_int_le(count_in(&world, BIOME_WATER), 1);
    world_free(&world);
}
END_TEST

START_TEST(swimmers_leave_a_flooded_crater) {
    World world = landscape_world(_i, "crater");
    paint(&world, BIOME_WATER, 200, PATH({200, 210}, {300, 210}, {300, 300}, {200, 300}));
    add_group(&world, SPECIES_SHEEP, 30, centre, 60);
    run_seconds(&world, 180);
    ck_assert_int_le(count_in(&world, BIOME_WATER), 2);
    world_free(&world);
}
END_TEST

START_TEST(a_current_with_no_bank_carries_them_but_not_for_ever) {
    World world = sloping_world(_i, 512, BIOME_WATER, 0.5F);
    set_model(&world, 2);
    add_group(&world, SPECIES_SHEEP, 20, (Point){400, 256}, 30);
    run_seconds(&world, 20);
    ck_assert_float_lt(mean_of(world.animals.x, 20), 200);
    assert_lively(&world, 90, 300);
}
END_TEST

static const Edge closed_edges[] = {EDGE_BOUNCE, EDGE_FOLLOW, EDGE_REPEL};

// The fox stands between the sheep and the open ground, which is the worst case.
START_TEST(a_fleeing_sheep_runs_along_an_edge_and_out_of_a_corner) {
    World world = flat_world(_i, 512, BIOME_GRASS, closed_edges[_i % COUNT_OF(closed_edges)]);
    set_model(&world, 2);
    freeze(&world, SPECIES_FOX);
    add_animal(&world, SPECIES_SHEEP, (Point){20, 256}, (Point){-10, 0});
    add_group(&world, SPECIES_SHEEP, 1, (Point){15, 15}, 5);
    int by_the_edge = add_still(&world, SPECIES_FOX, 55, 256);
    int by_the_corner = add_still(&world, SPECIES_FOX, 50, 50);
    run_seconds(&world, 6);
    ck_assert_float_gt(distance_to(&world, 0, position_of(&world, by_the_edge)), 70);
    run_seconds(&world, 9);
    ck_assert_float_gt(distance_to(&world, 1, position_of(&world, by_the_corner)), 85);
    world_free(&world);
}
END_TEST

START_TEST(a_fleeing_sheep_runs_along_a_hedge_or_a_shore) {
    World world = landscape_world(_i, "flat");
    for (int y = 0; y <= 512 && _i % 2; y += 16)
        add_obstacle(&world, OBSTACLE_BUSH, (Point){200, (float)y});
    if (_i % 2 == 0)
        paint(&world, BIOME_WATER, 100, PATH({158, -50}, {158, 600}));
    freeze(&world, SPECIES_FOX);
    add_group(&world, SPECIES_SHEEP, 1, (Point){230, 256}, 4);
    add_still(&world, SPECIES_FOX, 265, 256);
    run_seconds(&world, 8);
    ck_assert_float_gt(world.animals.x[0], 208);
    ck_assert_float_gt(fabsf(world.animals.y[0] - 256), 65);
    world_free(&world);
}
END_TEST

START_TEST(nothing_pools_at_the_foot_of_a_slope) {
    World world = sloping_world(_i, 512, BIOME_GRASS, 0.6F);
    set_model(&world, 2);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        add_group(&world, species, species == SPECIES_FOX ? 1 : 12, (Point){40, 40}, 40);
    assert_lively(&world, 60, 900);
}
END_TEST

START_TEST(elephants_scramble_out_of_a_pit) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    set_model(&world, 2);
    for (int y = 0; y < 512; y++)
        for (int x = 0; x < 512; x++) // A slope of 2, to a rim at 64 px.
            ground_set_height(
                &world.ground, x, y,
                (int)(MIN(hypotf((float)x - 256, (float)y - 256) / 64, 1) * MAX_HEIGHT));
    ground_seal(&world.ground);
    add_group(&world, SPECIES_ELEPHANT, 5, centre, 20);
    bool out[5] = {0};
    for (int second = 0; second < 600; second += 5) {
        run_seconds(&world, 5);
        for (int i = 0; i < 5; i++)
            out[i] |= distance_to(&world, i, centre) > 64;
    }
    ck_assert_int_ge(out[0] + out[1] + out[2] + out[3] + out[4], 4);
    world_free(&world);
}
END_TEST

// In the small basin, slope drag turns a herd round and round. No fox comes to stir it.
START_TEST(a_herd_does_not_circle_a_basin_for_ever) {
    World world = landscape_world(_i, "lakes");
    Point basin = {90, 440};
    add_group(&world, SPECIES_SHEEP, 20, basin, 30);
    int seconds = 0;
    for (int near = 20; near > 10 && seconds < 900; seconds += 10) {
        run_seconds(&world, 10);
        near = 0;
        for (int i = 0; i < 20; i++)
            near += distance_to(&world, i, basin) < 110;
    }
    ck_assert_int_lt(seconds, 900);
    world_free(&world);
}
END_TEST

START_TEST(walkers_keep_moving_among_piles_of_obstacles) {
    World world = landscape_world(_i, "hills");
    Random random = {_i};
    for (int pile = 0; pile < 14; pile++) {
        Point middle = {.x = random_between(&random, 30, 480)};
        middle.y = random_between(&random, 30, 480);
        for (int i = 0; i < 7; i++) {
            Point way = maths_direction(random_unit(&random));
            float far = random_between(&random, 0, 30);
            add_obstacle(&world, i % OBSTACLE_KIND_COUNT,
                         (Point){middle.x + far * way.x, middle.y + far * way.y});
        }
    }
    for (Species species = 0; species < FIRST_SPECIES; species++)
        apply(&world, EDIT_OF(species, CMD_SCATTER, .count = species == SPECIES_FOX ? 1 : 20));
    assert_lively(&world, 60, 900);
}
END_TEST

// The gap is wide enough to look open, and too narrow to pass.
START_TEST(a_fox_does_not_stay_wedged_between_two_obstacles) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    set_model(&world, 2);
    set_param(&world, SPECIES_FOX, PARAM_OBSTACLE_RANGE, 0); // So that it walks straight in.
    float apart = obstacle_info[OBSTACLE_BUSH].radius + usual(SPECIES_FOX)->size / 3;
    add_obstacle(&world, OBSTACLE_BUSH, (Point){256, 256 - apart});
    add_obstacle(&world, OBSTACLE_BUSH, (Point){256, 256 + apart});
    add_animal(&world, SPECIES_FOX, (Point){225, 256}, (Point){10, 0});
    run_seconds(&world, 9);
    ck_assert_float_gt(distance_to(&world, 0, centre), 40);
    world_free(&world);
}
END_TEST

// It is in a lake, or in a ring of bushes.
START_TEST(a_waypoint_out_of_reach_does_not_hold_a_herd) {
    World world = landscape_world(_i, "flat");
    for (int i = 0; i < 32 && _i % 2; i++) {
        Point way = maths_direction(i / 32.0);
        add_obstacle(&world, OBSTACLE_BUSH, (Point){256 + 80 * way.x, 256 + 80 * way.y});
    }
    if (_i % 2 == 0)
        paint(&world, BIOME_WATER, 180, PATH(centre));
    add_group(&world, SPECIES_SHEEP, 30, (Point){80, 256}, 40);
    set_waypoint(&world, SPECIES_SHEEP, centre);
    Findings findings = watch_world(&world, 30, 240);
    ck_assert_double_lt(findings.overlapping, 0.02);
    ck_assert_double_lt(findings.most_stuck, 0.1);
    ck_assert_double_lt(findings.in_water[SPECIES_SHEEP], 0.02);
    world_free(&world);
}
END_TEST

START_TEST(sheep_find_their_way_out_of_a_cup_of_bushes) {
    World world = landscape_world(_i, "flat");
    for (int i = -8; i <= 8; i++) {
        Point way = maths_direction(i / 28.0);
        add_obstacle(&world, OBSTACLE_BUSH, (Point){200 + 70 * way.x, 256 + 70 * way.y});
    }
    add_group(&world, SPECIES_SHEEP, 20, (Point){100, 256}, 30);
    Point goal = {_i % 2 ? 460 : 360, 256};
    set_waypoint(&world, SPECIES_SHEEP, goal);
    run_seconds(&world, 420);
    int arrived = 0;
    for (int i = 0; i < 20; i++)
        arrived += distance_to(&world, i, goal) < 50;
    ck_assert_int_ge(arrived, 8);
    world_free(&world);
}
END_TEST

START_TEST(a_herd_stays_at_a_waypoint_that_it_has_reached) {
    World world = landscape_world(_i, "hills");
    add_group(&world, SPECIES_SHEEP, 100, (Point){200, 256}, 80);
    set_waypoint(&world, SPECIES_SHEEP, centre);
    run_seconds(&world, 120);
    for (int i = 0; i < world.animals.count; i++)
        ck_assert_float_lt(distance_to(&world, i, centre), 100);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    const TTest *seeded[] = {
        a_river_carries_sheep_off_and_then_lets_them_go,
        swimmers_climb_out_at_a_rivers_mouth,
        swimmers_leave_a_flooded_crater,
        a_current_with_no_bank_carries_them_but_not_for_ever,
        a_fleeing_sheep_runs_along_an_edge_and_out_of_a_corner,
        a_fleeing_sheep_runs_along_a_hedge_or_a_shore,
        nothing_pools_at_the_foot_of_a_slope,
        elephants_scramble_out_of_a_pit,
        a_herd_does_not_circle_a_basin_for_ever,
        walkers_keep_moving_among_piles_of_obstacles,
        a_fox_does_not_stay_wedged_between_two_obstacles,
        a_waypoint_out_of_reach_does_not_hold_a_herd,
        sheep_find_their_way_out_of_a_cup_of_bushes,
        a_herd_stays_at_a_waypoint_that_it_has_reached,
        NULL,
    };
    for (const TTest **test = seeded; *test; test++)
        tcase_add_loop_test(tests, *test, 1, LONG_SEEDS + 1);
}
