// Members' own animals: their waypoints, and taking and steering one.
#include "scenes.h"
#include "sim/own_measures.h"
#include "sim/players.h"
#include "support/commands.h"
#include "support/test.h"

enum { ADA = 1, BEN = 2 };

static World meadow(Biome biome) {
    World world = flat_world(1, 1024, biome, EDGE_BOUNCE);
    set_model(&world, 2);
    return world;
}

// Returns its index.
static int become(World *world, const char *species, int x, int y) {
    apply_json(world, "{'cmd':'spawn','species':'%s','x':%d,'y':%d,'radius':0,'owner':%d}", species,
               x, y, ADA);
    apply_json(world, "{'cmd':'take','animal':%u,'owner':%d}", world->last_animal, ADA);
    return world->animals.count - 1;
}

static void steer(World *world, int x, int y) {
    apply_json(world, "{'cmd':'steer','x':%d,'y':%d,'owner':%d}", x, y, ADA);
}

static void expect_refusal(const World *world, const char *json, const char *words) {
    Command edit = parse("%s", json);
    Error err;
    ck_assert(!edit_check(world, &edit, &err));
    ck_assert_msg(strstr(err.message, words), "%s", err.message);
    command_free(&edit);
}

START_TEST(a_steered_animal_goes_there_within_its_own_strength_and_stays) {
    World world = meadow(BIOME_GRASS);
    int i = become(&world, usual(_i)->name, 400, 400);
    const float *params = world.settings.params[_i];
    steer(&world, 500, 450);
    for (int tick = 0; tick < 30 * TICKS_PER_SECOND; tick++) {
        float vx = world.animals.vx[i], vy = world.animals.vy[i];
        run_ticks(&world, 1);
        float change = hypotf(world.animals.vx[i] - vx, world.animals.vy[i] - vy);
        if (speed_of(&world, i) > 1.001F * params[PARAM_MAX_VELOCITY] ||
            change > 1.001F * params[PARAM_MAX_ACCELERATION] / TICKS_PER_SECOND)
            ck_abort_msg("At tick %d it goes at %g, a change of %g", tick, speed_of(&world, i),
                         change);
    }
    ck_assert_float_lt(distance_to(&world, i, (Point){500, 450}), 6);
    ck_assert_float_lt(speed_of(&world, i), 1);
    world_free(&world);
}

START_TEST(one_that_has_arrived_faces_the_way_that_it_came) {
    World world = meadow(BIOME_GRASS);
    int dog = become(&world, "dog", 400, 400);
    steer(&world, 600, 400);
    run_seconds(&world, 15);
    ck_assert_float_gt(world.animals.heading_x[dog], 0.9F);
    world_free(&world);
}

// How far a running sheep goes on after it is told to turn back.
static float overshoot_on(Biome biome) {
    World world = meadow(biome);
    int sheep = become(&world, "sheep", 100, 500);
    steer(&world, 1000, 500);
    run_seconds(&world, 15);
    float from = world.animals.x[sheep];
    steer(&world, 0, 500);
    while (world.animals.vx[sheep] > 0)
        run_ticks(&world, 1);
    float overshoot = world.animals.x[sheep] - from;
    world_free(&world);
    return overshoot;
}

START_TEST(a_steered_sheep_still_slides_on_ice) {
    ck_assert_float_gt(overshoot_on(BIOME_ICE), 3 * overshoot_on(BIOME_GRASS));
}

START_TEST(a_fence_stops_it) {
    World world = meadow(BIOME_GRASS);
    apply_json(&world, "{'cmd':'fence','points':[[500,0],[500,1024]]}");
    int dog = become(&world, "dog", 400, 400);
    steer(&world, 700, 400);
    run_seconds(&world, 10);
    ck_assert_float_eq_tol(world.animals.x[dog], 490, 10);
    world_free(&world);
}

START_TEST(a_steered_fox_eats_only_when_it_is_hungry) {
    World world = meadow(BIOME_GRASS);
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 20);
    add_still(&world, SPECIES_SHEEP, 450, 400);
    become(&world, "fox", 400, 400);
    world.animals.hunger[1] = 0;
    steer(&world, 450, 400);
    run_seconds(&world, 15);
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 1);
    run_seconds(&world, 10);
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 0);
    Holdings holdings;
    own_measures_take(&world, &holdings);
    ck_assert_float_eq(own_measures_find(&holdings, ADA, SPECIES_FOX)[OWN_CATCHES], 1);
    world_free(&world);
}

START_TEST(one_who_is_eaten_learns_by_what_and_takes_another) {
    World world = meadow(BIOME_GRASS);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    add_still(&world, SPECIES_FOX, 360, 400);
    add_still(&world, SPECIES_SHEEP, 1000, 1000);
    become(&world, "sheep", 400, 400);
    steer(&world, 400, 400);
    run_seconds(&world, 5);
    expect_refusal(&world, "{'cmd':'steer','x':1,'y':1,'owner':1}", "eaten by the fox");
    expect_refusal(&world, "{'cmd':'take','animal':3,'owner':1}", "has gone");
    ck_assert_ptr_null(world.aims);
    apply_json(&world, "{'cmd':'take','species':'sheep','owner':1}");
    ck_assert_uint_eq(features_find_player(&world.features, ADA)->animal, 2);
    expect_refusal(&world, "{'cmd':'take','animal':2,'owner':2}", "Someone else is steering");
    expect_refusal(&world, "{'cmd':'take','species':'sheep','owner':2}", "No sheep is left");
    world_free(&world);
}

