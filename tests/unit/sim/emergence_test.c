// Behaviour that no rule spells out, and that must come of them all. `_i` is the seed.
#include "common/memory.h"
#include "scenes.h"
#include "support/test.h"

enum { SEEDS = 6, EVERY_HERD = 0 };

static const Point centre = {256, 256};

static int compare_floats(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static float median_nearest_neighbour(const World *world) {
    int count = world->animals.count;
    float *nearest = NEW(float, count);
    for (int i = 0; i < count; i++) {
        nearest[i] = INFINITY;
        for (int j = 0; j < count; j++)
            if (j != i)
                nearest[i] = fminf(nearest[i], distance_to(world, i, position_of(world, j)));
    }
    qsort(nearest, count, sizeof *nearest, compare_floats);
    float median = nearest[count / 2];
    free(nearest);
    return median;
}

static Point mean_heading(const World *world, uint32_t herd) {
    Point sum = {0};
    float count = 0;
    for (int i = 0; i < world->animals.count; i++) {
        if (herd == EVERY_HERD || world->animals.herd[i] == herd) {
            sum = (Point){sum.x + world->animals.heading_x[i], sum.y + world->animals.heading_y[i]};
            count++;
        }
    }
    return (Point){sum.x / count, sum.y / count};
}

static float polarisation(const World *world, uint32_t herd) {
    Point mean = mean_heading(world, herd);
    return hypotf(mean.x, mean.y);
}

static float share_in_herds_of(const World *world, int size) {
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += herd_size_of(world, i) >= size;
    return (float)count / (float)world->animals.count;
}

static float mean_x(const World *world) {
    float sum = 0;
    for (int i = 0; i < world->animals.count; i++)
        sum += world->animals.x[i];
    return sum / (float)world->animals.count;
}

static World thirty_sheep_after_a_minute(int seed, float view_angle) {
    World world = flat_world(seed, 512, BIOME_GRASS, EDGE_WRAP);
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, view_angle);
    add_group(&world, SPECIES_SHEEP, 30, centre, 80);
    run_seconds(&world, 60);
    return world;
}

START_TEST(sheep_form_herds) {
    World world = thirty_sheep_after_a_minute(_i, 180);
    int in_largest = 0;
    for (int i = 0; i < world.animals.count; i++)
        if (herd_size_of(&world, i) > herd_size_of(&world, in_largest))
            in_largest = i;
    ck_assert_float_ge(share_in_herds_of(&world, 5), 0.8F);
    ck_assert_int_le(herd_size_of(&world, in_largest), 20);
    ck_assert_float_ge(polarisation(&world, world.animals.herd[in_largest]), 0.9F);
    ck_assert_float_ge(median_nearest_neighbour(&world), 9);
    ck_assert_float_le(median_nearest_neighbour(&world), 16);
    world_free(&world);
}
END_TEST

START_TEST(a_narrow_view_breaks_herds_up) {
    World wide = thirty_sheep_after_a_minute(_i, 180), narrow = thirty_sheep_after_a_minute(_i, 40);
    ck_assert_int_ge(count_herds(&narrow), 3 * count_herds(&wide));
    world_free(&wide);
    world_free(&narrow);
}
END_TEST

static float distance_walked(int seed, Species species, Biome biome) {
    World world = flat_world(seed, 512, biome, EDGE_BOUNCE);
    add_group(&world, species, 1, (Point){50, 256}, 0);
    set_waypoint(&world, species, (Point){500, 256});
    run_seconds(&world, 20);
    float distance = world.animals.x[0] - 50;
    world_free(&world);
    return distance;
}

START_TEST(soft_ground_slows_a_sheep) {
    float grass = distance_walked(_i, SPECIES_SHEEP, BIOME_GRASS);
    float snow = distance_walked(_i, SPECIES_SHEEP, BIOME_SNOW);
    ck_assert_float_eq_tol(grass, 105, 6);
    ck_assert_float_gt(grass, snow);
    ck_assert_float_gt(snow, distance_walked(_i, SPECIES_SHEEP, BIOME_SAND));
    ck_assert_float_lt(distance_walked(_i, SPECIES_SHEEP, BIOME_WATER), 0.7F * grass);
}
END_TEST

