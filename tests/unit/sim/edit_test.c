// Every edit, on a flat 512 world of grass.
#include "scenes.h"
#include "support/test.h"

static World world;
static Error err;

static void set_up(void) {
    world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
}

static void tear_down(void) {
    ck_ok(world_check(&world, &err));
    ck_assert(!anyone_inside_an_obstacle(&world));
    for (int slot = 0; slot < ground_slot_count(&world.ground); slot++)
        ck_assert(world.ground.tiles[slot]->sealed);
    world_free(&world);
}

static float furthest_from(Point point) {
    float furthest = 0;
    for (int i = 0; i < world.animals.count; i++)
        furthest = fmaxf(furthest, distance_to(&world, i, point));
    return furthest;
}

static int count_within(Point point, float radius) {
    int count = 0;
    for (int i = 0; i < world.animals.count; i++)
        count += distance_to(&world, i, point) <= radius;
    return count;
}

static void erase_at(float x, float y) {
    apply(&world, EDIT(CMD_ERASE, .size = 0, .path = PATH({x, y})));
}

START_TEST(one_animal_lands_on_the_point) {
    apply(&world, EDIT_OF(_i, CMD_SPAWN, .x = 10.25F, .y = 20.5F));
    ck_assert_int_eq(world.animals.count, 1);
    ck_assert_int_eq(world.animals.species[0], _i);
    ck_assert_float_eq(furthest_from((Point){10.25F, 20.5F}), 0);
    ck_assert_float_eq_tol(speed_of(&world, 0), world.settings.params[_i][PARAM_CRUISING_SPEED] / 2,
                           1e-4F);
    ck_assert_int_eq(world.animals.z[0] >= FLIGHT_FLOOR, _i == SPECIES_SWALLOW);
}
END_TEST

START_TEST(a_group_gets_a_disc_that_suits_it) {
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SPAWN, .x = 256, .y = 256, .count = 50));
    ck_assert_int_eq(count_herds(&world), 50);
    ck_assert_float_eq_tol(furthest_from((Point){256, 256}), 53, 3);
}
END_TEST

START_TEST(a_radius_is_filled_evenly_even_at_a_corner) {
    world.settings.edge = _i;
    add_group(&world, SPECIES_SHEEP, 2000, (Point){512, 0}, 80);
    ck_assert_float_le(furthest_from((Point){512, 0}), 80.001F);
    ck_assert_float_eq_tol((float)count_within((Point){512, 0}, 40), 500, 60);
}
END_TEST

START_TEST(radius_zero_is_one_entry) {
    add_group(&world, SPECIES_SHEEP, 9, (Point){30, 40}, 0);
    ck_assert_int_eq(count_within((Point){30, 40}, 0), 9);
}
END_TEST

START_TEST(a_velocity_is_taken_as_given_up_to_the_limit) {
    static const Point given[] = {{3, -4}, {3, NAN}, {NAN, -4}, {0, NAN}, {60, 80}, {1e-30F, 0}};
    static const Point taken[] = {{3, -4}, {3, 0}, {0, -4}, {0, 0}, {10.8F, 14.4F}, {0, 0}};
    add_animal(&world, SPECIES_SHEEP, (Point){9, 9}, given[_i]);
    ck_assert_float_eq_tol(world.animals.vx[0], taken[_i].x, 1e-5F);
    ck_assert_float_eq_tol(world.animals.vy[0], taken[_i].y, 1e-5F);
    ck_assert_float_eq_tol(world.animals.heading_y[0] * speed_of(&world, 0), taken[_i].y, 1e-5F);
}
END_TEST

START_TEST(only_fliers_land_over_an_obstacle) {
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){100, 100});
    add_group(&world, SPECIES_SHEEP, 1, (Point){100, 100}, NAN);
    add_group(&world, SPECIES_PENGUIN, 30, (Point){100, 100}, 10);
    add_group(&world, SPECIES_SWALLOW, 1, (Point){100, 100}, NAN);
    ck_assert_int_eq(count_within((Point){100, 100}, 16), 1);
    ck_assert_float_lt(furthest_from((Point){100, 100}), 21);
}
END_TEST

