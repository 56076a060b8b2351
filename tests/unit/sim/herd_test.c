// How herds merge, lose members, split and are named. The sheep stay where they are put.
#include "scenes.h"
#include "support/test.h"

static World world;

static void set_up(void) {
    world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
    freeze(&world, SPECIES_SHEEP);
}

static void tear_down(void) {
    Error err;
    ck_ok(world_check(&world, &err));
    world_free(&world);
}

// A settled herd, in a row with 1 px between its members.
static void add_herd(int count, float x, float y) {
    for (int i = 0; i < count; i++)
        add_still(&world, SPECIES_SHEEP, x + (float)i, y);
    run_ticks(&world, 10);
    ck_assert_int_eq(herd_size_of(&world, world.animals.count - 1), count);
}

static void carry(int first, int count, float down) {
    for (int i = first; i < first + count; i++)
        world.animals.y[i] += down;
}

START_TEST(kin_merge_within_range_only) {
    add_still(&world, SPECIES_SHEEP, 100, 100);
    add_still(&world, SPECIES_SHEEP, 139, 100);
    add_still(&world, SPECIES_SHEEP, 180, 100);
    add_still(&world, SPECIES_FLAMINGO, 110, 100);
    run_ticks(&world, 1);
    ck_assert_int_eq(herd_size_of(&world, 0), 2);
    ck_assert_int_eq(count_herds(&world), 3);
    set_param(&world, SPECIES_SHEEP, PARAM_FLOCKMATE_RANGE, 42);
    run_ticks(&world, 1);
    ck_assert_int_eq(herd_size_of(&world, 0), 3);
}
END_TEST

START_TEST(kin_that_look_away_do_not_merge) {
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, 85);
    add_still(&world, SPECIES_SHEEP, 100, 100);
    add_still(&world, SPECIES_SHEEP, 100, 120);
    run_ticks(&world, 5);
    ck_assert_int_eq(count_herds(&world), 2);
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, 95);
    run_ticks(&world, 1);
    ck_assert_int_eq(count_herds(&world), 1);
}
END_TEST

START_TEST(herds_merge_only_if_they_fit) {
    add_herd(8, 100, 300);
    add_herd(12 + _i, 100, 100);
    uint32_t larger = world.animals.herd[8];
    carry(0, 8, -180);
    run_ticks(&world, 1);
    ck_assert_int_eq(count_herds(&world), _i ? 2 : 1);
    ck_assert_uint_eq(world.animals.herd[8], larger);
}
END_TEST

START_TEST(two_cannot_take_the_last_place) {
    add_herd(19, 100, 100);
    add_still(&world, SPECIES_SHEEP, 110, 70);
    add_still(&world, SPECIES_SHEEP, 110, 130);
    run_ticks(&world, 1);
    ck_assert_int_eq(herd_size_of(&world, 19), 20);
    ck_assert_int_eq(herd_size_of(&world, 20), 1);
}
END_TEST

START_TEST(one_that_sees_no_flockmate_leaves_at_once) {
    add_herd(4, 100, 100);
    carry(_i, 1, 60);
    run_ticks(&world, 1);
    ck_assert_uint_eq(world.animals.herd[_i], world.animals.id[_i]);
    ck_assert_int_eq(herd_size_of(&world, (_i + 1) % 4), 3);
}
END_TEST

START_TEST(a_herd_that_has_come_apart_splits) {
    add_herd(9, 100, 100);
    run_ticks(&world, _i * 4);
    carry(3, 3, 100);
    carry(6, 3, 200);
    run_ticks(&world, 15);
    ck_assert_int_eq(count_herds(&world), 3);
    for (int i = 0; i < 9; i++)
        ck_assert_uint_eq(world.animals.herd[i], world.animals.herd[i - i % 3]);
}
END_TEST

START_TEST(a_chain_holds_together_across_the_seam) {
    apply(&world, EDIT(CMD_EDGE, .edge = EDGE_WRAP));
    for (int i = 0; i < 8; i++)
        add_still(&world, SPECIES_SHEEP, (float)((400 + 35 * i) % 512), 100);
    run_ticks(&world, 5);
    uint32_t name = world.animals.herd[0];
    for (int tick = 0; tick < 40; tick++) {
        run_ticks(&world, 1);
        ck_assert_int_eq(count_herds(&world), 1);
        ck_assert_uint_eq(world.animals.herd[7], name);
    }
}
END_TEST

START_TEST(a_herd_over_a_lowered_limit_splits) {
    add_herd(20, 100, 100);
    set_param(&world, SPECIES_SHEEP, PARAM_HERD_SIZE, (float)_i);
    run_ticks(&world, 15);
    ck_assert_int_eq(count_herds(&world), divide_up(20, _i));
    for (int i = 0; i < 20; i++)
        ck_assert_int_le(herd_size_of(&world, i), _i);
}
END_TEST

START_TEST(a_herd_outlives_its_namesake) {
    add_herd(5, 100, 100);
    int namesake = animals_find(&world.animals, world.animals.herd[0]);
    apply(&world, EDIT(CMD_ERASE, .size = 0, .path = PATH(position_of(&world, namesake))));
    ck_assert_int_eq(herd_size_of(&world, 0), 4);
    ck_assert_int_eq(count_herds(&world), 1);
}
END_TEST

START_TEST(no_herd_ever_passes_its_limit) {
    world.settings = settings_initial(FIRST_MODEL);
    populate(&world, 300);
    for (int tick = 0; tick < 100; tick++) {
        run_ticks(&world, 1);
        for (int i = 0; i < world.animals.count; i++)
            if (herd_size_of(&world, i) >
                (int)world.settings.params[world.animals.species[i]][PARAM_HERD_SIZE])
                ck_abort_msg("The herd of animal %d is too large at tick %d", i, tick);
    }
    ck_assert_int_lt(count_herds(&world), 150);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, kin_merge_within_range_only);
    tcase_add_test(tests, kin_that_look_away_do_not_merge);
    tcase_add_loop_test(tests, herds_merge_only_if_they_fit, 0, 2);
    tcase_add_test(tests, two_cannot_take_the_last_place);
    tcase_add_loop_test(tests, one_that_sees_no_flockmate_leaves_at_once, 0, 4);
    tcase_add_loop_test(tests, a_herd_that_has_come_apart_splits, 0, 4);
    tcase_add_test(tests, a_chain_holds_together_across_the_seam);
    tcase_add_loop_test(tests, a_herd_over_a_lowered_limit_splits, 1, 8);
    tcase_add_test(tests, a_herd_outlives_its_namesake);
    tcase_add_test(tests, no_herd_ever_passes_its_limit);
}