START_TEST(penguins_are_quick_on_ice_and_quicker_in_water) {
    float ice = distance_walked(_i, SPECIES_PENGUIN, BIOME_ICE);
    ck_assert_float_gt(ice, 2 * distance_walked(_i, SPECIES_PENGUIN, BIOME_GRASS));
    ck_assert_float_gt(distance_walked(_i, SPECIES_PENGUIN, BIOME_WATER), ice);
}
END_TEST

static float overshoot(int seed, Biome biome) {
    World world = flat_world(seed, 512, biome, EDGE_BOUNCE);
    add_animal(&world, SPECIES_SHEEP, centre, (Point){18, 0});
    set_waypoint(&world, SPECIES_SHEEP, (Point){100, 256 + 10 * (float)seed});
    float furthest = 0;
    for (int tick = 0; tick < 15 * TICKS_PER_SECOND; tick++) {
        run_ticks(&world, 1);
        furthest = fmaxf(furthest, world.animals.x[0] - centre.x);
    }
    ck_assert_float_lt(world.animals.vx[0], 0);
    world_free(&world);
    return furthest;
}

START_TEST(a_sheep_overshoots_on_ice) {
    ck_assert_float_ge(overshoot(_i, BIOME_ICE), 2 * overshoot(_i, BIOME_GRASS));
}
END_TEST

static float progress_uphill(int seed, Species species, Biome biome) {
    World world = sloping_world(seed, 512, biome, 0.5F);
    add_group(&world, species, 10, centre, 30);
    set_waypoint(&world, species, (Point){500, 256});
    float start = mean_x(&world);
    run_seconds(&world, 15);
    float progress = mean_x(&world) - start;
    world_free(&world);
    return progress;
}

START_TEST(sheep_climb_grass_and_are_carried_down_a_river) {
    ck_assert_float_gt(progress_uphill(_i, SPECIES_SHEEP, BIOME_GRASS), 40);
    ck_assert_float_lt(progress_uphill(_i, SPECIES_SHEEP, BIOME_WATER), -80);
    ck_assert_float_gt(progress_uphill(_i, SPECIES_FLAMINGO, BIOME_WATER), 100);
}
END_TEST

START_TEST(herds_come_to_follow_contours) {
    World world = sloping_world(_i, 1024, BIOME_GRASS, 0.5F);
    add_group(&world, SPECIES_FLAMINGO, 15, (Point){512, 512}, 30);
    run_seconds(&world, 20);
    ck_assert_float_gt(fabsf(mean_heading(&world, EVERY_HERD).y), 0.95F);
    world_free(&world);
}
END_TEST

START_TEST(sheep_flow_round_a_boulder) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    add_obstacle(&world, OBSTACLE_BOULDER, centre);
    add_group(&world, SPECIES_SHEEP, 20, (Point){150, 256}, 30);
    set_waypoint(&world, SPECIES_SHEEP, (Point){450, 256});
    for (int tick = 0; tick < 45 * TICKS_PER_SECOND; tick++) {
        run_ticks(&world, 1);
        ck_assert(!anyone_inside_an_obstacle(&world));
    }
    for (int i = 0; i < world.animals.count; i++)
        ck_assert_float_gt(world.animals.x[i], centre.x + 16);
    world_free(&world);
}
END_TEST

START_TEST(a_crowd_arrives_without_a_crush) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    const Point goal = {380, 380};
    add_group(&world, SPECIES_SHEEP, 300, (Point){120, 120}, 60);
    set_waypoint(&world, SPECIES_SHEEP, goal);
    for (int second = 10; second <= 110; second += 10) {
        run_seconds(&world, 10);
        ck_assert_float_gt(median_nearest_neighbour(&world), 6);
    }
    for (int i = 0; i < world.animals.count; i++)
        ck_assert_float_lt(distance_to(&world, i, goal), 120);
    world_free(&world);
}
END_TEST

