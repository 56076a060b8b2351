// Walkers steer by the ground that they can see. `_i` is the seed.
#include "sim/habitat.h"

#include "scenes.h"
#include "support/test.h"
#include "watch.h"

static double share_of(const World *world, Biome biome) {
    int counts[BIOME_COUNT];
    ground_count_biomes(&world->ground, counts);
    return counts[biome] / squared((float)world->ground.size);
}

static Vector habitat_request(const World *world) {
    return inspect(world, 0).asked[RULE_HABITAT];
}

START_TEST(it_turns_from_worse_ground_in_sight_and_towards_better) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
    paint(&world, BIOME_SAND, 100, PATH({360, -100}, {360, 600}));
    add_still(&world, SPECIES_SHEEP, 300, 256);
    ck_assert_float_eq(habitat_request(&world).x, 0); // On model 1, all ground is alike.
    set_habitat(&world, SPECIES_SHEEP, BIOME_SAND, HABITAT_LIKING, -0.6F);
    ck_assert_float_eq_tol(habitat_request(&world).x, -0.6, 1e-3);
    ck_assert_float_eq_tol(habitat_request(&world).y, 0, 1e-3);
    set_habitat(&world, SPECIES_SHEEP, BIOME_SAND, HABITAT_LIKING, 0.6F);
    ck_assert_float_eq_tol(habitat_request(&world).x, 0.6, 1e-3);

    world.animals.x[0] = 230; // Only the third ring reaches it.
    ck_assert_float_eq_tol(habitat_find_better(&world, 0, EVERY_BIOME, false).x, 0.6, 1e-3);
    ck_assert_float_eq(habitat_find_better(&world, 0, EVERY_BIOME, true).x, 0);
    run_ticks(&world, 15);
    ck_assert_float_gt(habitat_request(&world).x, 0.05);
    world.animals.heading_x[0] = -1;
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, 100);
    ck_assert_float_eq(habitat_find_better(&world, 0, EVERY_BIOME, false).x, 0);
    world_free(&world);
}
END_TEST

START_TEST(drag_grip_and_food_are_the_worlds_own) {
    World world = flat_world(1, 512, BIOME_ROCK, EDGE_BOUNCE);
    add_animal(&world, SPECIES_SHEEP, (Point){256, 256}, (Point){10, 0});
    set_habitat(&world, SPECIES_SHEEP, BIOME_ROCK, HABITAT_DRAG, 3);
    ck_assert_float_eq_tol(inspect(&world, 0).terrain.x, -30, 1e-3);
    set_habitat(&world, SPECIES_SHEEP, BIOME_ROCK, HABITAT_GRIP, 0.1F);
    ck_assert_float_eq_tol(inspect(&world, 0).acceleration.x, -3, 1e-3);

    set_foraging(&world, true, NAN);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, 0);
    set_habitat(&world, SPECIES_SHEEP, BIOME_ROCK, HABITAT_GRIP, 1);
    World barren = world_copy(&world);
    set_habitat(&world, SPECIES_SHEEP, BIOME_ROCK, HABITAT_FOOD, 1);
    run_seconds(&world, 150);
    run_seconds(&barren, 150);
    ck_assert_int_eq(world.animals.count, 1);
    ck_assert_int_eq(barren.animals.count, 0);
    world_free(&barren);
    world_free(&world);
}
END_TEST

START_TEST(a_habitat_that_cannot_apply_is_refused) {
    World world = flat_world(1, 256, BIOME_GRASS, EDGE_BOUNCE);
    Error err;
    ck_refused(edit_check(&world, EDIT_OF(SPECIES_SHEEP, CMD_HABITAT, .x = 0), &err),
               "needs \"liking\"");
    ck_refused(edit_check(&world,
                          EDIT_OF(SPECIES_SWALLOW, CMD_HABITAT, .habitat[HABITAT_LIKING] = 1),
                          &err),
               "flies");
    ck_refused(
        edit_check(&world, EDIT_OF(SPECIES_FOX, CMD_HABITAT, .habitat[HABITAT_FOOD] = 1), &err),
        "catches");
    ck_refused(
        edit_check(&world, EDIT_OF(SPECIES_FOX, CMD_HABITAT, .habitat[HABITAT_GRIP] = 4), &err),
        "from 0 to 3");
    world_free(&world);
}
END_TEST

// A fox is about, to drive them in.
START_TEST(sheep_keep_out_of_lakes_and_penguins_seek_them) {
    World world = landscape_world(_i, "lakes");
    apply(&world, EDIT(CMD_FILL, .biome = BIOME_WATER, .x = 154, .y = 184));
    apply(&world, EDIT(CMD_FILL, .biome = BIOME_WATER, .x = 338, .y = 358));
    double share = share_of(&world, BIOME_WATER);
    ck_assert_double_gt(share, 0.1);
    add_group(&world, SPECIES_SHEEP, 30, (Point){330, 170}, 40);
    add_group(&world, SPECIES_PENGUIN, 15, (Point){330, 170}, 40);
    add_group(&world, SPECIES_FOX, 1, (Point){450, 60}, 0);
    if (_i % 2 == 0)
        set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, 40);
    Findings findings = watch_world(&world, 30, 600);
    ck_assert_double_lt(findings.in_water[SPECIES_SHEEP], share / 4);
    ck_assert_double_gt(findings.in_water[SPECIES_PENGUIN], 2 * share);
    world_free(&world);
}
END_TEST