START_TEST(scatter_covers_the_world) {
    world.settings.edge = _i;
    apply(&world, EDIT_OF(SPECIES_FOX, CMD_SCATTER, .count = 4000));
    int squares[16] = {0};
    for (int i = 0; i < 4000; i++)
        squares[(int)world.animals.y[i] / 128 * 4 + (int)world.animals.x[i] / 128]++;
    for (int i = 0; i < 16; i++)
        ck_assert_float_eq_tol((float)squares[i], 250, 60);
}
END_TEST

START_TEST(ids_are_never_used_twice) {
    for (uint32_t id = 1; id <= 2; id++) {
        add_still(&world, SPECIES_SHEEP, 50, 50);
        add_obstacle(&world, OBSTACLE_TREE, (Point){90, 50});
        ck_assert_uint_eq(world.animals.id[0], id);
        ck_assert_uint_eq(world.obstacles.items[0].id, id);
        apply(&world, EDIT(CMD_ERASE, .size = 200, .path = PATH({50, 50})));
    }
}
END_TEST

START_TEST(an_obstacle_moves_walkers_out_and_nobody_else) {
    add_still(&world, SPECIES_SHEEP, 104, 100);
    add_still(&world, SPECIES_SHEEP, 100, 117);
    add_still(&world, SPECIES_SWALLOW, 100, 100);
    add_still(&world, SPECIES_FOX, 100, 100);
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){100, 100});
    ck_assert_float_lt(distance_to(&world, 0, (Point){116, 100}), 0.2F);
    ck_assert_float_eq(distance_to(&world, 1, (Point){100, 117}), 0);
    ck_assert_float_eq(distance_to(&world, 2, (Point){100, 100}), 0);
}
END_TEST

START_TEST(wrapping_brings_an_obstacle_across_the_seam) {
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){2, 100});
    add_still(&world, SPECIES_SHEEP, 510, 100);
    apply(&world, EDIT(CMD_EDGE, .edge = EDGE_WRAP));
    ck_assert_int_eq(world.settings.edge, EDGE_WRAP);
    ck_assert_float_eq_tol(world.animals.x[0], 498, 0.2F);
}
END_TEST

START_TEST(the_last_open_ground_is_kept) {
    add_group(&world, SPECIES_SHEEP, 5, (Point){20, 20}, 10);
    int refused = 0;
    for (int y = 0; y <= 512; y += 16) {
        for (int x = 0; x <= 512; x += 16) {
            const Command *edit =
                EDIT(CMD_OBSTACLE, .obstacle = OBSTACLE_BOULDER, .x = (float)x, .y = (float)y);
            if (edit_check(&world, edit, &err))
                edit_apply(&world, edit);
            else
                refused += err.code == ERROR_FULL && strstr(err.message, "open ground");
        }
    }
    ck_assert_int_eq(refused, 4); // The four round one point of the lattice.
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SCATTER, .count = 20));
    ck_assert(!anyone_inside_an_obstacle(&world));
    run_ticks(&world, 10);
}
END_TEST

START_TEST(paint_is_round_unless_told) {
    apply(&world,
          EDIT(CMD_PAINT, .biome = BIOME_ICE, .size = 40, .path = PATH({-50, 50}, {100, 50})));
    apply(&world, EDIT(CMD_PAINT, .biome = BIOME_SAND, .shape = SHAPE_SQUARE, .size = 40,
                       .path = PATH({100, 150})));
    ck_assert_int_eq(ground_biome(&world.ground, 0, 68), BIOME_ICE);
    ck_assert_int_eq(ground_biome(&world.ground, 118, 68), BIOME_GRASS);
    ck_assert_int_eq(ground_biome(&world.ground, 118, 168), BIOME_SAND);
}
END_TEST

START_TEST(fill_works_from_the_far_corner) {
    apply(&world, EDIT(CMD_FILL, .biome = BIOME_WATER, .x = 512, .y = 512));
    int counts[BIOME_COUNT];
    ground_count_biomes(&world.ground, counts);
    ck_assert_int_eq(counts[BIOME_WATER], 512 * 512);
}
END_TEST