START_TEST(a_fox_waits_then_kills_and_the_herd_forms_again) {
    World world = flat_world(_i / 2, 512, BIOME_GRASS, _i % 2 ? EDGE_WRAP : EDGE_BOUNCE);
    add_group(&world, SPECIES_SHEEP, 20, centre, 30);
    add_group(&world, SPECIES_FOX, 1, (Point){centre.x - 120, centre.y}, 0);
    float fastest = 0;
    while (world.animals.count == 21 && world.tick < 90 * TICKS_PER_SECOND) {
        run_ticks(&world, 1);
        for (int i = 0; i < world.animals.count - 1; i++)
            fastest = fmaxf(fastest, speed_of(&world, i));
    }
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 19);
    ck_assert_int_gt(world.tick, 30 * TICKS_PER_SECOND);
    ck_assert_float_gt(fastest, 1.5F * world.settings.params[SPECIES_SHEEP][PARAM_CRUISING_SPEED]);

    apply(&world, EDIT(CMD_ERASE, .size = 0, .path = PATH(position_of(&world, 19))));
    ck_assert_int_eq(count_species(&world, SPECIES_FOX), 0);
    run_seconds(&world, 60);
    ck_assert_float_ge(share_in_herds_of(&world, 5), 0.8F);
    world_free(&world);
}
END_TEST

START_TEST(swallows_mind_nothing_else) {
    World bare = flat_world(_i, 512, BIOME_GRASS, _i % EDGE_COUNT);
    World busy = hilly_world(_i, 512, _i % EDGE_COUNT);
    add_obstacle(&busy, OBSTACLE_BOULDER, centre);
    for (int round = 0; round < 2; round++) {
        for (Species species = 0; species < SPECIES_SWALLOW; species++)
            add_group(&busy, species, 8, centre, 100);
        add_group(&bare, SPECIES_SWALLOW, 20, centre, round ? 0 : 60);
        add_group(&busy, SPECIES_SWALLOW, 20, centre, round ? 0 : 60);
        run_seconds(&bare, 4);
        run_seconds(&busy, 4);
    }
    ck_assert_int_gt(bare.animals.count, 0);
    ck_assert_int_eq(count_species(&busy, SPECIES_SWALLOW), bare.animals.count);
    for (int i = 0, twin = 0; i < busy.animals.count; i++) {
        if (busy.animals.species[i] != SPECIES_SWALLOW)
            continue;
        ck_assert_float_eq(busy.animals.x[i], bare.animals.x[twin]);
        ck_assert_float_eq(busy.animals.y[i], bare.animals.y[twin]);
        ck_assert_float_eq(busy.animals.z[i], bare.animals.z[twin++]);
    }
    world_free(&bare);
    world_free(&busy);
}
END_TEST

START_TEST(swallows_flock_in_a_band_of_sky) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_WRAP);
    add_group(&world, SPECIES_SWALLOW, 45, centre, 100);
    run_seconds(&world, 30);
    float lowest = INFINITY, highest = 0, speeds = 0;
    for (int i = 0; i < world.animals.count; i++) {
        lowest = fminf(lowest, world.animals.z[i]);
        highest = fmaxf(highest, world.animals.z[i]);
        speeds += speed_of(&world, i);
    }
    ck_assert_float_gt(speeds / 45, 20);
    ck_assert_float_gt(lowest, FLIGHT_FLOOR - 10);
    ck_assert_float_lt(highest, FLIGHT_CEILING + 10);
    ck_assert_float_gt(highest - lowest, 20);
    ck_assert_float_ge(share_in_herds_of(&world, 5), 0.8F);
    world_free(&world);
}
END_TEST

// Chance alone passes 0.2 once in 3,000 sets of this many runs. The second harmonic would show a
// liking for an axis.
START_TEST(no_direction_is_favoured) {
    enum { RUNS = 200 };
    Point first = {0}, second = {0};
    for (int seed = 0; seed < RUNS; seed++) {
        World world = flat_world(seed, 256, BIOME_GRASS, EDGE_WRAP);
        add_group(&world, SPECIES_SHEEP, 8, (Point){128, 128}, seed % 2 ? 30 : 0);
        run_seconds(&world, 5);
        Point mean = mean_heading(&world, EVERY_HERD);
        first = (Point){first.x + mean.x, first.y + mean.y};
        second =
            (Point){second.x + squared(mean.x) - squared(mean.y), second.y + 2 * mean.x * mean.y};
        world_free(&world);
    }
    ck_assert_float_lt(hypotf(first.x, first.y) / RUNS, 0.2F);
    ck_assert_float_lt(hypotf(second.x, second.y) / RUNS, 0.2F);
}
END_TEST

