// The fox's rules. Animal 0 is a fox at (100, 100) that faces along x, and nobody moves.
#include "scenes.h"
#include "support/test.h"

static World world;

static void set_up(void) {
    world = flat_world(1, 1024, BIOME_GRASS, EDGE_BOUNCE);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        freeze(&world, species);
    add_still(&world, SPECIES_FOX, 100, 100);
    world.animals.hunger[0] = 31;
}

static void tear_down(void) {
    Error err;
    ck_ok(world_check(&world, &err));
    world_free(&world);
}

static int target_after_a_tick(void) {
    run_ticks(&world, 1);
    return animals_find(&world.animals, world.animals.target[0]);
}

START_TEST(it_waits_for_the_threshold_even_in_contact) {
    world.animals.hunger[0] = 0;
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 2);
    add_still(&world, SPECIES_SHEEP, 105, 100);
    run_ticks(&world, 59);
    ck_assert_int_eq(target_after_a_tick(), -1);
    ck_assert_float_eq_tol(world.animals.hunger[0], 2, 1e-3F);
    ck_assert_float_eq(world.animals.hunger[1], 0);
    run_ticks(&world, 2);
    ck_assert_int_eq(world.animals.count, 1);
    ck_assert_float_lt(world.animals.hunger[0], 0.05F);
}
END_TEST

START_TEST(it_locks_on_the_nearest_prey_that_it_sees) {
    add_still(&world, SPECIES_SHEEP, 70, 100); // Behind it.
    add_still(&world, SPECIES_FLAMINGO, 120, 100);
    add_still(&world, SPECIES_ELEPHANT, 125, 100);
    add_still(&world, SPECIES_SWALLOW, 101, 100);
    add_still(&world, _i ? SPECIES_SHEEP : SPECIES_PENGUIN, 170, 100);
    int nearest = add_still(&world, _i ? SPECIES_PENGUIN : SPECIES_SHEEP, 100, 160);
    ck_assert_int_eq(target_after_a_tick(), nearest);
}
END_TEST

START_TEST(it_keeps_its_target_up_to_200_away) {
    int first = add_still(&world, SPECIES_SHEEP, 150, 100);
    ck_assert_int_eq(target_after_a_tick(), first);
    int second = add_still(&world, SPECIES_SHEEP, 120, 100);
    world.animals.x[first] = 50; // Out of sight.
    ck_assert_int_eq(target_after_a_tick(), first);
    world.animals.x[first] = 300;
    ck_assert_int_eq(target_after_a_tick(), first);
    world.animals.x[first] = 300.1F;
    ck_assert_int_eq(target_after_a_tick(), second);
}
END_TEST

START_TEST(it_walks_towards_prey_that_is_too_far_to_lock_on) {
    world.settings = settings_initial(FIRST_MODEL);
    add_still(&world, SPECIES_SHEEP, 100, _i ? 560 : 540);
    Inspection inspection = inspect(&world, 0);
    ck_assert_uint_eq(inspection.target, 0);
    ck_assert_float_eq_tol(inspection.asked[RULE_HUNT].y, _i ? 0 : 15 / 17.5F, 1e-4F);
    world.animals.hunger[0] = 0;
    ck_assert_float_eq(inspect(&world, 0).asked[RULE_HUNT].y, 0);
}
END_TEST

START_TEST(it_aims_ahead_of_its_target) {
    world.settings = settings_initial(FIRST_MODEL);
    add_animal(&world, SPECIES_SHEEP, (Point){135, 100}, (Point){0, 15});
    Vector request = inspect(&world, 0).asked[RULE_HUNT];
    ck_assert_float_eq_tol(request.y / request.x, 15.0F / 35, 1e-3F);
}
END_TEST

START_TEST(contact_is_the_mean_of_the_two_sizes) {
    add_still(&world, SPECIES_SHEEP, 111.1F, 100);
    ck_assert_int_eq(target_after_a_tick(), 1);
    world.animals.x[1] = 110.9F;
    ck_assert_int_eq(target_after_a_tick(), -1);
    ck_assert_int_eq(world.animals.count, 1);
    ck_assert_float_eq(world.animals.hunger[0], 0);
}
END_TEST

START_TEST(it_hunts_across_the_seam) {
    apply(&world, EDIT(CMD_EDGE, .edge = EDGE_WRAP));
    world.animals.x[0] = 1020;
    add_still(&world, SPECIES_SHEEP, 3, 100);
    run_ticks(&world, 1);
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 0);
}
END_TEST

START_TEST(of_two_that_arrive_together_one_eats) {
    add_still(&world, SPECIES_FOX, 100, 102);
    add_still(&world, SPECIES_FOX, 60, 100);
    world.animals.hunger[1] = world.animals.hunger[2] = 31;
    add_still(&world, SPECIES_SHEEP, 105, 101);
    run_ticks(&world, 1);
    ck_assert_int_eq(world.animals.count, 3);
    ck_assert_float_eq(world.animals.hunger[0], 0);
    for (int i = 1; i < 3; i++) {
        ck_assert_float_gt(world.animals.hunger[i], 31);
        ck_assert_uint_eq(world.animals.target[i], 0);
    }
}
END_TEST

START_TEST(an_erased_target_is_forgotten) {
    add_still(&world, SPECIES_SHEEP, 150, 100);
    ck_assert_int_eq(target_after_a_tick(), 1);
    apply(&world, EDIT(CMD_ERASE, .size = 10, .path = PATH({150, 100})));
    ck_assert_uint_eq(world.animals.target[0], 0);
    ck_assert_float_gt(world.animals.hunger[0], 31);
}
END_TEST

START_TEST(prey_flees_harder_the_nearer_the_fox) {
    static const struct {
        Species species;
        float x, request;
    } cases[] = {{SPECIES_SHEEP, 251, 0},    {SPECIES_SHEEP, 200, 0.5F}, {SPECIES_SHEEP, 150, 1},
                 {SPECIES_SHEEP, 120, 1},    {SPECIES_PENGUIN, 50, -1},  {SPECIES_PENGUIN, 150, 0},
                 {SPECIES_FLAMINGO, 150, 0}, {SPECIES_ELEPHANT, 150, 0}};
    add_still(&world, cases[_i].species, cases[_i].x, 100);
    ck_assert_float_eq_tol(inspect(&world, 1).asked[RULE_FLEE].x, cases[_i].request, 1e-5F);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, it_waits_for_the_threshold_even_in_contact);
    tcase_add_loop_test(tests, it_locks_on_the_nearest_prey_that_it_sees, 0, 2);
    tcase_add_test(tests, it_keeps_its_target_up_to_200_away);
    tcase_add_loop_test(tests, it_walks_towards_prey_that_is_too_far_to_lock_on, 0, 2);
    tcase_add_test(tests, it_aims_ahead_of_its_target);
    tcase_add_test(tests, contact_is_the_mean_of_the_two_sizes);
    tcase_add_test(tests, it_hunts_across_the_seam);
    tcase_add_test(tests, of_two_that_arrive_together_one_eats);
    tcase_add_test(tests, an_erased_target_is_forgotten);
    tcase_add_loop_test(tests, prey_flees_harder_the_nearer_the_fox, 0, 8);
}