START_TEST(sculpt_is_at_half_strength_unless_told) {
    static const float strengths[] = {NAN, 0.5F, 1};
    int heights[3];
    for (int i = 0; i < 3; i++) {
        apply(&world, EDIT(CMD_SCULPT, .sculpt = SCULPT_RAISE, .size = 40, .strength = strengths[i],
                           .path = PATH({(float)(100 + 100 * i), 100})));
        heights[i] = ground_height(&world.ground, 100 + 100 * i, 100);
    }
    ck_assert_int_gt(heights[0], 0);
    ck_assert_int_eq(heights[0], heights[1]);
    ck_assert_int_gt(heights[2], heights[1]);
}
END_TEST

START_TEST(the_eraser_takes_what_is_under_its_stroke) {
    for (int i = 0; i < 10; i++) {
        add_still(&world, i % FIRST_SPECIES, 100, 10 + 20 * (float)i);
        add_obstacle(&world, OBSTACLE_BUSH, (Point){200, 10 + 20 * (float)i});
    }
    apply(&world, EDIT(CMD_ERASE, .size = 50, .path = PATH({-20, 90}, {600, 90})));
    static const uint32_t left[] = {1, 2, 3, 7, 8, 9, 10};
    ck_assert_int_eq(world.animals.count, 7);
    ck_assert_int_eq(world.obstacles.count, 7);
    for (int i = 0; i < 7; i++) {
        ck_assert_uint_eq(world.animals.id[i], left[i]);
        ck_assert_float_eq(world.animals.y[i], 20 * (float)left[i] - 10);
        ck_assert_uint_eq(world.obstacles.items[i].id, left[i]);
    }
}
END_TEST

START_TEST(size_zero_erases_the_one_nearest_thing) {
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){100, 100});
    add_obstacle(&world, OBSTACLE_TREE, (Point){300, 100});
    add_still(&world, SPECIES_SHEEP, 118, 100);
    add_still(&world, SPECIES_SHEEP, 122, 100);
    erase_at(132, 100); // Misses.
    ck_assert_int_eq(world.animals.count, 2);
    erase_at(115, 100);
    ck_assert(world.animals.count == 1 && world.animals.id[0] == 2 && world.obstacles.count == 2);
    erase_at(86, 100);
    ck_assert(world.obstacles.count == 1 && world.obstacles.items[0].id == 2);
    erase_at(130, 100);
    ck_assert_int_eq(world.animals.count, 0);
}
END_TEST

START_TEST(waypoints_are_placed_moved_and_cleared) {
    uint64_t before = world_hash(&world);
    const Waypoint *waypoints = world.settings.waypoints;
    for (Species species = 0; species < FIRST_SPECIES; species++)
        set_waypoint(&world, species, (Point){1, 2});
    set_waypoint(&world, SPECIES_FOX, (Point){512, 4});
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_CLEAR_WAYPOINT, .x = 0));
    ck_assert(!waypoints[SPECIES_SHEEP].placed && waypoints[SPECIES_FOX].placed);
    ck_assert_float_eq(waypoints[SPECIES_FOX].at.x, 512);
    apply(&world, EDIT(CMD_CLEAR_WAYPOINT, .x = 0));
    ck_assert_uint_eq(world_hash(&world), before);
}
END_TEST

START_TEST(a_parameter_takes_its_range_and_no_more) {
    const ParamInfo *info = &param_info[_i];
    Species species = species_has_param(usual(SPECIES_FOX), _i) ? SPECIES_FOX : SPECIES_ANT;
    Command edit = *EDIT_OF(species, CMD_SET, .param = _i);
    const float good[] = {info->min, info->max}, bad[] = {info->min - 1, info->max + 1};
    for (int i = 0; i < 2; i++) {
        set_param(&world, species, _i, good[i]);
        ck_assert_float_eq(world.settings.params[species][_i], good[i]);
        ck_ok(world_check(&world, &err));
        edit.value = bad[i];
        ck_refused(edit_check(&world, &edit, &err), "\"value\"");
        ck_assert_ptr_nonnull(strstr(err.message, info->word.name));
    }
    ck_assert_float_eq(world.settings.params[SPECIES_SHEEP][_i],
                       builtin_at(SPECIES_SHEEP)->defaults[0].params[_i]);
}
END_TEST