static float order_under_noise(int seed, float noise) {
    World world = flat_world(seed, 256, BIOME_GRASS, EDGE_WRAP);
    set_param(&world, SPECIES_SHEEP, PARAM_HERD_SIZE, 1000);
    set_param(&world, SPECIES_SHEEP, PARAM_NOISE, noise);
    add_group(&world, SPECIES_SHEEP, 80, (Point){128, 128}, 70);
    run_seconds(&world, 30);
    float sum = 0;
    for (int sample = 0; sample < 10; sample++) {
        run_seconds(&world, 1);
        sum += polarisation(&world, EVERY_HERD);
    }
    world_free(&world);
    return sum / 10;
}

START_TEST(noise_destroys_order) {
    ck_assert_float_gt(order_under_noise(_i, 0.1F), 0.9F);
    ck_assert_float_lt(order_under_noise(_i, 1), 0.3F);
}
END_TEST

START_TEST(a_pile_comes_apart) {
    World world = flat_world(_i, 512, BIOME_GRASS, EDGE_BOUNCE);
    add_group(&world, SPECIES_SHEEP, 200, _i % 2 ? centre : (Point){0, 512}, 0);
    run_seconds(&world, 15);
    Error err;
    ck_ok(world_check(&world, &err));
    ck_assert_int_eq(world.animals.count, 200);
    ck_assert_float_gt(median_nearest_neighbour(&world), 6);
    world_free(&world);
}
END_TEST

// The first seeds have every parameter at its least, then at its most; the rest have a mixture.
START_TEST(a_pile_survives_parameters_at_their_limits) {
    World world = hilly_world(_i, 256, _i % EDGE_COUNT);
    world.ground.relief = MAX_RELIEF;
    Random random = {_i};
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){20, 20});
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        add_group(&world, species, 34, (Point){40, 40}, 0);
        for (Param param = 0; param < PARAM_COUNT; param++) {
            bool most = _i < 2 * EDGE_COUNT ? _i >= EDGE_COUNT : random_below(&random, 2);
            if (species_has_param(usual(species), param))
                set_param(&world, species, param,
                          most ? param_info[param].max : param_info[param].min);
        }
    }
    for (int tick = 0; tick < 60; tick++) {
        run_ticks(&world, 1);
        Error err;
        ck_ok(world_check(&world, &err));
        ck_assert(!anyone_inside_an_obstacle(&world));
    }
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, sheep_form_herds, 0, SEEDS);
    tcase_add_loop_test(tests, a_narrow_view_breaks_herds_up, 0, SEEDS);
    tcase_add_loop_test(tests, soft_ground_slows_a_sheep, 0, SEEDS);
    tcase_add_loop_test(tests, penguins_are_quick_on_ice_and_quicker_in_water, 0, SEEDS);
    tcase_add_loop_test(tests, a_sheep_overshoots_on_ice, 0, SEEDS);
    tcase_add_loop_test(tests, sheep_climb_grass_and_are_carried_down_a_river, 0, SEEDS);
    tcase_add_loop_test(tests, herds_come_to_follow_contours, 0, SEEDS);
    tcase_add_loop_test(tests, sheep_flow_round_a_boulder, 0, SEEDS);
    tcase_add_loop_test(tests, a_crowd_arrives_without_a_crush, 0, SEEDS / 2);
    tcase_add_loop_test(tests, a_fox_waits_then_kills_and_the_herd_forms_again, 0, 2 * SEEDS);
    tcase_add_loop_test(tests, swallows_mind_nothing_else, 0, SEEDS);
    tcase_add_loop_test(tests, swallows_flock_in_a_band_of_sky, 0, SEEDS);
    tcase_add_test(tests, no_direction_is_favoured);
    tcase_add_loop_test(tests, noise_destroys_order, 0, SEEDS / 2);
    tcase_add_loop_test(tests, a_pile_comes_apart, 0, SEEDS);
    tcase_add_loop_test(tests, a_pile_survives_parameters_at_their_limits, 0, 4 * EDGE_COUNT);
}