START_TEST(sheep_flee_a_dog_and_it_eats_none) {
    World world = meadow(BIOME_GRASS);
    add_group(&world, SPECIES_SHEEP, 20, (Point){500, 500}, 30);
    become(&world, "dog", 400, 500);
    steer(&world, 500, 500);
    run_seconds(&world, 12);
    for (int i = 0; i < 20; i++)
        ck_assert_float_gt(distance_to(&world, i, (Point){500, 500}), 80);
    for (int second = 0; second < 60; second++) {
        steer(&world, (int)world.animals.x[0], (int)world.animals.y[0]);
        run_seconds(&world, 1);
    }
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 20);
    world_free(&world);
}

START_TEST(an_own_waypoint_moves_nobody_elses_animals) {
    World world = meadow(BIOME_GRASS);
    apply_json(&world, "{'cmd':'spawn','species':'sheep','x':100,'y':100,'count':9,'owner':1}");
    apply_json(&world, "{'cmd':'spawn','species':'sheep','x':900,'y':900,'count':9,'owner':2}");
    apply_json(&world, "{'cmd':'waypoint','species':'sheep','x':900,'y':700}");
    World without = world_copy(&world);
    apply_json(&world, "{'cmd':'waypoint','species':'sheep','x':300,'y':60,'mine':true,'owner':1}");
    run_seconds(&world, 40);
    run_seconds(&without, 40);
    for (int i = 0; i < 9; i++) {
        ck_assert_float_lt(distance_to(&world, i, (Point){300, 60}), 60);
        ck_assert_float_eq(distance_to(&world, 9 + i, position_of(&without, 9 + i)), 0);
    }
    world_free(&world);
    world_free(&without);
}

START_TEST(the_young_belong_to_their_parents_owner) {
    World world = meadow(BIOME_GRASS);
    set_foraging(&world, true, NAN);
    apply_json(&world, "{'cmd':'scatter','species':'sheep','count':20,'owner':2}");
    run_seconds(&world, 120);
    Holdings holdings;
    own_measures_take(&world, &holdings);
    ck_assert_int_gt(world.animals.count, 20);
    ck_assert_float_eq(own_measures_find(&holdings, BEN, SPECIES_SHEEP)[OWN_POPULATION],
                       (float)world.animals.count);
    world_free(&world);
}

START_TEST(owners_are_hashed_only_where_they_matter) {
    static const char *const uses[] = {
        "{'cmd':'waypoint','species':'fox','x':3,'y':6,'mine':true,'owner':9}",
        "{'cmd':'take','species':'fox','owner':9}"};
    World worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = meadow(BIOME_GRASS);
        apply_json(&worlds[i], "{'cmd':'scatter','species':'sheep','count':5,'owner':%d}", ADA + i);
        add_still(&worlds[i], SPECIES_FOX, 9, 9);
    }
    ck_assert_uint_eq(world_hash(&worlds[0]), world_hash(&worlds[1]));
    for (int i = 0; i < 2; i++)
        apply_json(&worlds[i], "%s", uses[_i]);
    ck_assert_uint_ne(world_hash(&worlds[0]), world_hash(&worlds[1]));
    for (int i = 0; i < 2; i++)
        world_free(&worlds[i]);
}

START_TEST(at_the_limit_a_new_player_takes_the_place_of_the_earliest_who_is_idle) {
    World world = meadow(BIOME_GRASS);
    apply_json(&world, "{'cmd':'scatter','species':'sheep','count':%d}", MAX_PLAYERS + 1);
    for (int member = 1; member <= MAX_PLAYERS; member++)
        apply_json(&world, "{'cmd':'take','animal':%d,'owner':%d}", member, member);
    expect_refusal(&world, "{'cmd':'take','species':'sheep','owner':5000}", "at most 1000 players");
    apply_json(&world, "{'cmd':'release','owner':9}");
    apply_json(&world, "{'cmd':'release','owner':7}");
    apply_json(&world, "{'cmd':'take','species':'sheep','owner':5000}");
    ck_assert_int_eq(features_count(&world.features, FEATURE_PLAYERS), MAX_PLAYERS);
    ck_assert(features_find_player(&world.features, 5000)->animal);
    ck_assert(!features_find_player(&world.features, 7));
    ck_assert(features_find_player(&world.features, 9));
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_steered_animal_goes_there_within_its_own_strength_and_stays, 0,
                        FIRST_SPECIES);
    tcase_add_test(tests, one_that_has_arrived_faces_the_way_that_it_came);
    tcase_add_test(tests, a_steered_sheep_still_slides_on_ice);
    tcase_add_test(tests, a_fence_stops_it);
    tcase_add_test(tests, a_steered_fox_eats_only_when_it_is_hungry);
    tcase_add_test(tests, one_who_is_eaten_learns_by_what_and_takes_another);
    tcase_add_test(tests, at_the_limit_a_new_player_takes_the_place_of_the_earliest_who_is_idle);
    tcase_add_test(tests, sheep_flee_a_dog_and_it_eats_none);
    tcase_add_test(tests, an_own_waypoint_moves_nobody_elses_animals);
    tcase_add_test(tests, the_young_belong_to_their_parents_owner);
    tcase_add_loop_test(tests, owners_are_hashed_only_where_they_matter, 0, 2);
}