START_TEST(refusals_name_the_field) {
    static const CommandKind placed[] = {CMD_SPAWN, CMD_OBSTACLE, CMD_FILL, CMD_WAYPOINT};
    for (int i = 0; i < 4; i++) {
        ck_refused(edit_check(&world, EDIT(placed[i], .x = 512.5F), &err), "\"x\"");
        ck_refused(edit_check(&world, EDIT(placed[i], .y = -1), &err), "\"y\"");
        ck_assert_int_eq(err.code, ERROR_INVALID);
    }
    Command edit = *EDIT_OF(SPECIES_SWALLOW, CMD_SET, .param = PARAM_DRAG_FACTOR, .value = 2.5F);
    ck_refused(edit_check(&world, &edit, &err), "\"param\"");
    edit.param = PARAM_HERD_SIZE;
    ck_refused(edit_check(&world, &edit, &err), "whole number");
    ck_refused(edit_check(&world, EDIT(CMD_ERASE, .size = 0), &err), "\"points\"");
    ck_refused(edit_check(&world, EDIT(CMD_PLAY, .speed = 1), &err), "\"cmd\"");
}
END_TEST

START_TEST(animals_have_a_limit) {
    int limit = animal_limit(512);
    ck_refused(edit_check(&world, EDIT(CMD_SCATTER, .count = limit + 1), &err), "\"count\"");
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SCATTER, .count = limit));
    ck_refused(edit_check(&world, EDIT(CMD_SPAWN, .x = 1), &err), "20000 animals");
    ck_assert_int_eq(err.code, ERROR_FULL);
    erase_at(world.animals.x[0], world.animals.y[0]);
    ck_ok(edit_check(&world, EDIT(CMD_SPAWN, .x = 1), &err));
    world.last_animal = UINT32_MAX;
    ck_refused(edit_check(&world, EDIT(CMD_SPAWN, .x = 1), &err), "ids");
}
END_TEST

START_TEST(obstacles_have_a_limit) {
    while (world.obstacles.count < MAX_OBSTACLES - 1)
        obstacles_append(&world.obstacles,
                         (Obstacle){++world.last_obstacle, OBSTACLE_TREE, {9, 9}});
    add_obstacle(&world, OBSTACLE_TREE, (Point){50, 50});
    ck_refused(edit_check(&world, EDIT(CMD_OBSTACLE, .x = 1), &err), "20000 obstacles");
    ck_assert_int_eq(err.code, ERROR_FULL);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, one_animal_lands_on_the_point, 0, FIRST_SPECIES);
    tcase_add_test(tests, a_group_gets_a_disc_that_suits_it);
    tcase_add_loop_test(tests, a_radius_is_filled_evenly_even_at_a_corner, EDGE_BOUNCE,
                        EDGE_WRAP + 1);
    tcase_add_test(tests, radius_zero_is_one_entry);
    tcase_add_loop_test(tests, a_velocity_is_taken_as_given_up_to_the_limit, 0, 6);
    tcase_add_test(tests, only_fliers_land_over_an_obstacle);
    tcase_add_loop_test(tests, scatter_covers_the_world, EDGE_BOUNCE, EDGE_WRAP + 1);
    tcase_add_test(tests, ids_are_never_used_twice);
    tcase_add_test(tests, an_obstacle_moves_walkers_out_and_nobody_else);
    tcase_add_test(tests, wrapping_brings_an_obstacle_across_the_seam);
    tcase_add_test(tests, the_last_open_ground_is_kept);
    tcase_add_test(tests, paint_is_round_unless_told);
    tcase_add_test(tests, fill_works_from_the_far_corner);
    tcase_add_test(tests, sculpt_is_at_half_strength_unless_told);
    tcase_add_test(tests, the_eraser_takes_what_is_under_its_stroke);
    tcase_add_test(tests, size_zero_erases_the_one_nearest_thing);
    tcase_add_test(tests, waypoints_are_placed_moved_and_cleared);
    tcase_add_loop_test(tests, a_parameter_takes_its_range_and_no_more, 0, PARAM_COUNT);
    tcase_add_test(tests, refusals_name_the_field);
    tcase_add_test(tests, animals_have_a_limit);
    tcase_add_test(tests, obstacles_have_a_limit);
}