START_TEST(penguins_find_ice_and_sheep_do_not_mind_it) {
    World world = landscape_world(_i, "flat");
    paint(&world, BIOME_ICE, 160, PATH({256, 256}));
    add_group(&world, SPECIES_PENGUIN, 20, (Point){120, 256}, 30);
    for (int i = 0; i < 5; i++)
        add_animal(&world, SPECIES_SHEEP, (Point){230 + 14 * (float)i, 400}, (Point){0, -5});
    run_seconds(&world, 20);
    for (int i = 20; i < 25; i++)
        ck_assert_int_eq(biome_under(&world, i), BIOME_ICE);
    run_seconds(&world, 40);
    int on_ice = 0;
    for (int i = 0; i < 20; i++)
        on_ice += biome_under(&world, i) == BIOME_ICE;
    ck_assert_int_gt(on_ice, 10); // It is a thirteenth of the ground.
    world_free(&world);
}
END_TEST

START_TEST(a_waypoint_draws_penguins_off_the_ice) {
    World world = landscape_world(_i, "flat");
    paint(&world, BIOME_ICE, 160, PATH({150, 256}));
    add_group(&world, SPECIES_PENGUIN, 10, (Point){150, 256}, 30);
    set_waypoint(&world, SPECIES_PENGUIN, (Point){350, 256});
    run_seconds(&world, 60);
    for (int i = 0; i < 10; i++)
        ck_assert_float_lt(distance_to(&world, i, (Point){350, 256}), 50);
    world_free(&world);
}
END_TEST

typedef struct {
    int all, by_the_gap;
} Crossings;

// The strip runs from north to south through the middle, and is 40 wide.
static Crossings cross_a_strip(World *world, Biome biome, float gap_y, float gap_width,
                               int seconds) {
    for (int y = 0; y < 512; y++)
        for (int x = 236; x < 276 && fabsf((float)y - gap_y) > gap_width / 2; x++)
            ground_set_biome(&world->ground, x, y, biome);
    ground_seal(&world->ground);
    Stepper *stepper = stepper_new(1, PATH_BEST);
    Crossings crossings = {0};
    Animals before = {0};
    for (int second = 0; second < seconds; second++) {
        animals_copy(&before, &world->animals);
        run_with(stepper, world, TICKS_PER_SECOND);
        for (int i = 0; i < before.count; i++) {
            bool crossed = (before.x[i] < 256) != (world->animals.x[i] < 256);
            crossings.all += crossed;
            crossings.by_the_gap += crossed && biome_under(world, i) != biome;
        }
    }
    animals_free(&before);
    stepper_free(stepper);
    world_free(world);
    return crossings;
}

START_TEST(a_herd_finds_the_gap_on_the_way_to_its_waypoint) {
    World world = landscape_world(_i, _i % 2 ? "flat" : "hills");
    add_group(&world, SPECIES_SHEEP, 30, (Point){120, 256}, 40);
    set_waypoint(&world, SPECIES_SHEEP, (Point){420, 256});
    Crossings crossings = cross_a_strip(&world, BIOME_WATER, _i % 4 < 2 ? 130 : 360, 50, 420);
    ck_assert_int_ge(crossings.all, 24);
    ck_assert_int_gt(crossings.by_the_gap, 0.7 * crossings.all);
}
END_TEST

START_TEST(roaming_herds_cross_disliked_ground_by_the_gap) {
    World world = landscape_world(_i, _i % 2 ? "flat" : "hills");
    set_habitat(&world, SPECIES_SHEEP, BIOME_ROCK, HABITAT_LIKING, -1);
    set_param(&world, SPECIES_SHEEP, PARAM_HERD_SIZE, 5); // Large herds seldom fit the gap.
    add_group(&world, SPECIES_SHEEP, 40, (Point){120, 256}, 100);
    add_group(&world, SPECIES_SHEEP, 40, (Point){400, 256}, 100);
    Crossings crossings = cross_a_strip(&world, BIOME_ROCK, 256, 60, 900);
    ck_assert_int_ge(crossings.all, 10);
    ck_assert_int_gt(crossings.by_the_gap, 0.7 * crossings.all);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, it_turns_from_worse_ground_in_sight_and_towards_better);
    tcase_add_test(tests, drag_grip_and_food_are_the_worlds_own);
    tcase_add_test(tests, a_habitat_that_cannot_apply_is_refused);
    tcase_add_loop_test(tests, sheep_keep_out_of_lakes_and_penguins_seek_them, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, penguins_find_ice_and_sheep_do_not_mind_it, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, a_waypoint_draws_penguins_off_the_ice, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, a_herd_finds_the_gap_on_the_way_to_its_waypoint, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, roaming_herds_cross_disliked_ground_by_the_gap, 1, LONG_SEEDS + 1);
}
